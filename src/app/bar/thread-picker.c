#include "app/bar/thread-picker.h"

#include "app/toolkit.h"

static const int summaries[]
    = { PP_THREAD_MEAN, PP_THREAD_TOTAL, PP_THREAD_MAX, PP_THREAD_MIN, PP_THREAD_STDDEV, PP_THREAD_MEAN_PRESENT };
#define N_SUMMARIES ((guint)G_N_ELEMENTS (summaries))

static int
get_thread_at (guint position)
{
  return position < N_SUMMARIES ? summaries[position] : (int)(position - N_SUMMARIES);
}

static guint
get_position (int thread)
{
  for (guint i = 0; i < N_SUMMARIES; i++)
    if (summaries[i] == thread)
      return i;
  return thread >= 0 ? N_SUMMARIES + thread : 0;
}

void
pp_session_step_thread (PpSession *session, int offset)
{
  g_autoptr (PpSelection) selection = pp_selection_copy (pp_session_get_selection (session));
  guint position = get_position (selection->thread) + offset;
  if (position >= N_SUMMARIES + pp_trial_get_n_threads (selection->trial))
    return;
  selection->thread = get_thread_at (position);
  pp_session_select (session, selection, NULL);
}

/* The list: labels, made as they are asked for. */

G_DECLARE_FINAL_TYPE (PpThreadList, pp_thread_list, PP, THREAD_LIST, GObject)

struct _PpThreadList
{
  GObject parent_instance;
  PpTrial *trial;
};

static GType
get_item_type (GListModel *model)
{
  return GTK_TYPE_STRING_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return N_SUMMARIES + pp_trial_get_n_threads (PP_THREAD_LIST (model)->trial);
}

static gpointer
get_item (GListModel *model, guint position)
{
  if (position >= get_n_items (model))
    return NULL;
  g_autofree char *label = pp_trial_dup_thread_label (PP_THREAD_LIST (model)->trial, get_thread_at (position));
  return gtk_string_object_new (label);
}

static void
init_list_model (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_TYPE_WITH_CODE (PpThreadList, pp_thread_list, G_TYPE_OBJECT,
                         G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, init_list_model))

static void
pp_thread_list_finalize (GObject *object)
{
  pp_trial_unref (PP_THREAD_LIST (object)->trial);
  G_OBJECT_CLASS (pp_thread_list_parent_class)->finalize (object);
}

static void
pp_thread_list_class_init (PpThreadListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = pp_thread_list_finalize;
}

static void
pp_thread_list_init (PpThreadList *self)
{
}

/* The picker */

typedef struct
{
  PpSession *session;
  gboolean other;
  GtkMenuButton *button;
  GtkWidget *entry, *list, *hint;
} Picker;

static void
picker_free (gpointer picker)
{
  g_object_unref (((Picker *)picker)->session);
  g_free (picker);
}

static int
get_thread (const Picker *picker, const PpSelection *selection)
{
  return picker->other ? selection->other_thread : selection->thread;
}

static void
pick (Picker *picker, int thread)
{
  g_autoptr (PpSelection) selection = pp_selection_copy (pp_session_get_selection (picker->session));
  gtk_menu_button_popdown (picker->button);
  if (thread >= (int)pp_trial_get_n_threads (selection->trial))
    return;
  *(picker->other ? &selection->other_thread : &selection->thread) = thread;
  pp_session_select (picker->session, selection, NULL);
}

static void
on_row_activated (Picker *picker, guint position)
{
  pick (picker, get_thread_at (position));
}

static void
point_out (Picker *picker, int thread)
{
  gtk_selection_model_select_item (gtk_list_view_get_model (GTK_LIST_VIEW (picker->list)), get_position (thread), TRUE);
  gtk_widget_activate_action (picker->list, "list.scroll-to-item", "u", get_position (thread));
}

/* PP_THREAD_NONE if the text names none; the hint then says why. */
static int
read_entry (Picker *picker)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (picker->entry));
  g_autoptr (GError) error = NULL;
  int thread = PP_THREAD_NONE;
  if (*text != '\0'
      && !pp_trial_parse_thread (pp_session_get_selection (picker->session)->trial, text, &thread, &error))
    gtk_label_set_text (GTK_LABEL (picker->hint), error->message);
  return error == NULL ? thread : PP_THREAD_NONE;
}

