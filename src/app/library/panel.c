#include "app/library/panel-private.h"

#include "app/description.h"
#include "app/menu.h"
#include "app/panes/widgets/index-list.h"
#include "app/panes/widgets/lists.h"
#include "app/toolkit.h"
#include "model/text.h"
#include "views/tooltip.h"

#define INDENT 12

G_DEFINE_TYPE (PpLibraryPanel, pp_library_panel, GTK_TYPE_BOX)

/* Rows */

static const PpLibraryRow *
get_row (PpLibraryPanel *self, guint position)
{
  return &g_array_index (self->rows, PpLibraryRow, position);
}

static void
make_rows (PpLibraryPanel *self)
{
  g_clear_pointer (&self->rows, g_array_unref);
  self->rows = pp_library_rows_new (self->trials, self->filtered ? NULL : self->unfolded);
}

/* What a search finds stays in sight. */
static void
set_unfolded (PpLibraryPanel *self, guint position, gboolean unfolded)
{
  PpLibraryRow row = *get_row (self, position);
  if (row.level == PP_LEVEL_TRIAL || row.unfolded == unfolded || self->filtered)
    return;
  g_autofree char *key = pp_library_dup_key (self->trials->pdata[row.first], row.level);
  if (unfolded)
    g_hash_table_add (self->unfolded, g_steal_pointer (&key));
  else
    g_hash_table_remove (self->unfolded, key);

  guint before = self->rows->len;
  make_rows (self);
  guint n_common = MIN (before, self->rows->len);
  GListModel *model = gtk_single_selection_get_model (GTK_SINGLE_SELECTION (gtk_list_view_get_model (self->list)));
  pp_index_list_splice (PP_INDEX_LIST (model), position, 1 + before - n_common, 1 + self->rows->len - n_common);
}

static void
choose (PpLibraryPanel *self, guint position)
{
  const PpLibraryRow *row = get_row (self, position);
  g_ptr_array_unref (self->chosen);
  g_ptr_array_unref (self->chosen_from);
  self->chosen = g_ptr_array_new ();
  self->chosen_from = g_ptr_array_ref (self->trials);
  self->chosen_level = row->level;
  for (guint i = 0; i < row->n; i++)
    g_ptr_array_add (self->chosen, self->trials->pdata[row->first + i]);
}

static void
on_activate (PpLibraryPanel *self, guint position)
{
  gboolean is_application = get_row (self, position)->level == PP_LEVEL_APPLICATION;
  choose (self, position);
  set_unfolded (self, position, !is_application || !get_row (self, position)->unfolded);
  if (!is_application)
    pp_library_panel_open (self);
}

/* Their widgets */

static guint
get_position (GtkWidget *line)
{
  return gtk_list_item_get_position (g_object_get_data (G_OBJECT (line), "item"));
}

static void
pop_up_menu (PpLibraryPanel *self, GtkWidget *line, double x, double y)
{
  choose (self, get_position (line));
  gtk_widget_translate_coordinates (line, GTK_WIDGET (self), x, y, &x, &y);
  pp_menu_pop_up (self->chosen_level == PP_LEVEL_TRIAL ? self->trial_menu : self->group_menu, GTK_WIDGET (self), x, y);
}

static void
on_line_pressed (PpLibraryPanel *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  GtkWidget *line = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture));
  guint position = get_position (line);
  gboolean on_arrow = gtk_widget_pick (line, x, y, GTK_PICK_DEFAULT) == gtk_widget_get_first_child (line);
  gboolean for_menu = gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_SECONDARY;
  if (!for_menu && !on_arrow)
    return;
  gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  if (for_menu)
    pop_up_menu (self, line, x, y);
  else
    set_unfolded (self, position, !get_row (self, position)->unfolded);
}

static gboolean
on_key_pressed (PpLibraryPanel *self, guint key, guint code, GdkModifierType modifiers)
{
  GtkWidget *focus = gtk_widget_get_focus_child (GTK_WIDGET (self->list));
  GtkWidget *line = focus != NULL ? gtk_widget_get_first_child (focus) : NULL;
  if (line == NULL || modifiers & GDK_ALT_MASK)
    return FALSE;
  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    set_unfolded (self, get_position (line), key == GDK_KEY_Right);
  else if (pp_key_asks_for_menu (key, modifiers))
    pop_up_menu (self, line, INDENT, gtk_widget_get_height (line));
  else
    return FALSE;
  return TRUE;
}

static void
set_up_line (PpLibraryPanel *self, GtkListItem *item)
{
  GtkBox *line = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));
  GtkWidget *name = pp_short_label_new ("", 1), *detail = gtk_label_new (NULL);
  gtk_widget_set_hexpand (name, TRUE);
  gtk_widget_add_css_class (detail, "dim-label");
  gtk_box_append (line, gtk_image_new ());
  gtk_box_append (line, name);
  gtk_box_append (line, detail);

  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, NULL);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_line_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (line), click);
  g_object_set_data (G_OBJECT (line), "item", item);
  gtk_list_item_set_child (item, GTK_WIDGET (line));
}

static char *
dup_tooltip (const PpStored *stored)
{
  g_autofree char *name = pp_tooltip_dup_line (stored->names[PP_LEVEL_TRIAL]);
  g_autofree char *threads = pp_format_number (stored->threads), *address = pp_library_dup_address (stored->id);
  return g_strdup_printf (_ ("%s\nThreads: %s\nUploaded: %.10s\nAddress: %s"), name, threads, stored->uploaded,
                          address);
}

