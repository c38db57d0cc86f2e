#include "model/analysis/findings/findings.h"
#include "cli/commands.h"

#define WIDTH 80
#define INDENT 4

/* Prints @text after @label, on as many lines as it needs. */
static void
print_paragraph (const char *label, const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  glong column = printf ("%-*s", INDENT - 1, label);
  for (char **word = words; *word != NULL; word++)
    {
      /* A number stays with its unit. */
      gboolean has_unit = g_ascii_isdigit ((*word)[**word == '(']) && word[1] != NULL;
      glong length = 1 + g_utf8_strlen (*word, -1), unit = has_unit ? 1 + g_utf8_strlen (word[1], -1) : 0;
      if (column + length + unit > WIDTH && column >= INDENT)
        column = printf ("\n%*s", INDENT - 1, "") - 1;
      printf (" %s", *word);
      column += length;
    }
  putchar ('\n');
}

static void
print_list (const PpFindings *findings, guint limit, PpTimeUnit time_unit)
{
  for (guint i = 0; i < MIN (findings->n, limit); i++)
    {
      g_autofree char *number = g_strdup_printf ("%u.", i + 1);
      g_autofree char *saving = pp_findings_describe_saving (findings, i, time_unit);
      print_paragraph (number, findings->items[i].headline);
      print_paragraph ("", findings->items[i].evidence);
      if (saving != NULL)
        print_paragraph ("", saving);
      putchar ('\n');
    }

  g_autofree char *summary = pp_findings_summarize (findings);
  if (summary != NULL)
    puts (summary);
}

static gboolean
run (PpConsole *console, const char *value, GError **error)
{
  if (console->style.format != PP_TABLE_FORMAT_TEXT || pp_arguments_has (console->arguments, "sort")
      || pp_arguments_has (console->arguments, "reverse"))
    return pp_console_tabulate (console, pp_findings_tabulate, error);

  const PpSelection *selection = pp_console_get_selection (console, error);
  const PpFindings *findings = selection != NULL ? pp_trial_get_findings (selection->trial, error) : NULL;
  if (findings == NULL)
    return FALSE;
  gboolean limited = pp_arguments_has (console->arguments, "top") && console->style.limit > 0;
  print_list (findings, limited ? console->style.limit : findings->n, selection->time_unit);
  return TRUE;
}

const PpCommand pp_command_findings = {
  { "findings", 0, NULL, N_ ("What to look at first") },
  .kind = PP_COMMAND_PRINTS_TABLE,
  .run = run,
};
