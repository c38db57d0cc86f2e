#include "app/panes/source/source-text.h"

#include "app/panes/settings/preferences.h"

#include <gtksourceview/gtksource.h>

G_DECLARE_FINAL_TYPE (PpSourceText, pp_source_text, PP, SOURCE_TEXT, GtkSourceView)

struct _PpSourceText
{
  GtkSourceView parent_instance;
  GtkSourceBuffer *buffer;
  GtkTextMark *top;
  GtkSourceGutterRenderer *margin;
  GHashTable *samples; /* the margin's markup, by line */
};

G_DEFINE_FINAL_TYPE (PpSourceText, pp_source_text, GTK_SOURCE_TYPE_VIEW)

static void
on_query_data (GtkSourceGutterRendererText *margin, GObject *lines, guint line, PpSourceText *self)
{
  const char *markup = g_hash_table_lookup (self->samples, GUINT_TO_POINTER (line + 1));
  /* Without a colour of its own, the value on the cursor's line would be as faint as the number of that line. */
  g_autofree char *inked
      = g_strdup_printf ("<span color='%s'>%s</span>", pp_widget_is_dark (GTK_WIDGET (self)) ? "white" : "black",
                         markup != NULL ? markup : "");
  gtk_source_gutter_renderer_text_set_markup (margin, inked, -1);
}

static void
choose_scheme (GtkWidget *widget)
{
  GtkSourceStyleSchemeManager *schemes = gtk_source_style_scheme_manager_get_default ();
  gtk_source_buffer_set_style_scheme (
      PP_SOURCE_TEXT (widget)->buffer,
      gtk_source_style_scheme_manager_get_scheme (schemes, pp_widget_is_dark (widget) ? "Adwaita-dark" : "Adwaita"));
}

static void
finalize (GObject *object)
{
  g_hash_table_unref (PP_SOURCE_TEXT (object)->samples);
  g_object_unref (PP_SOURCE_TEXT (object)->buffer);
  G_OBJECT_CLASS (pp_source_text_parent_class)->finalize (object);
}

static void
pp_source_text_class_init (PpSourceTextClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
}

static void
pp_source_text_init (PpSourceText *self)
{
  self->samples = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->buffer = gtk_source_buffer_new (NULL);
  gtk_source_buffer_set_highlight_matching_brackets (self->buffer, FALSE);
  gtk_text_buffer_set_enable_undo (GTK_TEXT_BUFFER (self->buffer), FALSE);
  gtk_text_buffer_create_tag (GTK_TEXT_BUFFER (self->buffer), "selected", "paragraph-background-rgba",
                              &(GdkRGBA){ 0.33F, 0.6F, 0.92F, 0.16F }, NULL);
  GtkTextIter start;
  gtk_text_buffer_get_start_iter (GTK_TEXT_BUFFER (self->buffer), &start);
  self->top = gtk_text_buffer_create_mark (GTK_TEXT_BUFFER (self->buffer), NULL, &start, TRUE);

  self->margin = g_object_new (GTK_SOURCE_TYPE_GUTTER_RENDERER_TEXT, "xalign", 1.0, "xpad", 6, NULL);
  g_signal_connect (self->margin, "query-data", G_CALLBACK (on_query_data), self);
  g_signal_connect (self, "map", G_CALLBACK (choose_scheme), NULL);
  g_signal_connect_object (gtk_settings_get_default (), "notify::gtk-application-prefer-dark-theme",
                           G_CALLBACK (choose_scheme), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_settings_get_default (), "notify::gtk-theme-name", G_CALLBACK (choose_scheme), self,
                           G_CONNECT_SWAPPED);
}

GtkWidget *
pp_source_text_new (void)
{
  gtk_source_init ();
  PpSourceText *self
      = g_object_new (pp_source_text_get_type (), "editable", FALSE, "cursor-visible", FALSE, "accepts-tab", FALSE,
                      "monospace", TRUE, "show-line-numbers", TRUE, "left-margin", 8, "top-margin", 4, NULL);
  gtk_text_view_set_buffer (GTK_TEXT_VIEW (self), GTK_TEXT_BUFFER (self->buffer));
  /* Line numbers are at -30, and lower positions are further left. */
  gtk_source_gutter_insert (gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self), GTK_TEXT_WINDOW_LEFT), self->margin,
                            -40);
  return GTK_WIDGET (self);
}

