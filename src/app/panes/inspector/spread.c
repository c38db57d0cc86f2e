#include "app/panes/inspector/spread.h"

#include "app/panes/settings/colors.h"
#include "app/panes/settings/preferences.h"

#define HEIGHT 48

static void
fill_band (cairo_t *cr, PpColor color, double left, double right, double share)
{
  GdkRGBA rgba = pp_color_to_rgba (color);
  double height = fmax (1, round (share * (HEIGHT - 1)));
  gdk_cairo_set_source_rgba (cr, &rgba);
  cairo_rectangle (cr, left, HEIGHT - 1 - height, right - left, height);
  cairo_fill (cr);
}

static void
draw_rule (cairo_t *cr, PpColor color, double share, int width)
{
  GdkRGBA rgba = pp_color_to_rgba (color);
  gdk_cairo_set_source_rgba (cr, &rgba);
  cairo_set_line_width (cr, 1);
  cairo_move_to (cr, 0, HEIGHT - 0.5 - round (share * (HEIGHT - 1)));
  cairo_rel_line_to (cr, width, 0);
  cairo_stroke (cr);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const PpReport *report = data;
  const PpSpread *spread = &report->spread;
  g_autoptr (PpTheme) theme = pp_theme_new_for_widget (GTK_WIDGET (area));
  PpColor color = pp_palette_get_function (theme, report->selection->trial, report->selection->function);
  double step = (double)width / spread->n_bands, gap = step >= 20 ? 3 : step >= 5 ? 1 : 0;

  for (guint band = 0; band < spread->n_bands; band++)
    {
      double left = round (band * step), right = round ((band + 1) * step) - gap;
      if (isnan (spread->high[band]))
        continue;
      gboolean is_top = band == spread->top_band;
      fill_band (cr, pp_color_mix (color, is_top ? theme->text : theme->background, 0.45), left, right,
                 spread->high[band]);
      if (!is_top)
        fill_band (cr, color, left, right, spread->low[band]);
    }
  draw_rule (cr, theme->dim_text, 0, width);
  cairo_set_dash (cr, (double[]){ 3, 3 }, 2, 0);
  draw_rule (cr, theme->text, spread->mean, width);
}

static GtkWidget *
caption_new (const char *text, gboolean at_end)
{
  /* "node 0, thread 0" breaks only at its comma. */
  g_autoptr (GString) joined = g_string_new (text);
  g_string_replace (joined, " ", "\u00a0", 0);
  g_string_replace (joined, ",\u00a0", ", ", 0);
  GtkWidget *label
      = g_object_new (GTK_TYPE_LABEL, "label", joined->str, "wrap", TRUE, "hexpand", TRUE, "xalign", at_end ? 1.0 : 0.0,
                      "yalign", 0.0, "justify", at_end ? GTK_JUSTIFY_RIGHT : GTK_JUSTIFY_LEFT, NULL);
  gtk_widget_add_css_class (label, "small-print");
  return label;
}

GtkWidget *
pp_spread_picture_new (const PpReport *report)
{
  GtkWidget *area = gtk_drawing_area_new ();
  gtk_drawing_area_set_content_height (GTK_DRAWING_AREA (area), HEIGHT);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw, (gpointer)report, NULL);

  GtkBox *axis = g_object_new (GTK_TYPE_BOX, "spacing", 8, "homogeneous", TRUE, NULL);
  gtk_box_append (axis, caption_new (report->spread.first_label, FALSE));
  gtk_box_append (axis, caption_new (report->spread.last_label, TRUE));

  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 1);
  gtk_box_append (GTK_BOX (box), area);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (axis));
  return box;
}
