#include "cli/line/help.h"

#include "cli/commands.h"
#include "cli/view-choice.h"

#define LINE_WIDTH 79
#define HELP_COLUMN 27

/* Prints @text from @column, where the line already stands, and wraps it back to there. */
static void
print_wrapped (const char *text, int column)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  glong at = column;
  for (char **word = words; *word != NULL; word++)
    {
      glong length = g_utf8_strlen (*word, -1);
      if (word > words && at + 1 + length > LINE_WIDTH)
        at = printf ("\n%*s", column, "") - 1;
      else if (word > words)
        at += printf (" ");
      fputs (*word, stdout);
      at += length;
    }
  putchar ('\n');
}

static void
print_option (const PpOption *option, int indent)
{
  if (option->help == NULL)
    return;

  int width = printf ("%*s", indent, "");
  if (option->letter != 0)
    width += printf ("-%c, ", option->letter);
  width += printf ("--%s", option->name);
  if (option->value != NULL)
    width += printf (" %s", option->value);
  printf ("%*s", MAX (HELP_COLUMN - width, 1), "");
  print_wrapped (_ (option->help), HELP_COLUMN);
}

void
pp_help_print_options (const PpOption *list)
{
  for (; list->name != NULL; list++)
    print_option (list, 2);
}

static void
print_usage (void)
{
  puts (_ ("Usage: paraprof [OPTION...] [RUN...]\n"
           "A RUN is a folder of profiles, a .ppk or another profile; by default, “.”.\n"));
}

static void
print_common_tasks (void)
{
  print_usage ();
  puts (_ ("  paraprof --pack app.ppk             Pack the profiles here into one file\n"
           "  paraprof app.ppk                    Open the window\n"
           "  paraprof --table app.ppk            Where the time goes\n"
           "  paraprof --findings RUN             What to look at first\n"
           "  paraprof --callers MPI_Wait RUN     Who calls a function\n"
           "  paraprof --tree RUN                 The call tree\n"
           "  paraprof --diff RUN RUN             What changed between two runs\n"
           "  paraprof --image a.png RUN          A chart as PNG, SVG or PDF; see --view\n"
           "  paraprof --report a.html RUN        One page to send to a colleague\n"
           "  paraprof --dump app.ppk             Unpack into profile.N.C.T files\n"
           "\n"
           "  --metric NAME                       The metric, such as PAPI_FP_INS\n"
           "  --derive 'F=PAPI_FP_INS/TIME'       Define a metric and show it\n"
           "  --thread WHICH                      mean, total, min, max, stddev, N or N,C,T\n"
           "  --top N, --filter TEXT, --group G   Which rows\n"
           "  --format text|csv|json              Tables for people or for scripts\n"
           "  --overwrite                         Replace existing output\n"
           "  --keep-going                        Take what is readable of damaged input\n"
           "\n"
           "paraprof --help-all lists every option, those of TAU's ParaProf included."));
}

static void
print_names (const char *title, char **names)
{
  g_autofree char *list = g_strjoinv (", ", names);
  printf ("\n%s\n  ", title);
  print_wrapped (list, 2);
}

static void
print_everything (void)
{
  print_usage ();
  puts (_ ("Commands; without one, the window opens:"));
  for (const PpCommand *const *command = pp_commands; *command != NULL; command++)
    {
      print_option (&(*command)->option, 2);
      for (const PpOption *option = (*command)->options; option != NULL && option->name != NULL; option++)
        print_option (option, 4);
    }
  for (const PpOptionGroup *group = pp_option_groups; group->title != NULL; group++)
    {
      printf ("\n%s\n", _ (group->title));
      pp_help_print_options (group->options);
    }

  g_auto (GStrv) views = pp_view_choice_list_names ();
  if (*views != NULL)
    print_names (_ ("Views:"), views);
  g_auto (GStrv) formats = pp_load_list_formats ();
  print_names (_ ("File types:"), formats);
  printf ("\n%s\n", _ ("Exit status: 0 done, 1 failed, 2 wrong usage, 3 over the limit of --fail-over."));
}

static void
print_version (void)
{
  static const struct
  {
    const char *name;
    gboolean present;
  } features[] = {
    { "gui", HAVE_GUI },
    { "images", HAVE_CAIRO },
    { "graphviz", HAVE_GRAPHVIZ },
    { "sourceview", HAVE_SOURCEVIEW },
    { "sqlite", HAVE_SQLITE },
    { "otf2", HAVE_OTF2 },
    { "libdeflate", HAVE_LIBDEFLATE },
  };
  printf ("paraprof %s\n%s", PP_VERSION, _ ("Features:"));
  for (guint i = 0; i < G_N_ELEMENTS (features); i++)
    printf (" %c%s", features[i].present ? '+' : '-', features[i].name);
  putchar ('\n');
}

gboolean
pp_help_print_if_asked (const PpArguments *arguments)
{
  if (pp_arguments_has (arguments, "help-all"))
    print_everything ();
  else if (pp_arguments_has (arguments, "help"))
    print_common_tasks ();
  else if (pp_arguments_has (arguments, "version"))
    print_version ();
  else
    return FALSE;
  return TRUE;
}