void
pp_source_text_set_file (GtkWidget *widget, const char *path, const char *text)
{
  PpSourceText *self = PP_SOURCE_TEXT (widget);
  GtkSourceLanguageManager *languages = gtk_source_language_manager_get_default ();
  /* Fortran that needs the preprocessor ends in .F or .F90, which the library knows only in small letters. */
  g_autofree char *lower = g_ascii_strdown (path, -1);
  GtkSourceLanguage *language = gtk_source_language_manager_guess_language (languages, path, NULL);
  gtk_text_buffer_set_text (GTK_TEXT_BUFFER (self->buffer), text, -1);
  gtk_source_buffer_set_language (
      self->buffer, language != NULL ? language : gtk_source_language_manager_guess_language (languages, lower, NULL));
}

/* The view lays out a new text from the top down, when it is idle, and cannot scroll to a line before then. */
static gboolean
scroll_to_top_mark (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  PpSourceText *self = PP_SOURCE_TEXT (widget);
  GtkAdjustment *place = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self));
  GtkTextIter top;
  int y, height;
  gtk_text_buffer_get_iter_at_mark (GTK_TEXT_BUFFER (self->buffer), &top, self->top);
  gtk_text_view_get_line_yrange (GTK_TEXT_VIEW (self), &top, &y, &height);
  if (gtk_widget_get_mapped (widget)
      && (height == 0 || gtk_widget_get_height (widget) == 0 || gtk_adjustment_get_upper (place) < y + height))
    return G_SOURCE_CONTINUE;
  gtk_text_view_scroll_to_iter (GTK_TEXT_VIEW (self), &top, 0, TRUE, 1, 0.2);
  return G_SOURCE_REMOVE;
}

void
pp_source_text_show_lines (GtkWidget *widget, guint first, guint last)
{
  PpSourceText *self = PP_SOURCE_TEXT (widget);
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  GtkTextIter start, end;
  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_remove_tag_by_name (buffer, "selected", &start, &end);
  if (first > 0)
    {
      gtk_text_buffer_get_iter_at_line (buffer, &start, MIN (first - 1, G_MAXINT));
      gtk_text_buffer_get_iter_at_line (buffer, &end, MIN (MAX (first, last), G_MAXINT));
      gtk_text_buffer_apply_tag_by_name (buffer, "selected", &start, &end);
    }
  gtk_text_buffer_place_cursor (buffer, &start);
  gtk_text_buffer_move_mark (buffer, self->top, &start);
  gtk_widget_add_tick_callback (widget, scroll_to_top_mark, NULL, NULL);
}

void
pp_source_text_set_samples (GtkWidget *widget, const PpSelection *selection, const GArray *lines)
{
  PpSourceText *self = PP_SOURCE_TEXT (widget);
  PpUnit unit = pp_trial_get_unit (selection->trial, (PpMeasure){ selection->measure.metric, PP_VALUE_EXCLUSIVE });
  double largest = 0;
  for (guint i = 0; i < lines->len; i++)
    largest = fmax (largest, g_array_index (lines, PpSampledLine, i).value);

  int widest = 0;
  g_hash_table_remove_all (self->samples);
  for (guint i = 0; i < lines->len; i++)
    {
      const PpSampledLine *line = &g_array_index (lines, PpSampledLine, i);
      g_autofree char *value = pp_unit_format (&unit, line->value, selection->time_unit);
      int heat = 10 + (largest > 0 ? 60 * fmax (0, line->value) / largest : 0), width;
      char *markup = g_markup_printf_escaped ("<span background='#f57900' bgalpha='%d%%'> %s </span>", heat, value);
      g_hash_table_insert (self->samples, GUINT_TO_POINTER (line->line), markup);
      gtk_source_gutter_renderer_text_measure_markup (GTK_SOURCE_GUTTER_RENDERER_TEXT (self->margin), markup, &width,
                                                      NULL);
      widest = MAX (widest, width);
    }
  gtk_widget_set_size_request (GTK_WIDGET (self->margin), widest + 12, -1);
  gtk_widget_set_visible (GTK_WIDGET (self->margin), lines->len > 0);
  gtk_widget_queue_draw (GTK_WIDGET (self->margin));
}
