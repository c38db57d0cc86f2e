/* The Trace Event Format: calls as B and E events, messages as flows, counters and user events as C events. A process
 * is a node, and times are microseconds from the start of the run. */
#include "io/export/quote.h"
#include "io/trace/writing.h"

/* Threads of other contexts are told apart by their ids. */
#define THREADS_PER_CONTEXT 100000

typedef struct
{
  const PpTrace *trace;
  const PpTrack *track;
  GString *out;
  char *place; /* the thread's pid and tid */
} Writer;

static void
begin_event (const Writer *self, char phase, const char *name, gint64 time)
{
  g_string_append (self->out, ",\n{\"ph\":\"");
  g_string_append_c (self->out, phase);
  g_string_append (self->out, self->place);
  pp_append_exact (self->out, pp_trace_to_microseconds (self->trace, time));
  if (name != NULL)
    pp_append_json_text (g_string_append (self->out, ",\"name\":"), name);
}

/* The viewers keep one series for each name in a process, so other threads' get an id. */
static void
write_value (const Writer *self, const char *name, gint64 time, double value)
{
  if (!isfinite (value))
    return;
  begin_event (self, 'C', name, time);
  if (self->track->id.thread != 0)
    g_string_append_printf (self->out, ",\"id\":%d", self->track->id.thread);
  pp_append_exact (g_string_append (self->out, ",\"args\":{\"value\":"), value);
  g_string_append (self->out, "}}");
}

static void
write_call (const Writer *self, const PpTraced *event)
{
  const PpTraceName *function = &self->trace->functions[event->function];
  gboolean enters = event->kind == PP_TRACED_ENTER;
  begin_event (self, enters ? 'B' : 'E', enters ? function->name : NULL, event->time);
  if (enters)
    pp_append_json_text (g_string_append (self->out, ",\"cat\":"), function->group);
  g_string_append_c (self->out, '}');
  for (guint c = 0; c < self->track->n_counters; c++)
    write_value (self, self->trace->counters[self->track->counters[c].counter].name, event->time, event->readings[c]);
}

static void
write_message (const Writer *self, const PpTraced *event)
{
  const PpMessageList *sends = &self->track->messages[PP_SENDS];
  gboolean is_send = event->direction == PP_SENDS;
  if (event->end->partner == PP_NONE)
    return;
  begin_event (self, is_send ? 's' : 'f', "message", event->time);
  g_string_append_printf (
      self->out, ",\"cat\":\"message\",\"id\":%u,%s\"args\":{\"bytes\":%" G_GUINT64_FORMAT ",\"tag\":%u}}",
      is_send ? sends->first + (guint)(event->end - sends->ends) : event->end->partner, is_send ? "" : "\"bp\":\"e\",",
      (guint64)event->end->size, self->track->channels[event->end->channel].tag);
}

static void
write_label (const Writer *self, const char *kind, const char *label)
{
  begin_event (self, 'M', kind, 0);
  pp_append_json_text (g_string_append (self->out, ",\"args\":{\"name\":"), label);
  g_string_append (self->out, "}}");
}

static void
write_thread (const PpTrial *trial, guint thread, GString *out, PpOutput *output)
{
  PpThreadId id = pp_trial_get_thread_id (trial, thread);
  g_autofree char *place = g_strdup_printf ("\",\"pid\":%d,\"tid\":%" G_GINT64_FORMAT ",\"ts\":", id.node,
                                            (gint64)id.context * THREADS_PER_CONTEXT + id.thread),
                  *node = g_strdup_printf ("node %d", id.node), *key = pp_trial_dup_thread_key (trial, thread);
  Writer self = { pp_trial_get_trace (trial), pp_trial_get_track (trial, thread), out, place };
  write_label (&self, "process_name", node);
  write_label (&self, "thread_name", key);

  g_autoptr (PpReplay) replay = pp_replay_new (trial, thread);
  for (const PpTraced *event; (event = pp_replay_next (replay)) != NULL; pp_output_drain (output, out))
    if (event->kind == PP_TRACED_MESSAGE)
      write_message (&self, event);
    else if (event->kind == PP_TRACED_SAMPLE)
      write_value (&self, self.trace->events[event->event].name, event->time, event->value);
    else
      write_call (&self, event);
}

gboolean
pp_save_chrome_trace (const PpTrial *trial, const char *path, const PpSaveOptions *options, GError **error)
{
  if (pp_trial_require_trace (trial, error) == NULL)
    return FALSE;
  g_autoptr (PpOutput) output = pp_save_open (path, options, error);
  if (output == NULL)
    return FALSE;

  g_autoptr (GString) out = g_string_new (NULL);
  g_string_printf (
      out, "{\"traceEvents\":[\n{\"ph\":\"M\",\"pid\":%d,\"name\":\"process_sort_index\",\"args\":{\"sort_index\":0}}",
      pp_trial_get_thread_id (trial, 0).node);
  for (guint t = 0; t < pp_trial_get_n_threads (trial); t++)
    {
      if (!pp_trace_report_writing (options, (double)t / pp_trial_get_n_threads (trial), error))
        return FALSE;
      write_thread (trial, t, out, output);
    }
  g_string_append (out, "\n]}\n");
  return pp_output_finish (output, out->str, out->len, error);
}
