/* pprof: the command line of TAU's text viewer, over any input that paraprof reads. */
#include "cli/console.h"
#include "cli/line/help.h"
#include "cli/pprof/report.h"
#include "cli/programs.h"
#include "model/text.h"

static const PpOption option_list[] = {
  { "inclusive", 't', NULL, N_ ("Sort by inclusive value; the default") },
  { "exclusive", 'm', NULL, N_ ("Sort by exclusive value") },
  { "calls", 'c', NULL, N_ ("Sort by calls") },
  { "children", 'b', NULL, N_ ("Sort by child calls") },
  { "incl-per-call", 'i', NULL, N_ ("Sort by inclusive value per call") },
  { "excl-per-call", 'e', NULL, N_ ("Sort by exclusive value per call") },
  { "by-name", 'v', NULL, N_ ("Leave the rows in order of name") },
  { "reverse", 'r', NULL, N_ ("Sort the other way round") },
  { "summary", 's', NULL, N_ ("Only the total and the mean") },
  { "extremes", 'x', NULL, N_ ("Also the minimum and the maximum") },
  { "rows", 'n', "N", N_ ("Only N rows, and one for the others") },
  { "file", 'f', "PREFIX", N_ ("Read PREFIX.N.C.T") },
  { "positions", 'a', NULL, N_ ("Keep source positions in names") },
  { "plain", 'p', NULL, N_ ("Plain milliseconds") },
  { "list", 'l', NULL, N_ ("Only list the functions") },
  { "dump", 'd', NULL, N_ ("The form for programs") },
  { "metric", 0, "NAME", N_ ("The metric, if the run has several") },
  { "keep-going", 0, NULL, N_ ("Take what is readable of damaged input") },
  { "help", 'h', NULL, N_ ("This text") },
  { NULL },
};

static void
print_help (void)
{
  puts (_ ("Usage: pprof [OPTION...] [RUN] [NODE...]\n"
           "Prints the profiles in RUN, in $PROFILEDIR or here, for all nodes or some.\n"));
  pp_help_print_options (option_list);
}

static gboolean
read_style (const PpArguments *arguments, PpPprofStyle *style, GError **error)
{
  /* In the order of PpValue. */
  static const char *const orders[]
      = { "exclusive", "inclusive", "excl-per-call", "incl-per-call", "calls", "children", "by-name", NULL };
  guint order = pp_arguments_find_last (arguments, orders);
  *style = (PpPprofStyle){
    .sort = order < PP_N_VALUES ? order : PP_VALUE_INCLUSIVE,
    .by_name = order == PP_N_VALUES,
    .reverse = pp_arguments_has (arguments, "reverse"),
    .limit = PP_NONE,
    .plain_milliseconds = pp_arguments_has (arguments, "plain"),
    .only_summaries = pp_arguments_has (arguments, "summary"),
    .extremes = pp_arguments_has (arguments, "extremes"),
    .dump = pp_arguments_has (arguments, "dump"),
  };
  return pp_arguments_get_count (arguments, "rows", 0, G_MAXINT, &style->limit, error);
}

/* Numbers are nodes, and go to @nodes; other words are paths. */
static GStrv
list_paths (const PpArguments *arguments, GString *nodes)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  gboolean named = pp_arguments_has (arguments, "file");
  if (named)
    g_strv_builder_add (paths, pp_arguments_get (arguments, "file"));
  for (const char *const *word = pp_arguments_get_paths (arguments); *word != NULL; word++)
    if (g_ascii_string_to_unsigned (*word, 10, 0, G_MAXINT32, NULL, NULL))
      g_string_append_printf (nodes, "%s%s", nodes->len > 0 ? "," : "", *word);
    else
      {
        g_strv_builder_add (paths, *word);
        named = TRUE;
      }

  const char *folder = g_getenv ("PROFILEDIR");
  if (!named && folder != NULL && *folder != '\0')
    g_strv_builder_add (paths, folder);
  return g_strv_builder_end (paths);
}

/* @path is a folder, a file, the stem of several files, or NULL for the current folder. */
static void
print_source (const char *path, const PpLoaded *loaded)
{
  const char *ending = "";
  if (!g_str_equal (loaded->format, "profiles"))
    path = path != NULL ? path : loaded->files->pdata[0];
  else if (path == NULL)
    path = "profile.*";
  else if (g_file_test (path, G_FILE_TEST_IS_DIR))
    ending = "/profile.*";
  else if (!g_file_test (path, G_FILE_TEST_EXISTS))
    ending = ".*";

  g_autofree char *printable = pp_text_dup_printable (path);
  printf ("Reading Profile files in %s%s\n", printable, ending);
}

static PpListing *
make_listing (const PpArguments *arguments, const PpSelection *selection, GError **error)
{
  const PpMetric *metric = pp_trial_get_metric (selection->trial, selection->measure.metric);
  if (metric->column == PP_NONE || !metric->unit.additive)
    {
      pp_fail (error, PP_ERROR_USAGE,
               _ ("pprof adds up measured values, and %s is derived. paraprof --table shows it."), metric->name);
      return NULL;
    }
  if (pp_trial_get_n_metrics (selection->trial) > 1 && !pp_arguments_has (arguments, "metric"))
    pp_terminal_say (_ ("This is the metric %s. --metric NAME shows another."), metric->name);
  return pp_listing_new (selection->trial, selection->measure.metric, pp_selection_get_stacked_layer (selection),
                         pp_arguments_has (arguments, "positions"));
}

static gboolean
run (const PpArguments *arguments, GError **error)
{
  PpPprofStyle style;
  g_autoptr (PpConsole) console = read_style (arguments, &style, error) ? pp_console_new (arguments, error) : NULL;
  if (console == NULL)
    return FALSE;

  g_autoptr (GString) nodes = g_string_new (NULL);
  g_auto (GStrv) paths = list_paths (arguments, nodes);
  console->paths = (const char *const *)paths;
  console->load.ranks = nodes->len > 0 ? nodes->str : NULL;
  const PpSelection *selection = pp_console_get_selection (console, error);
  g_autoptr (PpListing) listing = selection != NULL ? make_listing (arguments, selection, error) : NULL;
  if (listing == NULL)
    return FALSE;

  if (!style.dump)
    print_source (paths[0], console->loaded);
  if (!pp_arguments_has (arguments, "list"))
    pp_pprof_print_report (listing, &style);
  else
    for (char **name = listing->functions.names; *name != NULL; name++)
      puts (*name);
  return TRUE;
}

PpExit
pp_pprof_main (const char *const *words, PpWindowFunc open_window)
{
  g_autoptr (GPtrArray) options = g_ptr_array_new ();
  pp_options_add (options, option_list);
  g_autoptr (GError) error = NULL;
  g_autoptr (PpArguments) arguments = pp_arguments_parse (words, options, &error);
  if (arguments != NULL && pp_arguments_has (arguments, "help"))
    print_help ();
  else if (arguments != NULL)
    run (arguments, &error);

  /* TAU's pprof has the one status for every failure. */
  return pp_terminal_finish (error) == PP_EXIT_DONE ? PP_EXIT_DONE : PP_EXIT_FAILED;
}
