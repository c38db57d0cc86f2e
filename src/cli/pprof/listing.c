#include "cli/pprof/listing.h"

#include "model/text.h"

/* Names */

static void
cut_positions (GString *name)
{
  const char *rest = name->str, *start, *end;
  g_autoptr (GString) kept = g_string_new (NULL);
  for (; (start = strstr (rest, "[{")) != NULL && (end = strstr (start, "}]")) != NULL; rest = end + 2)
    g_string_append_len (kept, rest, start - rest);
  g_string_assign (name, g_string_append (kept, rest)->str);
}

/* Where a position was cut, or TAU ended the name with spaces, one space stays. */
static char *
dup_spelling (const char *original, gboolean padded, gboolean with_positions)
{
  g_autoptr (GString) name = g_string_new (original);
  if (!with_positions && strstr (original, "Loop:") == NULL)
    cut_positions (name);
  padded |= g_str_has_suffix (name->str, " ");

  g_autoptr (GString) folded = g_string_new (NULL);
  pp_text_append_normalized (folded, pp_span (name->str));
  g_autofree char *printable = pp_text_dup_printable (folded->str);
  return g_strconcat (printable, padded ? " " : "", NULL);
}

static int
compare_spellings (gconstpointer a, gconstpointer b, gpointer spellings)
{
  return strcmp (((char **)spellings)[*(const guint *)a], ((char **)spellings)[*(const guint *)b]);
}

static PpNameList
list_names (const GPtrArray *spellings)
{
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < spellings->len; i++)
    g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_spellings, spellings->pdata);

  PpNameList list = { 0, g_new0 (char *, order->len + 1), g_new (guint, order->len), g_new (guint, order->len) };
  for (guint i = 0; i < order->len; i++)
    {
      guint original = g_array_index (order, guint, i);
      const char *name = g_ptr_array_index (spellings, original);
      if (list.n == 0 || !g_str_equal (list.names[list.n - 1], name))
        {
          list.names[list.n] = g_strdup (name);
          list.originals[list.n++] = original;
        }
      list.ids[original] = list.n - 1;
    }
  return list;
}

static void
clear_names (PpNameList *list)
{
  g_strfreev (list->names);
  g_free (list->ids);
  g_free (list->originals);
}

PpListing *
pp_listing_new (const PpTrial *trial, guint metric, PpLayer stacked, gboolean with_positions)
{
  g_autoptr (GPtrArray) functions = g_ptr_array_new_with_free_func (g_free);
  for (guint f = 0; f < pp_trial_get_n_measured (trial); f++)
    {
      g_autofree char *name = pp_trial_dup_function_name (trial, f);
      g_ptr_array_add (functions, dup_spelling (name, pp_trial_get_function (trial, f)->padded, with_positions));
    }
  g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func (g_free);
  for (guint e = 0; e < pp_trial_get_n_events (trial); e++)
    g_ptr_array_add (
        events, dup_spelling (pp_trial_get_event_name (trial, e), pp_trial_is_event_padded (trial, e), with_positions));

  PpListing *self = g_new (PpListing, 1);
  *self = (PpListing){ trial, metric, stacked, list_names (functions), list_names (events) };
  return self;
}

void
pp_listing_free (PpListing *self)
{
  clear_names (&self->functions);
  clear_names (&self->events);
  g_free (self);
}

/* Rows */

void
pp_listed_block_clear (PpListedBlock *self)
{
  g_clear_pointer (&self->rows, g_array_unref);
}

/* Rows and events both start with their id. */
static int
compare_ids (gconstpointer a, gconstpointer b)
{
  guint first = *(const guint *)a, second = *(const guint *)b;
  return (first > second) - (first < second);
}

static void
add_row (PpListedRow *sum, const PpListedRow *row)
{
  pp_accumulate (&sum->calls, row->calls);
  pp_accumulate (&sum->children, row->children);
  pp_accumulate (&sum->exclusive, row->exclusive);
  pp_accumulate (&sum->inclusive, row->inclusive);
}

/* Sorts the rows, joins those of one id, and drops those without calls. */
static void
join_rows (GArray *rows)
{
  g_array_sort (rows, compare_ids);
  PpListedRow *row = (PpListedRow *)rows->data;
  guint n = 0;
  for (guint i = 0; i < rows->len; i++)
    if (n > 0 && row[n - 1].id == row[i].id)
      add_row (&row[n - 1], &row[i]);
    else if (row[i].calls > 0 || (isnan (row[i].calls) && !isnan (row[i].exclusive)))
      row[n++] = row[i];
  g_array_set_size (rows, n);
}

static double
find_largest (const double *values, guint n)
{
  double largest = NAN;
  for (guint i = 0; i < n; i++)
    if (values[i] > largest || isnan (largest))
      largest = values[i];
  return largest;
}

