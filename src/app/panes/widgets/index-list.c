#include "app/panes/widgets/index-list.h"

struct _PpIndexList
{
  GObject parent_instance;
  guint n_items;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return PP_INDEX_LIST (model)->n_items;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (PpIndexList, pp_index_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
pp_index_list_class_init (PpIndexListClass *class)
{
}

static void
pp_index_list_init (PpIndexList *self)
{
}

GtkSingleSelection *
pp_index_list_new_selection (guint n_items)
{
  g_autoptr (PpIndexList) self = g_object_new (PP_TYPE_INDEX_LIST, NULL);
  self->n_items = n_items;
  GtkSingleSelection *selection = g_object_new (GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, NULL);
  gtk_single_selection_set_model (selection, G_LIST_MODEL (self));
  return selection;
}

void
pp_index_list_splice (PpIndexList *self, guint position, guint n_removed, guint n_added)
{
  self->n_items = self->n_items - n_removed + n_added;
  g_list_model_items_changed (G_LIST_MODEL (self), position, n_removed, n_added);
}
