#include "app/panes/legend/function-picker.h"

#include "app/description.h"
#include "app/panes/legend/name-list.h"
#include "app/panes/widgets/names.h"
#include "app/toolkit.h"
#include "model/text.h"

struct _PpFunctionPicker
{
  PpPane parent_instance;
  GtkMenuButton *button;
  GtkLabel *label;
  char *name, *none_label;
};

G_DEFINE_FINAL_TYPE (PpFunctionPicker, pp_function_picker, PP_TYPE_PANE)

static void
show_name (PpFunctionPicker *self)
{
  const PpSelection *selection = pp_pane_get_selection (self);
  guint function = selection != NULL ? pp_trial_find_function (selection->trial, self->name) : PP_NONE;
  const char *none = self->none_label != NULL ? self->none_label : _ ("Choose a Function");
  g_autofree char *text = pp_text_dup_printable (
      function != PP_NONE ? pp_trial_get_function (selection->trial, function)->routine->short_name : none);
  gtk_label_set_text (self->label, text);
  g_autofree char *tooltip = function != PP_NONE ? pp_trial_dup_function_tooltip (selection->trial, function) : NULL;
  pp_widget_set_description (GTK_WIDGET (self->label), tooltip);
}

static void
pick (PpFunctionPicker *self, const char *name)
{
  /* A handler may replace the controls that this is one of. */
  g_autoptr (GObject) held = g_object_ref (G_OBJECT (self));
  gtk_menu_button_popdown (self->button);
  pp_function_picker_set_name (self, name);
  g_signal_emit_by_name (held, "picked", name);
}

static void
on_activated (PpFunctionPicker *self, guint function)
{
  g_autofree char *name = pp_trial_dup_function_name (pp_pane_get_selection (self)->trial, function);
  pick (self, name);
}

static void
on_none_clicked (PpFunctionPicker *self)
{
  pick (self, "");
}

static void
make_popover (GtkMenuButton *button, gpointer data)
{
  PpFunctionPicker *self = data;
  if (gtk_menu_button_get_popover (button) != NULL)
    return;

  PpNameList *list = pp_name_list_new (pp_pane_get_session (self), PP_NAMES_FUNCTIONS, PP_LIST_COMPACT);
  gtk_widget_set_size_request (GTK_WIDGET (list), 460, 380);
  g_signal_connect_swapped (list, "activated", G_CALLBACK (on_activated), self);
  if (self->none_label != NULL)
    {
      GtkWidget *none = gtk_button_new_with_label (self->none_label);
      g_signal_connect_swapped (none, "clicked", G_CALLBACK (on_none_clicked), self);
      pp_name_list_add_tool (list, none);
    }
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class (popover, "picker");
  gtk_popover_set_child (GTK_POPOVER (popover), GTK_WIDGET (list));
  gtk_menu_button_set_popover (button, popover);
}

static void
follow (PpPane *pane, const PpSelection *selection, const PpSelection *before)
{
  show_name (PP_FUNCTION_PICKER (pane));
}

static void
finalize (GObject *object)
{
  g_free (PP_FUNCTION_PICKER (object)->name);
  g_free (PP_FUNCTION_PICKER (object)->none_label);
  G_OBJECT_CLASS (pp_function_picker_parent_class)->finalize (object);
}

static void
pp_function_picker_class_init (PpFunctionPickerClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  PP_PANE_CLASS (class)->follow = follow;
  g_signal_new ("picked", PP_TYPE_FUNCTION_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
pp_function_picker_init (PpFunctionPicker *self)
{
  self->label = GTK_LABEL (pp_short_label_new ("", 24));
  self->button = GTK_MENU_BUTTON (gtk_menu_button_new ());
  gtk_menu_button_set_child (self->button, GTK_WIDGET (self->label));
  gtk_menu_button_set_always_show_arrow (self->button, TRUE);
  gtk_menu_button_set_create_popup_func (self->button, make_popover, self, NULL);
  gtk_widget_set_parent (GTK_WIDGET (self->button), GTK_WIDGET (self));
}

GtkWidget *
pp_function_picker_new (PpSession *session, const char *none_label)
{
  PpFunctionPicker *self = pp_pane_new (PP_TYPE_FUNCTION_PICKER, session);
  self->none_label = g_strdup (none_label);
  pp_function_picker_set_name (self, "");
  return GTK_WIDGET (self);
}

void
pp_function_picker_set_name (PpFunctionPicker *self, const char *name)
{
  g_autofree char *old = g_steal_pointer (&self->name);
  self->name = g_strdup (name);
  show_name (self);
}
