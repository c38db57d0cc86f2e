/* The actions on what the tab in front shows: save, copy, print, zoom and find. */
#include "app/window/window-private.h"

#include "app/panes/widgets/choose-path.h"
#include "io/output.h"
#include "views/export.h"

/* Pixels of a bitmap for each of the screen's: enough for slides and print. */
#define BITMAP_SCALE 2

/* The chart as it is on the screen, but on white and without what serves only the pointer. */
typedef struct
{
  PpTheme *theme;
  PpScene *scene;
} Figure;

static Figure *
figure_new (PpCanvas *canvas)
{
  const PpPrepared *prepared = pp_canvas_get_prepared (canvas);
  const PpScene *shown = pp_canvas_get_scene (canvas);
  PpViewport viewport = *pp_canvas_get_viewport (canvas);
  viewport.export = TRUE;
  Figure *figure = g_new (Figure, 1);
  figure->theme = pp_theme_new (FALSE, shown->theme->font);
  figure->scene = pp_scene_new (figure->theme, shown->width, shown->height);
  prepared->view->layout (prepared->data, pp_canvas_get_selection (canvas), &viewport, figure->scene);
  return figure;
}

static void
figure_free (Figure *figure)
{
  pp_scene_free (figure->scene);
  pp_theme_free (figure->theme);
  g_free (figure);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Figure, figure_free)

static GBytes *
dup_image (PpCanvas *canvas, PpImageFormat format, GError **error)
{
  g_autoptr (Figure) figure = figure_new (canvas);
  return pp_scene_export (figure->scene, format, BITMAP_SCALE, error);
}

/* Saving */

static gboolean
write_image (PpCanvas *canvas, const char *path, GError **error)
{
  PpImageFormat format;
  if (!pp_image_format_from_path (path, &format, error))
    return FALSE;
  g_autoptr (GBytes) bytes = dup_image (canvas, format, error);
  g_autoptr (PpOutput) output = bytes != NULL ? pp_output_open (path, TRUE, error) : NULL;
  if (output == NULL)
    return FALSE;
  pp_output_write (output, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  return pp_output_commit (output, error);
}

static void
save_image_to (gpointer window, const char *path)
{
  PpWindow *self = window;
  g_autoptr (GError) error = NULL;
  if (pp_window_get_canvas (self) == NULL)
    pp_session_notify (self->session, _ ("Nothing was saved: the chart is no longer there."));
  else if (!write_image (pp_window_get_canvas (self), path, &error))
    pp_session_notify (self->session, error->message);
}

static char *
dup_chart_name (PpWindow *self)
{
  g_autofree char *suffix = g_strconcat ("-", pp_session_get_view (self->session), NULL);
  return pp_window_dup_file_name (self, suffix);
}

static void
save_image (PpWindow *self, GVariant *ending)
{
  g_autofree char *stem = dup_chart_name (self);
  g_autofree char *name = g_strconcat (stem, ".", g_variant_get_string (ending, NULL), NULL);
  pp_choose_path (GTK_WIDGET (self), _ ("Save Chart"), GTK_FILE_CHOOSER_ACTION_SAVE, name, save_image_to);
}

static void
save_table (PpWindow *self)
{
  pp_table_pane_export (pp_window_get_table (self));
}

static void
copy (PpWindow *self)
{
  if (pp_window_get_table (self) != NULL)
    {
      pp_table_pane_copy (pp_window_get_table (self));
      return;
    }
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) png = dup_image (pp_window_get_canvas (self), PP_IMAGE_PNG, &error);
  g_autoptr (GdkTexture) texture = png != NULL ? gdk_texture_new_from_bytes (png, &error) : NULL;
  if (texture != NULL)
    gdk_clipboard_set_texture (gtk_widget_get_clipboard (GTK_WIDGET (self)), texture);
  else
    pp_session_notify (self->session, error->message);
}

/* Printing */

