#include "app/panes/widgets/cell.h"

#include "app/panes/settings/colors.h"
#include "app/panes/settings/preferences.h"

#define INDENT 14
#define EXPANDER_WIDTH 16
#define SWATCH_SIZE 10
#define SWATCH_WIDTH 16
#define TEXT_MARGIN 3
/* However deep a row is, this much is left for its name. */
#define MIN_TEXT_WIDTH 110

struct _PpCell
{
  GtkWidget parent_instance;
  PpCellContent content; /* owns its strings and trial */
  PangoLayout *layout;   /* made when first needed: most cells of a list are never drawn */
  int min_width, natural_width;
};

G_DEFINE_FINAL_TYPE (PpCell, pp_cell, GTK_TYPE_WIDGET)

static gboolean
has_swatch (const PpCellContent *content)
{
  return content->trial != NULL || content->color_name != NULL;
}

static int
get_indent (const PpCellContent *content, int width)
{
  return MIN ((int)MIN (content->depth, 1000) * INDENT,
              MAX (0, width - MIN_TEXT_WIDTH - EXPANDER_WIDTH - SWATCH_WIDTH));
}

static int
get_text_start (const PpCellContent *content, int width)
{
  return get_indent (content, width) + (content->expander != PP_EXPANDER_NONE ? EXPANDER_WIDTH : 0)
         + (has_swatch (content) ? SWATCH_WIDTH : 0) + TEXT_MARGIN;
}

/* Of "module::routine", the module is cut short first. */
static void
shorten_scope (PangoLayout *layout, const char *name, int room)
{
  const char *leaf = g_strrstr_len (name, strcspn (name, "(<←"), "::");
  if (leaf == NULL)
    return;

  int ending_width, kept;
  g_autoptr (GString) text = g_string_new ("…");
  pango_layout_set_width (layout, -1);
  pango_layout_set_text (layout, g_string_append (text, leaf)->str, -1);
  pango_layout_get_size (layout, &ending_width, NULL);
  pango_layout_set_text (layout, name, (int)(leaf - name));
  pango_layout_xy_to_index (layout, MAX (0, room - ending_width - PANGO_SCALE), 0, &kept, NULL);
  pango_layout_set_text (layout, g_string_prepend_len (text, name, kept)->str, -1);
  pango_layout_set_width (layout, room);
}

/* A number is never shortened. */
static PangoLayout *
lay_out (PpCell *self, int width)
{
  const PpCellContent *content = &self->content;
  int room = content->right ? -1 : MAX (width - get_text_start (content, width) - TEXT_MARGIN, 1) * PANGO_SCALE;
  if (self->layout != NULL && pango_layout_get_width (self->layout) == room)
    return self->layout;

  g_clear_object (&self->layout);
  self->layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), content->text);
  pango_layout_set_width (self->layout, room);
  pango_layout_set_ellipsize (self->layout, content->wrap ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_wrap (self->layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_auto_dir (self->layout, FALSE);
  if (content->trial != NULL && pango_layout_is_ellipsized (self->layout))
    shorten_scope (self->layout, content->text, room);
  return self->layout;
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *widget)
{
  return PP_CELL (widget)->content.wrap ? GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH : GTK_SIZE_REQUEST_CONSTANT_SIZE;
}

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural, int *min_baseline,
         int *natural_baseline)
{
  PpCell *self = PP_CELL (widget);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    {
      *minimum = self->min_width;
      *natural = MAX (self->min_width, self->natural_width);
      return;
    }

  if (self->content.wrap)
    pango_layout_get_pixel_size (lay_out (self, for_size > 0 ? for_size : self->natural_width), NULL, minimum);
  else
    {
      /* Each widget's context shapes a sample text for its metrics, so a list's cells ask the list's. */
      GtkWidget *list = gtk_widget_get_ancestor (widget, GTK_TYPE_LIST_VIEW);
      PangoFontMetrics *metrics
          = pango_context_get_metrics (gtk_widget_get_pango_context (list != NULL ? list : widget), NULL, NULL);
      *minimum = PANGO_PIXELS_CEIL (pango_font_metrics_get_ascent (metrics) + pango_font_metrics_get_descent (metrics));
      pango_font_metrics_unref (metrics);
    }
  *natural = *minimum += 2;
}

static void
draw_expander (GtkSnapshot *snapshot, float x, float y, gboolean open, const GdkRGBA *color)
{
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (x - 7, y - 7, 14, 14));
  cairo_translate (cr, x, y);
  cairo_rotate (cr, open ? G_PI_2 : 0);
  cairo_move_to (cr, -2, -4);
  cairo_line_to (cr, 2, 0);
  cairo_line_to (cr, -2, 4);
  cairo_set_line_width (cr, 1.6);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  gdk_cairo_set_source_rgba (cr, color);
  cairo_stroke (cr);
  cairo_destroy (cr);
}

