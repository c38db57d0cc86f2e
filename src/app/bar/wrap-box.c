#include "app/bar/wrap-box.h"

#include "app/toolkit.h"

#define GAP 6

struct _PpWrapBox
{
  GtkWidget parent_instance;
};

G_DEFINE_TYPE (PpWrapBox, pp_wrap_box, GTK_TYPE_WIDGET)

static int
get_natural (GtkWidget *child, GtkOrientation orientation)
{
  int natural;
  gtk_widget_measure (child, orientation, -1, NULL, &natural, NULL, NULL);
  return natural;
}

static GtkWidget *
skip_hidden (GtkWidget *child)
{
  while (child != NULL && !gtk_widget_should_layout (child))
    child = gtk_widget_get_next_sibling (child);
  return child;
}

static GtkWidget *
get_next (GtkWidget *child)
{
  return skip_hidden (gtk_widget_get_next_sibling (child));
}

typedef struct
{
  GtkWidget *first, *end;
  int width, height;
} Row;

static Row
fill_row (GtkWidget *first, int room)
{
  Row row = { first, first, -GAP, 0 };
  for (; row.end != NULL; row.end = get_next (row.end))
    {
      int width = row.width + GAP + MIN (get_natural (row.end, GTK_ORIENTATION_HORIZONTAL), room);
      if (width > room && row.end != first)
        break;
      row.width = width;
      row.height = MAX (row.height, get_natural (row.end, GTK_ORIENTATION_VERTICAL));
    }
  return row;
}

static void
pp_wrap_box_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                     int *minimum_baseline, int *natural_baseline)
{
  GtkWidget *first = skip_hidden (gtk_widget_get_first_child (widget));
  *minimum = *natural = 0;
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    {
      for (GtkWidget *child = first; child != NULL; child = get_next (child))
        {
          int least;
          gtk_widget_measure (child, orientation, -1, &least, NULL, NULL, NULL);
          *minimum = MAX (*minimum, least);
        }
      *natural = MAX (*minimum, fill_row (first, G_MAXINT / 2).width);
      return;
    }
  while (first != NULL)
    {
      Row row = fill_row (first, for_size >= 0 ? for_size : G_MAXINT / 2);
      *minimum = *natural += row.height + (row.end != NULL ? GAP : 0);
      first = row.end;
    }
}

static void
pp_wrap_box_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  int y = 0;
  for (GtkWidget *child = skip_hidden (gtk_widget_get_first_child (widget)); child != NULL;)
    {
      Row row = fill_row (child, width);
      for (int x = 0, spare = width - row.width; child != row.end; child = get_next (child))
        {
          GtkAllocation place = { x, y, MIN (get_natural (child, GTK_ORIENTATION_HORIZONTAL), width), row.height };
          if (gtk_widget_get_hexpand (child))
            {
              place.width += spare;
              spare = 0;
            }
          gtk_widget_size_allocate (child, &place, -1);
          x += place.width + GAP;
        }
      y += row.height + GAP;
    }
}

static GtkSizeRequestMode
pp_wrap_box_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
pp_wrap_box_dispose (GObject *object)
{
  pp_widget_unparent_children (GTK_WIDGET (object));
  G_OBJECT_CLASS (pp_wrap_box_parent_class)->dispose (object);
}

static void
pp_wrap_box_class_init (PpWrapBoxClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->dispose = pp_wrap_box_dispose;
  widget_class->measure = pp_wrap_box_measure;
  widget_class->size_allocate = pp_wrap_box_size_allocate;
  widget_class->get_request_mode = pp_wrap_box_get_request_mode;
  gtk_widget_class_set_css_name (widget_class, "wrapbox");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_TOOLBAR);
}

static void
pp_wrap_box_init (PpWrapBox *self)
{
}

GtkWidget *
pp_wrap_box_new (void)
{
  return g_object_new (PP_TYPE_WRAP_BOX, NULL);
}

GtkWidget *
pp_wrap_box_append (GtkWidget *self, GtkWidget *child)
{
  gtk_widget_set_parent (child, self);
  return child;
}