static void
draw_page (GtkPrintOperation *operation, GtkPrintContext *context, int page, const Figure *figure)
{
  cairo_t *cr = gtk_print_context_get_cairo_context (context);
  double scale = fmin (gtk_print_context_get_width (context) / figure->scene->width,
                       gtk_print_context_get_height (context) / figure->scene->height);
  cairo_scale (cr, scale, scale);
  pp_scene_paint (figure->scene, cr);
}

static void
print (PpWindow *self)
{
  g_autoptr (PpSession) session = g_object_ref (self->session);
  g_autoptr (GtkPageSetup) paper = gtk_page_setup_new ();
  g_autoptr (GError) error = NULL;
  Figure *figure = figure_new (pp_window_get_canvas (self));
  if (figure->scene->width > figure->scene->height)
    gtk_page_setup_set_orientation (paper, GTK_PAGE_ORIENTATION_LANDSCAPE);

  g_autoptr (GtkPrintSettings) settings = gtk_print_settings_new ();
  g_autofree char *name = dup_chart_name (self);
  gtk_print_settings_set (settings, GTK_PRINT_SETTINGS_OUTPUT_BASENAME, name);

  g_autoptr (GtkPrintOperation) operation
      = g_object_new (GTK_TYPE_PRINT_OPERATION, "n-pages", 1, "print-settings", settings, "default-page-setup", paper,
                      "embed-page-setup", TRUE, "job-name", gtk_window_get_title (GTK_WINDOW (self)), NULL);
  g_object_set_data_full (G_OBJECT (operation), "figure", figure, (GDestroyNotify)figure_free);
  g_signal_connect (operation, "draw-page", G_CALLBACK (draw_page), figure);
  gtk_print_operation_run (operation, GTK_PRINT_OPERATION_ACTION_PRINT_DIALOG, GTK_WINDOW (self), &error);
  if (error != NULL)
    pp_session_notify (session, error->message);
}

/* Looking closer */

#define ZOOM_FACTOR 1.5

static void
zoom_in (PpWindow *self)
{
  pp_canvas_zoom (pp_window_get_canvas (self), ZOOM_FACTOR);
}

static void
zoom_out (PpWindow *self)
{
  pp_canvas_zoom (pp_window_get_canvas (self), 1 / ZOOM_FACTOR);
}

static void
zoom_to_fit (PpWindow *self)
{
  pp_canvas_zoom (pp_window_get_canvas (self), 0);
}

static void
find (PpWindow *self)
{
  pp_selection_bar_focus_search (self->bar);
}

static void
find_next (PpWindow *self)
{
  pp_view_page_find_next (pp_tabs_get_view_page (self->tabs));
}

static void
show_as_table (PpWindow *self, GVariant *state)
{
  pp_view_page_set_as_table (pp_tabs_get_view_page (self->tabs), g_variant_get_boolean (state));
}

const PpAction pp_chart_actions[] = {
  { "save-image", PP_NEEDS_CHART, .run = G_CALLBACK (save_image), "s" },
  { "save-table", PP_NEEDS_TABLE, .run = G_CALLBACK (save_table) },
  { "copy", PP_NEEDS_CONTENT, .run = G_CALLBACK (copy) },
  { "print", PP_NEEDS_CHART, .run = G_CALLBACK (print) },
  { "zoom-in", PP_NEEDS_ZOOM, .run = G_CALLBACK (zoom_in) },
  { "zoom-out", PP_NEEDS_ZOOM, .run = G_CALLBACK (zoom_out) },
  { "zoom-fit", PP_NEEDS_ZOOM, .run = G_CALLBACK (zoom_to_fit) },
  { "find", PP_NEEDS_SEARCH, .run = G_CALLBACK (find) },
  { "find-next", PP_NEEDS_SEARCH, .run = G_CALLBACK (find_next) },
  { "as-table", PP_NEEDS_BOTH_FORMS, .run = G_CALLBACK (show_as_table), .is_toggle = TRUE },
  { NULL },
};
