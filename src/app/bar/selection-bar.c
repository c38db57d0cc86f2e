#include "app/bar/selection-bar.h"

#include "app/bar/choices.h"
#include "app/bar/thread-picker.h"
#include "app/bar/wrap-box.h"
#include "app/toolkit.h"

struct _PpSelectionBar
{
  GtkBox parent_instance;
  PpSession *session;
  const PpView *view;
  GPtrArray *buttons; /* one for each of pp_choices */
  GtkWidget *thread, *other_thread, *percent, *scope, *scope_label, *hidden, *search;
};

G_DEFINE_TYPE (PpSelectionBar, pp_selection_bar, GTK_TYPE_BOX)

static gboolean
uses (PpSelectionBar *self, PpUses part)
{
  return self->view != NULL && (self->view->uses & part) != 0;
}

static void
show_choice (PpSelectionBar *self, guint index, const PpSelection *selection)
{
  const PpChoice *choice = &pp_choices[index];
  GtkMenuButton *button = self->buttons->pdata[index];
  g_autoptr (GArray) items = pp_choice_list (choice, selection);
  const char *label = _ (choice->title);
  for (guint i = 0; i < items->len; i++)
    if (g_array_index (items, PpChoiceItem, i).key == choice->get (selection))
      label = g_array_index (items, PpChoiceItem, i).label;
  gtk_label_set_text (GTK_LABEL (gtk_menu_button_get_child (button)), label);

  gboolean is_metric = g_str_equal (choice->name, "metric");
  gboolean is_idle = g_str_equal (choice->name, "unit") && !pp_selection_get_unit (selection).is_time;
  gtk_widget_set_visible (GTK_WIDGET (button), uses (self, choice->uses) && (items->len > 1 || is_metric));
  gtk_widget_set_sensitive (GTK_WIDGET (button), !is_idle);
}

static void
show_selection (PpSelectionBar *self)
{
  const PpSelection *selection = pp_session_get_selection (self->session);
  if (selection == NULL)
    return;
  for (guint i = 0; i < self->buttons->len; i++)
    show_choice (self, i, selection);
  gtk_widget_set_visible (self->thread, uses (self, PP_USES_THREAD));
  gtk_widget_set_visible (self->other_thread, self->view != NULL && g_str_equal (self->view->name, "threads"));
  gtk_widget_set_visible (self->percent, uses (self, PP_USES_PERCENT));
  gtk_widget_set_visible (self->scope, selection->scope != NULL);
  gtk_label_set_text (GTK_LABEL (self->scope_label), selection->scope != NULL ? selection->scope : "");
  gtk_widget_set_visible (self->hidden, selection->filter != NULL);

  const char *search = selection->search != NULL ? selection->search : "";
  gtk_widget_set_visible (self->search, uses (self, PP_USES_SEARCH));
  if (!g_str_equal (search, gtk_editable_get_text (GTK_EDITABLE (self->search))))
    {
      g_signal_handlers_block_matched (self->search, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self);
      gtk_editable_set_text (GTK_EDITABLE (self->search), search);
      g_signal_handlers_unblock_matched (self->search, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self);
    }
}

/* All the keystrokes of one search are one step in the history. */
static void
on_search_typed (PpSelectionBar *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->search));
  g_autoptr (PpSelection) selection = pp_selection_copy (pp_session_get_selection (self->session));
  gboolean goes_on = selection->search != NULL && *text != '\0';
  g_free (selection->search);
  selection->search = *text != '\0' ? g_strdup (text) : NULL;
  if (goes_on)
    pp_session_amend (self->session, selection);
  else
    pp_session_select (self->session, selection, NULL);
}

static void
find_next (GtkWidget *search)
{
  gtk_widget_activate_action (search, "win.find-next", NULL);
}

static void
clear_search (GtkEditable *search)
{
  gtk_editable_set_text (search, "");
}

static GtkWidget *
new_search (PpSelectionBar *self)
{
  GtkWidget *search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Search"), "hexpand", TRUE, "halign",
                                    GTK_ALIGN_END, "width-chars", 8, "max-width-chars", 20, NULL);
  pp_widget_set_accessible_name (search, _ ("Search"));
  g_signal_connect_swapped (search, "changed", G_CALLBACK (on_search_typed), self);
  g_signal_connect (search, "activate", G_CALLBACK (find_next), NULL);
  g_signal_connect (search, "next-match", G_CALLBACK (find_next), NULL);
  g_signal_connect (search, "stop-search", G_CALLBACK (clear_search), NULL);
  return search;
}