static PpListedBlock
get_thread_block (const PpListing *self, int thread)
{
  const PpCells *cells = pp_trial_get_cells (self->trial, thread);
  const PpMetric *metric = pp_trial_get_metric (self->trial, self->metric);
  const double *inclusive = pp_cells_get_column (cells, PP_COLUMN_INCLUSIVE (metric->column));
  GArray *rows = g_array_sized_new (FALSE, FALSE, sizeof (PpListedRow), cells->n);
  for (guint i = 0; i < cells->n; i++)
    {
      PpListedRow row = {
        self->functions.ids[cells->functions[i]],
        pp_cells_get_column (cells, PP_COLUMN_CALLS)[i],
        pp_cells_get_column (cells, PP_COLUMN_CHILDREN)[i],
        pp_cells_get_column (cells, PP_COLUMN_EXCLUSIVE (metric->column))[i],
        inclusive[i],
      };
      g_array_append_val (rows, row);
    }
  join_rows (rows);
  return (PpListedBlock){ rows, find_largest (inclusive, cells->n) };
}

static double
get_summary_whole (const PpListing *self, int summary)
{
  guint n_threads = pp_trial_get_n_threads (self->trial);
  guint column = pp_trial_get_metric (self->trial, self->metric)->column;
  double sum = NAN, min = NAN, max = NAN;
  for (guint thread = 0; thread < n_threads; thread++)
    {
      const PpCells *cells = pp_trial_get_cells (self->trial, (int)thread);
      double whole = find_largest (pp_cells_get_column (cells, PP_COLUMN_INCLUSIVE (column)), cells->n);
      pp_accumulate (&sum, whole);
      min = fmin (min, whole);
      max = fmax (max, whole);
    }

  if (n_threads == 0)
    return pp_trial_get_whole (self->trial, summary, self->metric);
  return summary == PP_THREAD_MIN    ? min
         : summary == PP_THREAD_MAX  ? max
         : summary == PP_THREAD_MEAN ? sum / n_threads
                                     : sum;
}

static double
get_value (const PpListing *self, int thread, guint function, PpValue value)
{
  return pp_trial_get_value (self->trial, thread, function, (PpMeasure){ self->metric, value });
}

static GArray *
dup_summary_rows (const PpListing *self, int summary)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (PpListedRow));
  for (guint f = 0; f < pp_trial_get_n_measured (self->trial); f++)
    {
      PpListedRow row = {
        self->functions.ids[f],
        get_value (self, summary, f, PP_VALUE_CALLS),
        get_value (self, summary, f, PP_VALUE_CHILDREN),
        get_value (self, summary, f, PP_VALUE_EXCLUSIVE),
        get_value (self, summary, f, PP_VALUE_INCLUSIVE),
      };
      g_array_append_val (rows, row);
    }
  join_rows (rows);
  return rows;
}

/* The extreme of a sum is not the sum of the extremes, so where names are shared each thread is joined first. */
static GArray *
dup_extreme_rows (const PpListing *self, int summary)
{
  double (*pick) (double, double) = summary == PP_THREAD_MIN ? fmin : fmax;
  guint n_threads = pp_trial_get_n_threads (self->trial);
  g_autofree guint *holders = g_new0 (guint, self->functions.n);
  GArray *rows = g_array_new (FALSE, TRUE, sizeof (PpListedRow));
  PpListedRow *extremes = (PpListedRow *)g_array_set_size (rows, self->functions.n)->data;
  for (guint thread = 0; thread < n_threads; thread++)
    {
      g_auto (PpListedBlock) block = get_thread_block (self, (int)thread);
      for (guint i = 0; i < block.rows->len; i++)
        {
          PpListedRow row = g_array_index (block.rows, PpListedRow, i);
          PpListedRow old = holders[row.id]++ > 0 ? extremes[row.id] : row;
          extremes[row.id] = (PpListedRow){ row.id, pick (old.calls, row.calls), pick (old.children, row.children),
                                            pick (old.exclusive, row.exclusive), pick (old.inclusive, row.inclusive) };
        }
    }

  for (guint id = 0; id < self->functions.n; id++)
    if (holders[id] == 0 || (summary == PP_THREAD_MIN && holders[id] < n_threads))
      extremes[id] = (PpListedRow){ id };
  join_rows (rows);
  return rows;
}

PpListedBlock
pp_listing_get_block (const PpListing *self, int thread)
{
  if (thread >= 0)
    return get_thread_block (self, thread);

  gboolean by_thread = (thread == PP_THREAD_MIN || thread == PP_THREAD_MAX) && pp_trial_get_n_threads (self->trial) > 0;
  return (PpListedBlock){ by_thread ? dup_extreme_rows (self, thread) : dup_summary_rows (self, thread),
                          get_summary_whole (self, thread) };
}

GArray *
pp_listing_dup_events (const PpListing *self, guint thread)
{
  const PpCells *cells = pp_trial_get_cells (self->trial, (int)thread);
  GArray *events = g_array_new (FALSE, FALSE, sizeof (PpListedEvent));
  for (guint i = 0; i < cells->n_events; i++)
    if (cells->samples[i].count > 0)
      g_array_append_vals (events, &(PpListedEvent){ self->events.ids[cells->events[i]], cells->samples[i] }, 1);
  g_array_sort (events, compare_ids);

  PpListedEvent *event = (PpListedEvent *)events->data;
  guint n = 0;
  for (guint i = 0; i < events->len; i++)
    if (n > 0 && event[n - 1].id == event[i].id)
      pp_samples_pool (&event[n - 1].samples, &event[i].samples);
    else
      event[n++] = event[i];
  return g_array_set_size (events, n);
}
