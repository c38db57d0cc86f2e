#include "io/other/perf/script.h"

#include "io/other/perf/lines.h"

typedef struct
{
  gint32 process, id;
  GString *command; /* the last, since a thread is named only after it has started */
  PpPartThread *thread;
} Thread;

typedef struct
{
  PpPart *part;
  PpInput *input;
  GHashTable *threads; /* by id */
  GString *scratch;

  /* The sample being read. */
  GArray *samples; /* of its thread; NULL between samples */
  PpStackSample sample;
  gboolean on_first_line; /* its one frame so far was there */
  GArray *frames;         /* routines, innermost first */
  guint n_kernel;         /* how many of the first frames are the kernel's */
  gboolean is_clock;
} Reader;

static void
thread_free (Thread *self)
{
  g_string_free (self->command, TRUE);
  g_free (self);
}

/* A stack that was unwound wrongly has any addresses, so a high one counts only among the innermost frames. */
static gboolean
is_kernel (const PpPerfFrame *frame, gboolean may_be)
{
  PpSpan address = frame->address;
  return pp_span_starts_with (frame->object, "[kernel.")
         || (may_be && address.length == 16 && *address.data >= '8' && !pp_span_starts_with (address, "ffffffffff"));
}

static gboolean
is_mpi (PpSpan object)
{
  return pp_span_starts_with (object, "libmpi") || pp_span_starts_with (object, "libopen-pal")
         || pp_span_starts_with (object, "mca_");
}

static guint
intern_frame (Reader *self, const PpPerfFrame *frame, gboolean in_kernel)
{
  PpSpan name = frame->symbol, object = frame->object;
  if (name.length == 0 && object.length > 0 && *object.data != '[')
    {
      g_string_append_len (g_string_assign (self->scratch, "["), object.data, (gssize)object.length);
      name = pp_span_of_string (g_string_append_c (self->scratch, ']'));
    }
  else if (name.length == 0)
    name = object.length > 0 ? object : pp_span ("[unknown]");

  PpSpan groups = in_kernel            ? pp_span (PP_GROUP_LINUX_KERNEL)
                  : is_mpi (object)    ? pp_span ("MPI")
                  : object.length == 0 ? pp_span ("TAU_DEFAULT")
                                       : object;
  return pp_routines_intern (&self->part->stacks->routines, name, groups);
}

static void
add_frame (Reader *self, const PpPerfFrame *frame)
{
  gboolean all_kernel = self->n_kernel == self->frames->len, in_kernel = is_kernel (frame, all_kernel);
  guint routine = intern_frame (self, frame, in_kernel);
  self->n_kernel += all_kernel && in_kernel;
  g_array_append_val (self->frames, routine);
}

/* A second metric has the kernel's part of a clock as the own time of the user routine that caused it. */
static gboolean
charge_kernel_time (Reader *self, guint payer, GError **error)
{
  const PpMetric *clock = &g_array_index (self->part->metrics, PpMetric, self->sample.metric);
  PpUnit unit = clock->unit;
  g_string_append (g_string_assign (self->scratch, clock->name), " in kernel");
  PpStackSample charge = { payer, pp_part_intern_metric (self->part, pp_span_of_string (self->scratch), &unit, error),
                           self->sample.value };
  g_array_append_val (self->samples, charge);
  return charge.metric != PP_NONE;
}

static gboolean
end_sample (Reader *self, GError **error)
{
  if (self->samples == NULL)
    return TRUE;
  if (self->frames->len == 0)
    add_frame (self, &(PpPerfFrame){ PP_NO_SPAN, PP_NO_SPAN, PP_NO_SPAN });

  guint payer = self->sample.node = PP_NONE;
  for (guint i = self->frames->len; i-- > 0;)
    {
      self->sample.node
          = pp_stacks_descend (self->part->stacks, self->sample.node, g_array_index (self->frames, guint, i));
      payer = i == self->n_kernel ? self->sample.node : payer;
    }
  g_array_append_val (self->samples, self->sample);
  gboolean done = !self->is_clock || self->n_kernel == 0 || payer == PP_NONE || charge_kernel_time (self, payer, error);
  self->samples = NULL;
  return done;
}

static Thread *
find_thread (Reader *self, const PpPerfHeading *heading)
{
  Thread *thread = g_hash_table_lookup (self->threads, GINT_TO_POINTER (heading->thread));
  if (thread == NULL)
    {
      thread = g_new (Thread, 1);
      *thread = (Thread){ heading->process, heading->thread, g_string_new (NULL),
                          pp_part_add_thread (self->part, 0, FALSE) };
      g_hash_table_insert (self->threads, GINT_TO_POINTER (heading->thread), thread);
    }
  g_string_append_len (g_string_truncate (thread->command, 0), heading->command.data, (gssize)heading->command.length);
  return thread;
}

static void
forget_frames (Reader *self)
{
  g_array_set_size (self->frames, 0);
  self->n_kernel = 0;
}

