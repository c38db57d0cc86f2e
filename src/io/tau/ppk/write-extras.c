#include "io/tau/ppk/java-text.h"
#include "io/tau/ppk/writer.h"
#include "model/parallel.h"

/* Even if every character grows by half, as a pair of surrogates, this and a hash fit a string. */
#define SHORTENED_LENGTH 40000

static gboolean
try_append_string (GString *out, PpSpan text)
{
  gsize start = out->len;
  pp_ppk_grow (out, 2);
  pp_java_text_append (out, text);
  gsize length = out->len - start - 2;
  out->str[start] = (char)(length >> 8);
  out->str[start + 1] = (char)length;
  if (length > PP_PPK_MAX_STRING)
    g_string_truncate (out, start);
  return length <= PP_PPK_MAX_STRING;
}

static void
append_extra (PpPpkWriter *self, PpPpkTag tag, const GString *body)
{
  pp_ppk_append_u32 (self->extras, tag);
  pp_ppk_append_u32 (self->extras, body->len);
  g_string_append_len (self->extras, body->str, body->len);
}

void
pp_ppk_append_text (PpPpkWriter *self, GString *out, const char *text)
{
  if (try_append_string (out, pp_span (text)))
    return;

  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);
  int kept = g_utf8_prev_char (text + SHORTENED_LENGTH) - text;
  char *shortened = g_strdup_printf ("%.*s... [%.16s]", kept, text, hash);
  try_append_string (out, pp_span (shortened));

  g_autoptr (GString) body = g_string_new (NULL);
  try_append_string (body, pp_span (shortened));
  if (g_hash_table_add (self->long_texts, shortened))
    append_extra (self, PP_PPK_LONG_TEXT, g_string_append (body, text));
}

static void
append_counts (GString *out, const PpCells *cells)
{
  for (guint i = 0; i < cells->n_events; i++)
    pp_ppk_put_f64 (pp_ppk_grow (out, 8), cells->samples[i].count);
}

static void
append_exact_cells (const PpPpkWriter *self, GString *out, const PpCells *cells)
{
  pp_ppk_put_cells (self, pp_ppk_grow (out, pp_ppk_measure_cells (self, cells)), cells, NAN);
  append_counts (out, cells);
}

static void
check_thread (gsize thread, guint worker, gpointer data)
{
  PpPpkWriter *self = data;
  self->has_missing[thread] = pp_ppk_find_missing (self, pp_trial_get_cells (self->trial, thread), NULL);
}

static GString *
start_thread_extra (const PpPpkWriter *self, GString *body, guint thread)
{
  pp_ppk_put_id (pp_ppk_grow (g_string_truncate (body, 0), PP_PPK_ID_SIZE),
                 pp_trial_get_thread_id (self->trial, thread));
  return body;
}

static void
add_thread_extras (PpPpkWriter *self, guint thread, GString *body)
{
  guint n_snapshots;
  const PpSnapshot *snapshots = pp_trial_get_snapshots (self->trial, thread, &n_snapshots);
  for (guint i = 0; i < n_snapshots; i++)
    {
      pp_ppk_append_text (self, start_thread_extra (self, body, thread), snapshots[i].name);
      pp_ppk_put_u64 (pp_ppk_grow (body, 8), snapshots[i].timestamp);
      append_exact_cells (self, body, &snapshots[i].cells);
      append_extra (self, PP_PPK_SNAPSHOT, body);
    }

  const PpCells *cells = pp_trial_get_cells (self->trial, thread);
  if (pp_ppk_has_inexact_counts (cells))
    {
      append_counts (start_thread_extra (self, body, thread), cells);
      append_extra (self, PP_PPK_COUNTS, body);
      self->has_big_counts = TRUE;
    }
  if (self->has_missing[thread])
    {
      gsize size = (cells->n * PP_COLUMN_EXCLUSIVE (self->n_metrics) + 7) / 8;
      pp_ppk_find_missing (self, cells, memset (pp_ppk_grow (start_thread_extra (self, body, thread), size), 0, size));
      append_extra (self, PP_PPK_MISSING, body);
    }
}

static void
add_metric_extra (PpPpkWriter *self, guint index, GString *body)
{
  const PpMetric *metric = pp_trial_get_metric (self->trial, index);
  PpUnit unit = metric->unit, guess = pp_metric_guess_unit (metric->name);
  if (metric->expression == NULL && g_str_equal (unit.label, guess.label) && !unit.is_time == !guess.is_time
      && !unit.additive == !guess.additive)
    return;

  pp_ppk_append_u32 (g_string_truncate (body, 0), index);
  pp_ppk_append_u32 (body, unit.is_time);
  pp_ppk_append_u32 (body, unit.additive);
  pp_ppk_append_text (self, body, unit.label);
  append_extra (self, PP_PPK_METRIC, g_string_append (body, metric->expression != NULL ? metric->expression : ""));
}

void
pp_ppk_add_extras (PpPpkWriter *self)
{
  g_autoptr (GString) body = g_string_new (NULL);
  for (guint metric = 0; metric < self->n_metrics && self->team->leads; metric++)
    add_metric_extra (self, metric, body);

  pp_parallel_for (self->n_threads, check_thread, self);
  for (guint thread = 0; thread < self->n_threads; thread++)
    add_thread_extras (self, thread, body);

  for (int which = 1; which <= PP_N_SUMMARIES && self->n_threads == 0; which++)
    if (pp_trial_get_cells (self->trial, -which) != NULL)
      {
        pp_ppk_append_u32 (g_string_truncate (body, 0), which);
        append_exact_cells (self, body, pp_trial_get_cells (self->trial, -which));
        append_extra (self, PP_PPK_SUMMARY, body);
      }
}
