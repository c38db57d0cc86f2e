/* The actions that choose what the window shows: steps of the selection, tabs and panels. */
#include "app/window/window-private.h"

#include "app/bar/option-bar.h"
#include "app/bar/thread-picker.h"
#include "app/panes/panes.h"

/* The selection */

static void
show_view (PpWindow *self, GVariant *name)
{
  pp_session_show_view (self->session, g_variant_get_string (name, NULL));
}

/* With no function selected, that view lists the phases themselves. */
static void
show_phases (PpWindow *self)
{
  g_autoptr (PpSelection) selection = pp_selection_copy (pp_session_get_selection (self->session));
  selection->function = PP_NONE;
  pp_session_select (self->session, selection, "phases");
}

static void
go_back (PpWindow *self)
{
  pp_session_go (self->session, -1);
}

static void
go_forward (PpWindow *self)
{
  pp_session_go (self->session, 1);
}

static void
go_to_previous_thread (PpWindow *self)
{
  pp_session_step_thread (self->session, -1);
}

static void
go_to_next_thread (PpWindow *self)
{
  pp_session_step_thread (self->session, 1);
}

static void
show_whole_run (PpWindow *self)
{
  g_autoptr (PpSelection) selection = pp_selection_copy (pp_session_get_selection (self->session));
  pp_selection_set_scope (selection, NULL, NULL);
  pp_selection_forget_scope_options (selection);
  pp_session_select (self->session, selection, NULL);
}

static void
unhide (PpWindow *self)
{
  g_autoptr (PpSelection) selection = pp_selection_copy (pp_session_get_selection (self->session));
  g_clear_pointer (&selection->filter, pp_filter_unref);
  pp_session_select (self->session, selection, NULL);
}

/* Tabs */

static void
go_to_previous_tab (PpWindow *self)
{
  pp_tabs_step (self->tabs, -1);
}

static void
go_to_next_tab (PpWindow *self)
{
  pp_tabs_step (self->tabs, 1);
}

static void
pin (PpWindow *self, GVariant *state)
{
  pp_tabs_set_pinned (self->tabs, g_variant_get_boolean (state));
}

static void
detach (PpWindow *self)
{
  gtk_window_present (GTK_WINDOW (pp_window_new_beside (self)));
  pp_tabs_close (self->tabs);
}

static void
close_tab (PpWindow *self)
{
  pp_tabs_close (self->tabs);
}

static void
close_other_tabs (PpWindow *self)
{
  pp_tabs_close_others (self->tabs);
}

/* Panels */

static void
show_sidebar (PpWindow *self, GVariant *state)
{
  gtk_widget_set_visible (GTK_WIDGET (self->sidebar), g_variant_get_boolean (state));
}

static void
show_inspector (PpWindow *self, GVariant *state)
{
  if (self->inspector == NULL && g_variant_get_boolean (state))
    {
      self->inspector = pp_inspector_new (self->session);
      gtk_widget_add_css_class (self->inspector, "side-panel");
      gtk_paned_set_end_child (self->right, self->inspector);
    }
  if (self->inspector != NULL)
    gtk_widget_set_visible (self->inspector, g_variant_get_boolean (state));
}

static void
show_derived_panel (PpWindow *self, GVariant *state)
{
  gboolean wanted = g_variant_get_boolean (state);
  if (self->derived_panel == NULL && wanted)
    {
      self->derived_panel = pp_derived_panel_new (self->session);
      gtk_widget_add_css_class (self->derived_panel, "bottom-panel");
      gtk_box_append (self->work, self->derived_panel);
    }
  if (self->derived_panel != NULL)
    gtk_widget_set_visible (self->derived_panel, wanted);
  if (wanted && gtk_widget_get_mapped (self->derived_panel))
    gtk_widget_grab_focus (self->derived_panel);
}

const PpAction pp_view_actions[] = {
  { "view", PP_NEEDS_TRIAL, .run = G_CALLBACK (show_view), "s" },
  { "phase-legend", PP_NEEDS_TRIAL, .run = G_CALLBACK (show_phases) },
  { "back", PP_NEEDS_PAST, .run = G_CALLBACK (go_back) },
  { "forward", PP_NEEDS_FUTURE, .run = G_CALLBACK (go_forward) },
  { "previous-thread", PP_NEEDS_TRIAL, .run = G_CALLBACK (go_to_previous_thread) },
  { "next-thread", PP_NEEDS_TRIAL, .run = G_CALLBACK (go_to_next_thread) },
  { "whole-run", PP_NEEDS_TRIAL, .run = G_CALLBACK (show_whole_run) },
  { "unhide", PP_NEEDS_TRIAL, .run = G_CALLBACK (unhide) },
  { "previous-tab", PP_NEEDS_OTHER_TABS, .run = G_CALLBACK (go_to_previous_tab) },
  { "next-tab", PP_NEEDS_OTHER_TABS, .run = G_CALLBACK (go_to_next_tab) },
  { "pin", PP_NEEDS_TRIAL, .run = G_CALLBACK (pin), .is_toggle = TRUE },
  { "detach", PP_NEEDS_TRIAL, .run = G_CALLBACK (detach) },
  { "close-tab", PP_NEEDS_OTHER_TABS, .run = G_CALLBACK (close_tab) },
  { "close-other-tabs", PP_NEEDS_OTHER_TABS, .run = G_CALLBACK (close_other_tabs) },
  { "sidebar", PP_NEEDS_NOTHING, .run = G_CALLBACK (show_sidebar), .is_toggle = TRUE },
  { "inspector", PP_NEEDS_NOTHING, .run = G_CALLBACK (show_inspector), .is_toggle = TRUE },
  { "derived-panel", PP_NEEDS_NOTHING, .run = G_CALLBACK (show_derived_panel), .is_toggle = TRUE },
  { NULL },
};
