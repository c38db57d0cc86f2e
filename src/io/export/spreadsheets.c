#include "io/export/spreadsheets.h"

#include "io/export/quote.h"
#include "io/output.h"
#include "model/events/comm.h"
#include "model/text.h"

#include <stdlib.h>

/* Turns the plain or scientific decimal at the end of @out, from @start on, into "1.25E9". */
static void
make_scientific (GString *out, gsize start)
{
  const char *text = out->str + start;
  gsize length = strcspn (text, "eE");
  long exponent = (long)strcspn (text, ".eE") - 1 + (text[length] != '\0' ? strtol (text + length + 1, NULL, 10) : 0);

  g_autoptr (GString) digits = g_string_new (NULL);
  for (gsize i = 0; i < length; i++)
    if (text[i] == '0' && digits->len == 0)
      exponent--;
    else if (text[i] != '.')
      g_string_append_c (digits, text[i]);
  while (digits->len > 1 && digits->str[digits->len - 1] == '0')
    g_string_truncate (digits, digits->len - 1);

  g_string_truncate (out, start);
  g_string_append_printf (out, "%c.%sE%ld", digits->str[0], digits->len > 1 ? digits->str + 1 : "0", exponent);
}

/* A separator, then @value as Java spells it: "13.0", "0.25", "1.0E9". */
static void
append_number (GString *out, char separator, double value)
{
  g_string_append_c (out, separator);
  if (value < 0)
    g_string_append_c (out, '-');

  gsize start = out->len;
  double size = fabs (value);
  pp_append_exact (out, size);
  if (!isfinite (size))
    return;
  if (size >= 1e7 || (size > 0 && size < 1e-3))
    make_scientific (out, start);
  else if (strchr (out->str + start, '.') == NULL)
    g_string_append (out, ".0");
}

/* Tab-separated */

typedef struct
{
  const PpTrial *trial;
  const guint *metrics;
  GPtrArray *names, *groups, *events; /* as cells, by function and by event */
} Sheet;

static void
append_row_start (GString *out, PpThreadId id, const char *name)
{
  g_string_append_printf (out, "%d\t%d\t%d\t%s", id.node, id.context, id.thread, name);
}

static void
append_function_heading (const Sheet *self, GString *out)
{
  g_string_append (out, "Node\tContext\tThread\tFunction\tNumCalls\tNumSubr");
  for (guint m = 0; m < pp_trial_get_n_metrics (self->trial); m++)
    {
      g_autofree char *name = pp_text_dup_printable (pp_trial_get_metric (self->trial, self->metrics[m])->name);
      g_string_append_printf (out, "\tInclusive %s\tExclusive %s", name, name);
    }
  g_string_append (out, "\tGroup\n");
}

static void
append_functions (const Sheet *self, guint thread, GString *out)
{
  const PpCells *cells = pp_trial_get_cells (self->trial, thread);
  gsize n_columns = 2 * (gsize)pp_trial_get_n_metrics (self->trial);
  g_autofree double *scratch = g_new (double, n_columns * cells->n + 1);
  g_autofree const double **columns = g_new (const double *, n_columns);
  for (gsize c = 0; c < n_columns; c++)
    columns[c] = pp_trial_get_cell_values (
        self->trial, cells, (PpMeasure){ self->metrics[c / 2], c % 2 == 0 ? PP_VALUE_INCLUSIVE : PP_VALUE_EXCLUSIVE },
        scratch + c * cells->n);

  for (guint i = 0; i < cells->n; i++)
    {
      append_row_start (out, pp_trial_get_thread_id (self->trial, thread), self->names->pdata[cells->functions[i]]);
      append_number (out, '\t', pp_cells_get_column (cells, PP_COLUMN_CALLS)[i]);
      append_number (out, '\t', pp_cells_get_column (cells, PP_COLUMN_CHILDREN)[i]);
      for (gsize c = 0; c < n_columns; c++)
        append_number (out, '\t', columns[c][i]);
      g_string_append_printf (out, "\t%s\n", (char *)self->groups->pdata[cells->functions[i]]);
    }
}

static void
append_events (const Sheet *self, guint thread, GString *out)
{
  const PpCells *cells = pp_trial_get_cells (self->trial, thread);
  for (guint i = 0; i < cells->n_events; i++)
    {
      const PpSamples *samples = &cells->samples[i];
      const double values[]
          = { samples->count, samples->min, samples->max, samples->mean, pp_samples_get_deviation (samples) };
      append_row_start (out, pp_trial_get_thread_id (self->trial, thread), self->events->pdata[cells->events[i]]);
      for (guint v = 0; v < G_N_ELEMENTS (values); v++)
        append_number (out, '\t', values[v]);
      g_string_append_c (out, '\n');
    }
}

