#include "io/tau/ppk/writer.h"
#include "model/query/values.h"

/* The values of @cells in the file's @column. Those of a derived metric are computed into @scratch. */
static const double *
get_column (const PpPpkWriter *self, const PpCells *cells, gsize column, double **scratch)
{
  if (column < PP_COLUMN_EXCLUSIVE (0))
    return pp_cells_get_column (cells, column);

  PpMeasure measure
      = { (column - PP_COLUMN_EXCLUSIVE (0)) / 2, column % 2 == 0 ? PP_VALUE_EXCLUSIVE : PP_VALUE_INCLUSIVE };
  if (*scratch == NULL)
    *scratch = g_new (double, cells->n + 1);
  return pp_trial_get_cell_values (self->trial, cells, measure, *scratch);
}

gsize
pp_ppk_measure_cells (const PpPpkWriter *self, const PpCells *cells)
{
  return 4 + cells->n * PP_PPK_ROW_SIZE (self->n_metrics) + 4 + (gsize)cells->n_events * PP_PPK_EVENT_SIZE;
}

static gint32
saturate (double count)
{
  return isnan (count) ? 0 : (gint32)CLAMP (count, G_MININT32, G_MAXINT32);
}

void
pp_ppk_put_cells (const PpPpkWriter *self, char *at, const PpCells *cells, double missing)
{
  gsize row_size = PP_PPK_ROW_SIZE (self->n_metrics);
  at = pp_ppk_put_u32 (at, cells->n);
  for (gsize i = 0; i < cells->n; i++)
    pp_ppk_put_u32 (at + i * row_size, self->functions[cells->functions[i]]);

  g_autofree double *scratch = NULL;
  for (gsize column = 0; column < PP_COLUMN_EXCLUSIVE (self->n_metrics) && cells->n > 0; column++)
    {
      const double *values = get_column (self, cells, column, &scratch);
      for (gsize i = 0; i < cells->n; i++)
        pp_ppk_put_f64 (at + i * row_size + 4 + 8 * column, isnan (values[i]) ? missing : values[i]);
    }

  at = pp_ppk_put_u32 (at + cells->n * row_size, cells->n_events);
  for (guint i = 0; i < cells->n_events; i++)
    {
      const PpSamples *samples = &cells->samples[i];
      at = pp_ppk_put_u32 (pp_ppk_put_u32 (at, self->events[cells->events[i]]), saturate (samples->count));
      at = pp_ppk_put_f64 (pp_ppk_put_f64 (at, samples->min), samples->max);
      at = pp_ppk_put_f64 (pp_ppk_put_f64 (at, samples->mean), samples->sum_squares);
    }
}

gboolean
pp_ppk_has_inexact_counts (const PpCells *cells)
{
  for (guint i = 0; i < cells->n_events; i++)
    if (saturate (cells->samples[i].count) != cells->samples[i].count)
      return TRUE;
  return FALSE;
}

gboolean
pp_ppk_find_missing (const PpPpkWriter *self, const PpCells *cells, char *bits)
{
  gsize n_columns = PP_COLUMN_EXCLUSIVE (self->n_metrics);
  g_autofree double *scratch = NULL;
  gboolean found = FALSE;
  for (gsize column = 0; column < n_columns && cells->n > 0; column++)
    {
      const double *values = get_column (self, cells, column, &scratch);
      for (gsize i = 0, bit = column; i < cells->n; i++, bit += n_columns)
        if (isnan (values[i]))
          {
            if (bits == NULL)
              return TRUE;
            bits[bit / 8] |= (char)(1 << bit % 8);
            found = TRUE;
          }
    }
  return found;
}