static void
draw_swatch (PpCell *self, GtkSnapshot *snapshot, int x, int y)
{
  const PpCellContent *content = &self->content;
  g_autoptr (PpTheme) theme = pp_theme_new_for_widget (GTK_WIDGET (self));
  GdkRGBA color
      = pp_color_to_rgba (content->trial != NULL ? pp_palette_get_function (theme, content->trial, content->function)
                                                 : pp_palette_get_named (theme, content->color_name));
  color.alpha = content->dim ? 0.35F : 1;
  gtk_snapshot_append_color (snapshot, &color, &GRAPHENE_RECT_INIT (x, y, SWATCH_SIZE, SWATCH_SIZE));
}

static void
snapshot_cell (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PpCell *self = PP_CELL (widget);
  const PpCellContent *content = &self->content;
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  int start = get_text_start (content, width), middle = height / 2;
  if (content->minor && width < self->natural_width / 2)
    return;

  GdkRGBA ink;
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &ink);
  ink.alpha *= content->dim ? 0.6F : 1;

  if (content->bar > 0)
    gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0.33F, 0.6F, 0.92F, 0.36F },
                               &GRAPHENE_RECT_INIT (0, 0, round (MIN (content->bar, 1) * width), height));
  if (content->expander >= PP_EXPANDER_CLOSED)
    draw_expander (snapshot, get_indent (content, width) + EXPANDER_WIDTH / 2.0F, middle,
                   content->expander == PP_EXPANDER_OPEN, &ink);
  if (has_swatch (content))
    draw_swatch (self, snapshot, start - SWATCH_WIDTH, middle - SWATCH_SIZE / 2);

  PangoRectangle text;
  pango_layout_get_pixel_extents (lay_out (self, width), NULL, &text);
  if (content->right)
    start = width - TEXT_MARGIN - text.width;
  if (content->marked)
    gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0.96F, 0.76F, 0.07F, 0.42F },
                               &GRAPHENE_RECT_INIT (start + text.x - 2, 0, text.width + 4, height));
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (start, (height - text.height) >> 1));
  gtk_snapshot_append_layout (snapshot, self->layout, &ink);
  gtk_snapshot_restore (snapshot);
}

static void
clear (PpCell *self)
{
  g_free ((char *)self->content.text);
  g_free ((char *)self->content.color_name);
  if (self->content.trial != NULL)
    pp_trial_unref ((PpTrial *)self->content.trial);
  g_clear_object (&self->layout);
}

static void
finalize (GObject *object)
{
  clear (PP_CELL (object));
  G_OBJECT_CLASS (pp_cell_parent_class)->finalize (object);
}

static void
pp_cell_class_init (PpCellClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->finalize = finalize;
  widget_class->get_request_mode = get_request_mode;
  widget_class->measure = measure;
  widget_class->snapshot = snapshot_cell;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
pp_cell_init (PpCell *self)
{
}

GtkWidget *
pp_cell_new (int min_width, int natural_width)
{
  PpCell *self = g_object_new (PP_TYPE_CELL, NULL);
  pp_cell_set_widths (self, min_width, natural_width);
  return GTK_WIDGET (self);
}

void
pp_cell_set_widths (PpCell *self, int min_width, int natural_width)
{
  if (self->min_width != min_width || self->natural_width != natural_width)
    gtk_widget_queue_resize (GTK_WIDGET (self));
  self->min_width = min_width;
  self->natural_width = natural_width;
}

void
pp_cell_set (PpCell *self, const PpCellContent *content)
{
  clear (self);
  self->content = *content;
  self->content.text = g_strdup (content->text != NULL ? content->text : "");
  self->content.color_name = g_strdup (content->color_name);
  self->content.trial = content->trial != NULL ? pp_trial_ref (content->trial) : NULL;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, self->content.text, -1);
  if (content->wrap)
    gtk_widget_queue_resize (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

const char *
pp_cell_get_text (PpCell *self)
{
  return self->content.text;
}

int
pp_cell_measure (GtkWidget *widget, const PpCellContent *content)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, content->text);
  int width;
  pango_layout_get_pixel_size (layout, &width, NULL);
  return get_text_start (content, G_MAXINT) + width + TEXT_MARGIN + 1;
}

int
pp_cell_measure_digit (GtkWidget *widget)
{
  return pp_cell_measure (widget, &(PpCellContent){ .text = "00000000000" }) / 12;
}

gboolean
pp_cell_is_on_expander (PpCell *self, double x)
{
  int indent = get_indent (&self->content, gtk_widget_get_width (GTK_WIDGET (self)));
  return self->content.expander >= PP_EXPANDER_CLOSED && x < indent + EXPANDER_WIDTH + TEXT_MARGIN;
}

void
pp_cell_foreach (GtkWidget *widget, void (*func) (PpCell *cell, gpointer data), gpointer data)
{
  if (PP_IS_CELL (widget))
    func (PP_CELL (widget), data);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    pp_cell_foreach (child, func, data);
}

static void
keep_first (PpCell *cell, gpointer data)
{
  PpCell **first = data;
  if (*first == NULL)
    *first = cell;
}

PpCell *
pp_cell_find_in_row (GtkWidget *part)
{
  PpCell *cell = NULL;
  for (; part != NULL && !GTK_IS_LIST_VIEW (part); part = gtk_widget_get_parent (part))
    if (cell == NULL && gtk_widget_get_ancestor (part, GTK_TYPE_LIST_VIEW) != NULL)
      pp_cell_foreach (part, keep_first, &cell);
  return cell;
}