static void
prepare_menu (GtkMenuButton *button, gpointer data)
{
  PpSelectionBar *self = data;
  guint index = 0;
  g_ptr_array_find (self->buttons, button, &index);
  g_autoptr (GMenu) menu = g_menu_new ();
  pp_choice_fill_menu (&pp_choices[index], pp_session_get_selection (self->session), menu);
  if (pp_choices[index].uses == PP_USES_SORT)
    {
      g_autoptr (GMenu) section = g_menu_new ();
      g_menu_append (section, _ ("Descending Order"), "win.descending");
      g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
  g_object_set (gtk_menu_button_get_popover (button), "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
}

static GtkWidget *
new_chip (GtkWidget *label, const char *tooltip, const char *action)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append (GTK_BOX (box), label);
  gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name ("window-close-symbolic"));
  GtkWidget *chip = g_object_new (GTK_TYPE_BUTTON, "child", box, "tooltip-text", tooltip, "action-name", action,
                                  "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class (chip, "chip");
  return chip;
}

static GtkWidget *
new_arrows (void)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_box_append (GTK_BOX (box), pp_icon_button_new ("go-previous-symbolic", _ ("Back"), "win.back"));
  gtk_box_append (GTK_BOX (box), pp_icon_button_new ("go-next-symbolic", _ ("Forward"), "win.forward"));
  return box;
}

static void
fill (PpSelectionBar *self, GtkWidget *row)
{
  pp_wrap_box_append (row, new_arrows ());
  for (const PpChoice *choice = pp_choices; choice->name != NULL; choice++)
    {
      GtkWidget *button = pp_wrap_box_append (row, pp_drop_button_new (_ (choice->title)));
      gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), prepare_menu, self, NULL);
      g_ptr_array_add (self->buttons, button);
      if (choice->uses != PP_USES_VALUE)
        continue;
      self->thread = pp_wrap_box_append (row, pp_thread_picker_new (self->session, FALSE));
      self->other_thread = pp_wrap_box_append (row, pp_thread_picker_new (self->session, TRUE));
    }

  self->percent = pp_wrap_box_append (row, g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", "%", "action-name",
                                                         "win.percent", "tooltip-text", _ ("Show Values as Percent"),
                                                         "focus-on-click", FALSE, NULL));
  pp_widget_set_accessible_name (self->percent, _ ("Show Values as Percent"));
  self->scope_label = pp_short_label_new ("", 28);
  self->scope = pp_wrap_box_append (row, new_chip (self->scope_label, _ ("Show the Whole Run"), "win.whole-run"));
  self->hidden
      = pp_wrap_box_append (row, new_chip (gtk_label_new (_ ("Filtered")), _ ("Show All Functions"), "win.unhide"));
  self->search = pp_wrap_box_append (row, new_search (self));
}

void
pp_selection_bar_set_view (PpSelectionBar *self, const PpView *view)
{
  if (self->view == view)
    return;
  self->view = view;
  show_selection (self);
}

void
pp_selection_bar_focus_search (PpSelectionBar *self)
{
  gtk_widget_grab_focus (self->search);
  gtk_editable_select_region (GTK_EDITABLE (self->search), 0, -1);
}

static void
pp_selection_bar_finalize (GObject *object)
{
  PpSelectionBar *self = PP_SELECTION_BAR (object);
  g_ptr_array_unref (self->buttons);
  g_object_unref (self->session);
  G_OBJECT_CLASS (pp_selection_bar_parent_class)->finalize (object);
}

static void
pp_selection_bar_class_init (PpSelectionBarClass *class)
{
  G_OBJECT_CLASS (class)->finalize = pp_selection_bar_finalize;
}

static void
pp_selection_bar_init (PpSelectionBar *self)
{
  self->buttons = g_ptr_array_new ();
  gtk_widget_add_css_class (GTK_WIDGET (self), "selection-bar");
}

GtkWidget *
pp_selection_bar_new (PpSession *session)
{
  PpSelectionBar *self = g_object_new (PP_TYPE_SELECTION_BAR, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  GtkWidget *row = pp_wrap_box_new ();
  self->session = g_object_ref (session);
  gtk_box_append (GTK_BOX (self), row);
  fill (self, row);
  g_signal_connect_object (session, "changed", G_CALLBACK (show_selection), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