static void
bind_line (PpLibraryPanel *self, GtkListItem *item)
{
  const PpLibraryRow *row = get_row (self, gtk_list_item_get_position (item));
  const PpStored *stored = self->trials->pdata[row->first];
  gboolean is_trial = row->level == PP_LEVEL_TRIAL;
  GtkWidget *line = gtk_list_item_get_child (item), *arrow = gtk_widget_get_first_child (line);
  g_autofree char *name = pp_text_dup_printable (stored->names[row->level]);
  g_autofree char *tooltip = is_trial ? dup_tooltip (stored) : pp_tooltip_dup_line (stored->names[row->level]);
  g_autofree char *detail
      = is_trial ? pp_unit_format (&pp_unit_time, stored->time, PP_TIME_AUTO) : pp_format_number (row->n);
  gtk_widget_set_margin_start (line, (int)(INDENT * row->level) + (is_trial ? INDENT : 0));
  pp_widget_set_description (line, tooltip);
  g_object_set (arrow, "visible", !is_trial, "icon-name", row->unfolded ? "pan-down-symbolic" : "pan-end-symbolic",
                NULL);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (arrow)), name);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (line)), detail);
}

/* Listing */

static gpointer
list_trials (gpointer search, GCancellable *cancellable, GError **error)
{
  return pp_library_list (search, error);
}

static void
show_trials (gpointer owner, gpointer search, gpointer result, const GError *error)
{
  PpLibraryPanel *self = owner;
  g_autoptr (GPtrArray) trials = result != NULL ? result : g_ptr_array_new ();
  gboolean filtered = *(char *)search != '\0';
  gtk_widget_set_visible (GTK_WIDGET (self), trials->len > 0 || filtered || error != NULL);
  pp_label_set_message (
      self->message, error != NULL ? error->message
                                   : _ ("No trial matches. Search for parts of names or metadata, or for KEY=VALUE."));
  gtk_widget_set_visible (GTK_WIDGET (self->message), trials->len == 0);
  if (filtered == self->filtered && pp_library_listings_equal (trials, self->trials))
    return;

  pp_list_set_model (GTK_WIDGET (self->list), NULL);
  g_ptr_array_unref (self->trials);
  self->trials = g_steal_pointer (&trials);
  self->filtered = filtered;
  make_rows (self);
  g_autoptr (GtkSingleSelection) model = pp_index_list_new_selection (self->rows->len);
  pp_list_set_model (GTK_WIDGET (self->list), model);
}

void
pp_library_panel_refresh (PpLibraryPanel *self)
{
  if (HAVE_SQLITE && self->session != NULL)
    pp_job_start (self->lister, g_strdup (gtk_editable_get_text (self->search)));
}

/* The widget */

static void
on_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PpLibraryPanel *self = PP_LIBRARY_PANEL (widget);
  if (g_str_equal (action, "library.rename"))
    pp_library_panel_rename (self);
  else if (g_str_equal (action, "library.export"))
    pp_library_panel_export (self);
  else
    pp_library_panel_delete (self);
}

static void
pp_library_panel_dispose (GObject *object)
{
  PpLibraryPanel *self = PP_LIBRARY_PANEL (object);
  g_clear_object (&self->session);
  g_clear_pointer (&self->lister, pp_job_free);
  g_clear_pointer (&self->loader, pp_job_free);
  G_OBJECT_CLASS (pp_library_panel_parent_class)->dispose (object);
}

static void
pp_library_panel_finalize (GObject *object)
{
  PpLibraryPanel *self = PP_LIBRARY_PANEL (object);
  g_ptr_array_unref (self->trials);
  g_ptr_array_unref (self->chosen);
  g_ptr_array_unref (self->chosen_from);
  g_clear_pointer (&self->rows, g_array_unref);
  g_hash_table_unref (self->unfolded);
  g_hash_table_unref (self->open);
  G_OBJECT_CLASS (pp_library_panel_parent_class)->finalize (object);
}

static void
pp_library_panel_class_init (PpLibraryPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->dispose = pp_library_panel_dispose;
  G_OBJECT_CLASS (class)->finalize = pp_library_panel_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, PP_RESOURCE ("library/panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, PpLibraryPanel, search);
  gtk_widget_class_bind_template_child (widget_class, PpLibraryPanel, message);
  gtk_widget_class_bind_template_child (widget_class, PpLibraryPanel, busy);
  gtk_widget_class_bind_template_child (widget_class, PpLibraryPanel, list);
  gtk_widget_class_bind_template_child (widget_class, PpLibraryPanel, trial_menu);
  gtk_widget_class_bind_template_child (widget_class, PpLibraryPanel, group_menu);
  gtk_widget_class_bind_template_callback (widget_class, pp_library_panel_refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, set_up_line);
  gtk_widget_class_bind_template_callback (widget_class, bind_line);
  gtk_widget_class_install_action (widget_class, "library.rename", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "library.export", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "library.delete", NULL, on_action);
}

static void
pp_library_panel_init (PpLibraryPanel *self)
{
  static const PpJobClass lister = { list_trials, show_trials, g_free, (GDestroyNotify)g_ptr_array_unref };
  self->lister = pp_job_new (&lister, self);
  self->loader = pp_job_new (&pp_library_loader_class, self);
  self->trials = g_ptr_array_new ();
  self->chosen = g_ptr_array_new ();
  self->chosen_from = g_ptr_array_new ();
  self->unfolded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->open = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
  pp_list_put_under_entry (GTK_WIDGET (self->list), GTK_WIDGET (self->search));
}

PpLibraryPanel *
pp_library_panel_new (PpSession *session)
{
  PpLibraryPanel *self = g_object_new (PP_TYPE_LIBRARY_PANEL, NULL);
  self->session = g_object_ref (session);
  g_signal_connect_object (session, "trial-swapped", G_CALLBACK (pp_library_panel_on_trial_swapped), self,
                           G_CONNECT_SWAPPED);
  pp_library_panel_refresh (self);
  return self;
}
