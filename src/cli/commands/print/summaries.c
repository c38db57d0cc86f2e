/* ParaProf's -q and -d, which may be given together. Scripts read them, so they are not translated. */
#include "cli/commands.h"
#include "model/events/events.h"
#include "model/text.h"

/* Scripts skip these lines by their number, so here they belong to the result. */
#define OPENING_LINES "Loading data...\nCreating TAU Profile data...\n"

typedef struct
{
  char *name;
  guint function;
} Row;

/* Three columns: Min, Max and Mean. */
typedef struct
{
  char *title;
  int width, decimals;
  const PpStats *stats; /* by function; NULL for the bytes transferred */
} Block;

static void
free_first_member (gpointer element)
{
  g_free (*(char **)element);
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  return strcmp (((const Row *)a)->name, ((const Row *)b)->name);
}

static GArray *
list_rows (const PpTrial *trial)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (Row));
  g_array_set_clear_func (rows, free_first_member);
  for (guint f = 0; f < pp_trial_get_n_measured (trial); f++)
    {
      g_autofree char *name = pp_trial_dup_function_name (trial, f);
      g_array_append_vals (rows, &(Row){ pp_text_dup_printable (name), f }, 1);
    }
  g_array_sort (rows, compare_rows);
  return rows;
}

static void
add_transfers (const PpTrial *trial, const char *name, const PpSamples *samples, PpSamples *transfers)
{
  guint function = pp_trial_find_function (trial, name);
  if (function != PP_NONE)
    pp_samples_pool (&transfers[function], samples);
}

/* By function: the sizes of the messages, reads and writes that it made itself. */
static PpSamples *
dup_transfers (const PpTrial *trial)
{
  PpSamples *transfers = g_new0 (PpSamples, pp_trial_get_n_functions (trial) + 1);
  g_autofree PpSamples *samples = pp_trial_dup_samples (trial, PP_THREAD_TOTAL);
  for (guint e = 0; e < pp_trial_get_n_events (trial); e++)
    {
      const char *name = pp_trial_get_event_name (trial, e);
      g_auto (GStrv) path = NULL;
      if (samples[e].count > 0 && (g_str_has_prefix (name, "Message size") || g_str_has_prefix (name, "Bytes ")))
        pp_event_split_name (name, &path);
      guint depth = path != NULL ? g_strv_length (path) : 0;
      if (depth > 0)
        add_transfers (trial, path[depth - 1], &samples[e], transfers);
      if (depth > 1)
        {
          g_autofree char *whole = g_strjoinv (" => ", path);
          add_transfers (trial, whole, &samples[e], transfers);
        }
    }
  return transfers;
}

static GArray *
list_blocks (const PpTrial *trial, guint metric, gboolean brief)
{
  const PpMetric *about = pp_trial_get_metric (trial, metric);
  g_autofree char *name = pp_text_dup_printable (about->name);
  const char *unit = about->unit.is_time ? "Microseconds" : about->unit.additive ? "Counts" : about->unit.label;

  GArray *blocks = g_array_new (FALSE, FALSE, sizeof (Block));
  g_array_set_clear_func (blocks, free_first_member);
  static const PpValue values[] = { PP_VALUE_CALLS, PP_VALUE_CHILDREN, PP_VALUE_EXCLUSIVE, PP_VALUE_INCLUSIVE };
  static const char *const titles[] = { "Calls", "Child Calls", "Exclusive", "Inclusive" };
  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    {
      if (brief && (values[i] == PP_VALUE_CHILDREN || values[i] == PP_VALUE_EXCLUSIVE))
        continue;
      const PpStats *stats = pp_trial_get_stats (trial, (PpMeasure){ metric, values[i] });
      Block block = values[i] == PP_VALUE_CALLS || values[i] == PP_VALUE_CHILDREN
                        ? (Block){ g_strdup (titles[i]), 12, 3, stats }
                        : (Block){ g_strdup_printf ("%s %s (%s)", titles[i], name, unit), 16, 5, stats };
      g_array_append_val (blocks, block);
    }
  return g_array_append_vals (blocks, &(Block){ g_strdup ("Bytes Transferred"), 16, 5, NULL }, 1);
}

static void
print_headings (const GArray *blocks)
{
  const Block *first = &g_array_index (blocks, Block, 0), *end = first + blocks->len;
  for (const Block *block = first; block < end; block++)
    printf ("   %-*s", 3 * block->width - 3, block->title);
  puts ("   Name ");
  for (const Block *block = first; block < end; block++)
    printf ("   %-*s   %-*s   %-*s", block->width - 3, "Min", block->width - 3, "Max", block->width - 3, "Mean");
  putchar ('\n');
}