static gboolean
start_sample (Reader *self, const PpPerfHeading *heading, GError **error)
{
  PpSpan event = heading->event;
  gboolean has_period = !isnan (heading->period);
  gboolean is_time
      = has_period && (pp_span_starts_with (event, "cpu-clock") || pp_span_starts_with (event, "task-clock"));
  gboolean is_cycles = has_period && pp_span_find (event, "cycles") != NULL;
  PpUnit count = { !has_period ? "samples" : is_cycles ? "cycles" : "counts", FALSE, TRUE };
  /* The name would make "cpu/event=0x3c/" a ratio. */
  gboolean name_tells = has_period && pp_span_find (event, "/") == NULL && pp_span_find (event, "time") == NULL;
  self->sample.metric = pp_part_intern_metric (self->part, event,
                                               is_time      ? &pp_unit_time
                                               : name_tells ? NULL
                                                            : &count,
                                               error);
  self->sample.value = !has_period ? 1 : is_time ? heading->period / 1000 : heading->period;
  self->is_clock = is_time || is_cycles;
  self->samples = find_thread (self, heading)->thread->samples;

  PpPerfFrame frame;
  forget_frames (self);
  self->on_first_line = pp_perf_parse_frame (heading->rest, &frame);
  if (self->on_first_line)
    add_frame (self, &frame);
  return self->sample.metric != PP_NONE;
}

static void
read_comment (Reader *self, PpSpan line)
{
  static const struct
  {
    const char *start, *key;
  } facts[] = { { "# hostname :", "Hostname" },
                { "# os release :", "OS Release" },
                { "# cpudesc :", "CPU Type" },
                { "# cmdline :", "Command Line" },
                { "# perf version :", "perf Version" } };
  for (guint i = 0; i < G_N_ELEMENTS (facts); i++)
    if (pp_span_starts_with (line, facts[i].start))
      pp_part_add_attribute (self->part->metadata, facts[i].key, pp_span_after (line, strlen (facts[i].start)));
}

static int
compare_threads (gconstpointer a, gconstpointer b)
{
  const Thread *x = a, *y = b;
  return pp_thread_id_compare (&(PpThreadId){ x->process, x->id != x->process, x->id },
                               &(PpThreadId){ y->process, y->id != y->process, y->id });
}

static void
add_id (GPtrArray *metadata, const char *key, gint32 id)
{
  char text[16];
  pp_part_add_attribute (metadata, key, (PpSpan){ text, g_snprintf (text, sizeof text, "%d", id) });
}

/* Processes are nodes, unless the file is that of one rank. */
static void
number_threads (Reader *self)
{
  g_autoptr (GList) threads = g_list_sort (g_hash_table_get_values (self->threads), compare_threads);
  gint32 process = 0, index = 0;
  for (const GList *link = threads; link != NULL; link = link->next, index++)
    {
      const Thread *thread = link->data;
      if (link->prev != NULL && ((Thread *)link->prev->data)->process != thread->process)
        {
          process++;
          index = 0;
        }
      thread->thread->id
          = self->part->ranked ? (PpThreadId){ self->part->rank, process, index } : (PpThreadId){ process, 0, index };
      pp_part_add_attribute (thread->thread->metadata, "Thread Name", pp_span_of_string (thread->command));
      add_id (thread->thread->metadata, "Linux Thread Id", thread->id);
      if (thread->process != 0)
        add_id (thread->thread->metadata, "pid", thread->process);
    }
}

static gboolean
take_line (gpointer data, PpSpan line, GError **error)
{
  Reader *self = data;
  if (line.length == 0)
    return end_sample (self, error);
  if (*line.data == '#')
    {
      read_comment (self, line);
      return TRUE;
    }
  if (pp_input_is_line_open (self->input) && !pp_span_ends_with (pp_span_trim (line), ")"))
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("The file ends within a sample"));

  PpPerfHeading heading;
  PpPerfFrame frame;
  if (*line.data != '\t' && pp_perf_parse_heading (line, &heading))
    return end_sample (self, error) && start_sample (self, &heading, error);
  if (self->samples == NULL || !g_ascii_isspace (*line.data) || !pp_perf_parse_frame (line, &frame))
    return pp_span_trim (line).length == 0
           || pp_fail (error, PP_ERROR_DAMAGED,
                       _ ("This line is not as perf script prints it with its default fields"));

  /* What looked like a frame on the first line was a tracepoint's text. */
  if (self->on_first_line)
    forget_frames (self);
  self->on_first_line = FALSE;
  self->part->lacks_callers = FALSE;
  add_frame (self, &frame);
  return TRUE;
}

gboolean
pp_perf_script_read (PpPart *part, PpInput *input, GError **error)
{
  g_autoptr (GHashTable) threads = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)thread_free);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (guint));
  Reader reader = { part, input, threads, scratch, .frames = frames };
  part->lacks_callers = TRUE;
  if (!pp_part_read_lines (part, input, take_line, &reader, error))
    return FALSE;
  number_threads (&reader);
  return part->threads->len > 0 || pp_fail (error, PP_ERROR_NO_DATA, _ ("The recording has no samples"));
}

gboolean
pp_perf_script_sniff (PpSpan head)
{
  PpPerfHeading heading;
  while (head.length > 0)
    {
      PpSpan line = pp_span_take_line (&head);
      if (pp_span_starts_with (line, "# captured on"))
        return TRUE;
      if (line.length > 0 && *line.data != '#')
        return pp_perf_parse_heading (line, &heading);
    }
  return FALSE;
}
