/* Copies a table, or writes it to a file: all its rows, in the order shown. */
#include "app/errand.h"
#include "app/panes/table/table-private.h"
#include "app/panes/widgets/choose-path.h"
#include "io/export/table-write.h"
#include "io/output.h"

#include <locale.h>

typedef struct
{
  PpTable *table;
  PpTabulateFunc tabulate; /* with @selection, makes the table again for scripts; or NULL */
  PpSelection *selection;
  PpTableStyle style;
  guint sort_column;
  gboolean descending;
  char *path; /* NULL for the clipboard */
} Export;

static void
free_export (gpointer input)
{
  Export *export = input;
  pp_table_unref (export->table);
  g_clear_pointer (&export->selection, pp_selection_free);
  g_free (export->path);
  g_free (export);
}

/* Cells may hold words, such as the message of a finding, and scripts must find the same ones in any language. */
static PpTable *
tabulate_untranslated (const Export *export, GCancellable *cancellable, GError **error)
{
  locale_t untranslated = newlocale (LC_MESSAGES_MASK, "C", duplocale (LC_GLOBAL_LOCALE));
  locale_t usual = uselocale (untranslated);
  PpTable *table = export->tabulate (export->selection, cancellable, error);
  uselocale (usual);
  freelocale (untranslated);
  return table;
}

static gpointer
compose (gpointer input, GCancellable *cancellable, GError **error)
{
  const Export *export = input;
  g_autoptr (PpTable) table
      = export->tabulate != NULL ? tabulate_untranslated (export, cancellable, error) : pp_table_ref (export->table);
  if (table == NULL)
    return NULL;
  g_autofree guint *order
      = export->sort_column != PP_NONE ? pp_table_dup_order (table, export->sort_column, export->descending) : NULL;
  PpTableStyle style = export->style;
  style.rows = order;
  style.n_rows = pp_table_get_n_rows (table);
  g_autoptr (GString) text = g_string_new (NULL);
  pp_table_append (table, &style, text);
  return g_string_free (g_steal_pointer (&text), FALSE);
}

/* The file chooser has asked about replacing. */
static char *
write_file (gpointer data, GError **error)
{
  const Export *export = data;
  g_autofree char *text = compose (data, NULL, error);
  g_autoptr (PpOutput) output = text != NULL ? pp_output_open (export->path, TRUE, error) : NULL;
  if (output == NULL || !pp_output_finish (output, text, strlen (text), error))
    return NULL;
  g_autofree char *name = g_filename_display_name (export->path);
  return g_strdup_printf (_ ("The table was written to %s."), name);
}

static void
put_on_clipboard (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  g_autofree char *text = result;
  gdk_clipboard_set_text (gtk_widget_get_clipboard (owner), text);
}

const PpJobClass pp_table_copy_job = { compose, put_on_clipboard, free_export, g_free };

static void
start (PpTablePane *self, PpTableFormat format, const char *path)
{
  const PpSelection *selection = pp_pane_get_selection (self);
  if (self->table == NULL)
    return;

  Export *export = g_new (Export, 1);
  *export = (Export){
    .table = pp_table_ref (self->table),
    .style = { .format = format, .time_unit = selection != NULL ? selection->time_unit : PP_TIME_AUTO },
    .sort_column = self->sort_key != NULL ? pp_table_find_column (self->table, self->sort_key) : PP_NONE,
    .descending = self->descending,
    .path = g_strdup (path),
  };
  if (format != PP_TABLE_FORMAT_TEXT && self->origin != NULL)
    {
      export->tabulate = self->tabulate;
      export->selection = pp_selection_copy (self->origin);
    }
  if (path != NULL)
    pp_errand_start (pp_pane_get_session (self), _ ("Writing the table…"), write_file, export, free_export);
  else
    pp_job_start (self->copying, export);
}

void
pp_table_pane_set_origin (PpTablePane *self, PpTabulateFunc tabulate, const PpSelection *selection)
{
  g_clear_pointer (&self->origin, pp_selection_free);
  self->tabulate = tabulate;
  self->origin = pp_selection_copy (selection);
}

void
pp_table_pane_copy (PpTablePane *self)
{
  start (self, PP_TABLE_FORMAT_TEXT, NULL);
}

void
pp_table_pane_save (PpTablePane *self, const char *path)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  start (self,
         g_str_has_suffix (lower, ".csv")    ? PP_TABLE_FORMAT_CSV
         : g_str_has_suffix (lower, ".json") ? PP_TABLE_FORMAT_JSON
                                             : PP_TABLE_FORMAT_TEXT,
         path);
}

static void
on_path_chosen (gpointer self, const char *path)
{
  pp_table_pane_save (self, path);
}

void
pp_table_pane_export (PpTablePane *self)
{
  pp_choose_path (GTK_WIDGET (self), _ ("Export Table as .csv, .json or .txt"), GTK_FILE_CHOOSER_ACTION_SAVE,
                  "table.csv", on_path_chosen);
}