static void
print_row (const GArray *blocks, const Row *row, const PpSamples *transfers)
{
  for (guint b = 0; b < blocks->len; b++)
    {
      const Block *block = &g_array_index (blocks, Block, b);
      PpStats stats = block->stats != NULL
                          ? block->stats[row->function]
                          : (PpStats){ .min = transfers->min, .max = transfers->max, .mean = transfers->mean };
      const double values[] = { stats.min, stats.max, stats.mean };
      for (guint v = 0; v < G_N_ELEMENTS (values); v++)
        if (isnan (values[v]))
          printf (" %*s", block->width - 1, "-");
        else
          printf (" %*.*f", block->width - 1, block->decimals, values[v]);
    }
  printf ("   %s\n", row->name);
}

static gboolean
run_summary (PpConsole *console, const char *value, GError **error)
{
  const PpSelection *selection = pp_console_get_selection (console, error);
  if (selection == NULL)
    return FALSE;

  const PpTrial *trial = selection->trial;
  g_autoptr (GArray) rows = list_rows (trial);
  g_autofree PpSamples *transfers = dup_transfers (trial);
  g_autofree guint *metrics = pp_console_dup_metric_order (console);
  fputs (OPENING_LINES, stdout);
  for (guint m = 0; m < pp_trial_get_n_metrics (trial); m++)
    {
      g_autofree char *name = pp_text_dup_printable (pp_trial_get_metric (trial, metrics[m])->name);
      if (pp_trial_get_n_metrics (trial) > 1)
        printf ("MULTI__%s\nMULTI_%s\n", name, name);

      g_autoptr (GArray) blocks
          = list_blocks (trial, metrics[m], pp_arguments_has (console->arguments, "suppressmetrics"));
      print_headings (blocks);
      for (guint i = 0; i < rows->len; i++)
        {
          const Row *row = &g_array_index (rows, Row, i);
          print_row (blocks, row, &transfers[row->function]);
        }
    }
  return TRUE;
}

/* ParaProf lists the kind of input among the metadata. */
static void
add_file_type (GTree *entries, const char *format)
{
  static const struct
  {
    const char *format, *index, *name;
  } types[] = {
    { "ppk", "0", "ParaProf Packed Profile" },
    { "profiles", "1", "TAU profiles" },
    { "merged", "2", "TAU Snapshot" },
    { "snapshot", "2", "TAU Snapshot" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_str_equal (types[i].format, format))
      {
        g_tree_insert (entries, (gpointer) "File Type Index", (gpointer)types[i].index);
        g_tree_insert (entries, (gpointer) "File Type Name", (gpointer)types[i].name);
      }
}

static gboolean
widen (gpointer key, gpointer value, gpointer width)
{
  *(int *)width = MAX (*(int *)width, (int)strlen (key));
  return FALSE;
}

static gboolean
print_entry (gpointer key, gpointer value, gpointer width)
{
  g_autofree char *printable_key = pp_text_dup_printable (key), *printable_value = pp_text_dup_printable (value);
  printf ("%-*s: %s\n", *(int *)width, printable_key, printable_value);
  return FALSE;
}

static gboolean
run_metadata (PpConsole *console, const char *value, GError **error)
{
  const PpSelection *selection = pp_console_get_selection (console, error);
  if (selection == NULL)
    return FALSE;

  guint n_attributes;
  const PpAttribute *const *attributes = pp_trial_get_metadata (selection->trial, &n_attributes);
  g_autoptr (GTree) entries = g_tree_new ((GCompareFunc)strcmp);
  for (guint i = 0; i < n_attributes; i++)
    g_tree_insert (entries, (gpointer)attributes[i]->key, (gpointer)attributes[i]->value);
  add_file_type (entries, console->loaded->format);

  int width = 0;
  g_tree_foreach (entries, widen, &width);
  printf ("%sMetadata:\n", pp_arguments_has (console->arguments, "dumpmpisummary") ? "" : OPENING_LINES);
  g_tree_foreach (entries, print_entry, &width);
  return TRUE;
}

const PpCommand pp_command_mpi_summary = {
  { "dumpmpisummary", 'q', NULL, N_ ("Minimum, maximum and mean of every function") },
  .kind = PP_COMMAND_PRINTS_REPORT,
  .run = run_summary,
};

const PpCommand pp_command_metadump = {
  { "metadump", 'd', NULL, N_ ("The metadata that all threads agree on") },
  .kind = PP_COMMAND_PRINTS_REPORT,
  .run = run_metadata,
};