static gboolean
write_threads (const Sheet *self, void (*append) (const Sheet *, guint, GString *), const PpSaveOptions *options,
               GString *text, PpOutput *output, GError **error)
{
  PpWork work = pp_save_get_work (options);
  guint n_threads = pp_trial_get_n_threads (self->trial);
  for (guint thread = 0; thread < n_threads; thread++)
    {
      append (self, thread, text);
      g_string_append_c (text, '\n');
      pp_output_drain (output, text);
      if (!pp_work_report (&work, _ ("Writing"), (double)thread / n_threads, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
pp_save_tab_separated (const PpTrial *trial, const guint *metrics, const char *path, const PpSaveOptions *options,
                       GError **error)
{
  if (pp_trial_get_n_threads (trial) == 0)
    return pp_fail (error, PP_ERROR_NO_DATA, _ ("“%s” holds only summaries, and this export lists threads."),
                    pp_trial_get_name (trial));
  g_autoptr (PpOutput) output = pp_save_open (path, options, error);
  if (output == NULL)
    return FALSE;

  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) groups = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func (g_free);
  for (guint f = 0; f < pp_trial_get_n_measured (trial); f++)
    {
      g_autofree char *name = pp_trial_dup_function_name (trial, f);
      g_autofree char *group_names = pp_trial_dup_function_groups (trial, f, " | ");
      g_ptr_array_add (names, pp_dup_spreadsheet_text (name));
      g_ptr_array_add (groups, pp_dup_spreadsheet_text (group_names));
    }
  for (guint e = 0; e < pp_trial_get_n_events (trial); e++)
    g_ptr_array_add (events, pp_dup_spreadsheet_text (pp_trial_get_event_name (trial, e)));

  Sheet sheet = { trial, metrics, names, groups, events };
  g_autoptr (GString) text = g_string_new (NULL);
  append_function_heading (&sheet, text);
  if (!write_threads (&sheet, append_functions, options, text, output, error))
    return FALSE;
  if (events->len > 0)
    {
      g_string_append (text, "Node\tContext\tThread\tUser Event\tNumSamples\tMin\tMax\tMean\tStdDev\n");
      if (!write_threads (&sheet, append_events, options, text, output, error))
        return FALSE;
    }
  return pp_output_finish (output, text->str, text->len, error);
}

/* The communication matrix */

static void
append_comm_heading (const PpComm *comm, GString *out)
{
  static const char *const statistics[] = { "CALLS", "MAX", "MIN", "MEAN", "STDDEV", "VOLUME" };
  g_string_append (out, "x cord,y coord,z coord");
  for (guint layer = 0; layer < pp_comm_get_n_layers (comm); layer++)
    for (guint s = 0; s < G_N_ELEMENTS (statistics); s++)
      {
        g_autofree char *title = g_strdup_printf (
            " %s %s", layer == 0 ? "All Paths" : pp_comm_get_layer_name (comm, layer), statistics[s]);
        g_string_append_c (out, ',');
        pp_append_csv_text (out, title);
      }
  g_string_append_c (out, '\n');
}

static void
append_comm_row (const GPtrArray *layers, const PpLink *pair, GString *out)
{
  g_string_append_printf (out, "%d,%d,0", pair->receiver, pair->sender);
  for (guint layer = 0; layer < layers->len; layer++)
    {
      const PpLink *link = pp_links_find (g_ptr_array_index (layers, layer), pair->sender, pair->receiver);
      PpSamples sizes = link != NULL ? link->sizes : (PpSamples){ 0 };
      double deviation = link != NULL ? pp_samples_get_deviation (&sizes) : 0;
      const double values[] = { sizes.count, sizes.max, sizes.min, sizes.mean, deviation, sizes.count * sizes.mean };
      for (guint v = 0; v < G_N_ELEMENTS (values); v++)
        append_number (out, ',', values[v]);
    }
  g_string_append_c (out, '\n');
}

gboolean
pp_save_comm_csv (const PpTrial *trial, const char *path, const PpSaveOptions *options, GError **error)
{
  g_autoptr (PpComm) comm = pp_comm_new (trial, error);
  g_autoptr (PpOutput) output = comm != NULL ? pp_save_open (path, options, error) : NULL;
  if (output == NULL)
    return FALSE;

  g_autoptr (GPtrArray) layers = g_ptr_array_new_with_free_func ((GDestroyNotify)g_array_unref);
  for (guint layer = 0; layer < pp_comm_get_n_layers (comm); layer++)
    g_ptr_array_add (layers, pp_comm_dup_links (comm, layer));

  g_autoptr (GString) text = g_string_new (NULL);
  append_comm_heading (comm, text);
  const GArray *pairs = g_ptr_array_index (layers, 0);
  for (guint i = 0; i < pairs->len; i++)
    {
      append_comm_row (layers, &g_array_index (pairs, PpLink, i), text);
      pp_output_drain (output, text);
    }
  return pp_output_finish (output, text->str, text->len, error);
}