static void
on_typed (Picker *picker)
{
  int thread = read_entry (picker);
  gtk_widget_hide (picker->hint);
  if (thread != PP_THREAD_NONE)
    point_out (picker, thread);
}

static void
on_entered (Picker *picker)
{
  int thread = read_entry (picker);
  if (thread != PP_THREAD_NONE)
    pick (picker, thread);
  else
    gtk_widget_set_visible (picker->hint, *gtk_editable_get_text (GTK_EDITABLE (picker->entry)) != '\0');
}

static void
on_closed (Picker *picker)
{
  gtk_list_view_set_model (GTK_LIST_VIEW (picker->list), NULL);
}

static void
build_popover (Picker *picker)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (PP_RESOURCE ("thread-picker.ui"));
  GObject *popover = gtk_builder_get_object (builder, "popover");
  g_autoptr (GtkListItemFactory) factory = pp_string_factory_new (30);
  picker->entry = GTK_WIDGET (gtk_builder_get_object (builder, "entry"));
  picker->hint = GTK_WIDGET (gtk_builder_get_object (builder, "hint"));
  picker->list = GTK_WIDGET (gtk_builder_get_object (builder, "list"));
  gtk_list_view_set_factory (GTK_LIST_VIEW (picker->list), factory);
  g_signal_connect_swapped (picker->entry, "changed", G_CALLBACK (on_typed), picker);
  g_signal_connect_swapped (picker->entry, "activate", G_CALLBACK (on_entered), picker);
  g_signal_connect_swapped (picker->list, "activate", G_CALLBACK (on_row_activated), picker);
  g_signal_connect_swapped (popover, "closed", G_CALLBACK (on_closed), picker);
  gtk_menu_button_set_popover (picker->button, GTK_WIDGET (popover));
}

static void
prepare_popover (GtkMenuButton *button, gpointer data)
{
  Picker *picker = data;
  const PpSelection *selection = pp_session_get_selection (picker->session);
  if (picker->list == NULL)
    build_popover (picker);
  PpThreadList *threads = g_object_new (pp_thread_list_get_type (), NULL);
  threads->trial = pp_trial_ref (selection->trial);
  g_autoptr (GtkSingleSelection) model = gtk_single_selection_new (G_LIST_MODEL (threads));
  gtk_list_view_set_model (GTK_LIST_VIEW (picker->list), GTK_SELECTION_MODEL (model));
  gtk_editable_set_text (GTK_EDITABLE (picker->entry), "");
  point_out (picker, get_thread (picker, selection));
  gtk_widget_grab_focus (picker->entry);
}

static void
show_thread (GtkMenuButton *button)
{
  Picker *picker = g_object_get_data (G_OBJECT (button), "picker");
  const PpSelection *selection = pp_session_get_selection (picker->session);
  if (selection == NULL)
    return;
  int thread = get_thread (picker, selection);
  g_autofree char *name = thread != PP_THREAD_NONE ? pp_trial_dup_thread_label (selection->trial, thread) : NULL;
  g_autofree char *versus = name != NULL ? g_strdup_printf (_ ("vs. %s"), name) : g_strdup (_ ("Compare With…"));
  gtk_label_set_text (GTK_LABEL (gtk_menu_button_get_child (button)), picker->other ? versus : name);
}

GtkWidget *
pp_thread_picker_new (PpSession *session, gboolean other)
{
  GtkWidget *button = pp_drop_button_new (other ? _ ("Thread to Compare With") : _ ("Thread"));
  Picker *picker = g_new (Picker, 1);
  *picker = (Picker){ g_object_ref (session), other, GTK_MENU_BUTTON (button) };
  g_object_set_data_full (G_OBJECT (button), "picker", picker, picker_free);
  gtk_menu_button_set_create_popup_func (picker->button, prepare_popover, picker, NULL);
  g_signal_connect_object (session, "changed", G_CALLBACK (show_thread), button, G_CONNECT_SWAPPED);
  return button;
}
