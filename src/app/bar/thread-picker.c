#include "app/bar/thread-picker.h"

#include "app/panes/widgets/index-list.h"
#include "app/panes/widgets/lists.h"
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
  pp_list_scroll_to (picker->list, get_position (thread));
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
    pp_label_set_message (GTK_LABEL (picker->hint), error->message);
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
  pp_list_set_model (picker->list, NULL);
}

static void
set_up_row (Picker *picker, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, NULL));
}

static void
bind_row (Picker *picker, GtkListItem *item)
{
  g_autofree char *label = pp_trial_dup_thread_label (pp_session_get_selection (picker->session)->trial,
                                                      get_thread_at (gtk_list_item_get_position (item)));
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)), label);
}

static void
build_popover (Picker *picker)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (PP_RESOURCE ("thread-picker.ui"));
  GObject *popover = gtk_builder_get_object (builder, "popover");
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  picker->entry = GTK_WIDGET (gtk_builder_get_object (builder, "entry"));
  picker->hint = GTK_WIDGET (gtk_builder_get_object (builder, "hint"));
  picker->list = GTK_WIDGET (gtk_builder_get_object (builder, "list"));
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (set_up_row), picker);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_row), picker);
  gtk_list_view_set_factory (GTK_LIST_VIEW (picker->list), factory);
  pp_list_put_under_entry (picker->list, picker->entry);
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
  g_autoptr (GtkSingleSelection) model
      = pp_index_list_new_selection (N_SUMMARIES + pp_trial_get_n_threads (selection->trial));
  pp_list_set_model (picker->list, model);
  gtk_editable_set_text (GTK_EDITABLE (picker->entry), "");
  point_out (picker, get_thread (picker, selection));
  gtk_widget_grab_focus (picker->entry);
}

static void
show_thread (GtkMenuButton *button)
{
  Picker *picker = g_object_get_data (G_OBJECT (button), "picker");
  const PpSelection *selection = pp_session_get_selection (picker->session);
  /* Its rows may be those of another trial by now. */
  gtk_menu_button_popdown (button);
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
