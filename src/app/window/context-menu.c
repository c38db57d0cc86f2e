#include "app/window/context-menu.h"

#include "app/menu.h"
#include "app/panes/panes.h"
#include "app/toolkit.h"
#include "model/calls/phases.h"

/* What a menu was opened on. The anchor owns it, through the actions. */
typedef struct
{
  PpSession *session;
  GtkWidget *anchor;
  guint function;
  int thread;
} Target;

static PpSelection *
dup_selection (const Target *target)
{
  return pp_selection_copy (pp_session_get_selection (target->session));
}

static void
show_function (GSimpleAction *action, GVariant *view, gpointer data)
{
  const Target *target = data;
  g_autoptr (PpSelection) selection = dup_selection (target);
  selection->function = target->function;
  /* Otherwise the graph may have pruned it. */
  if (g_str_equal (g_variant_get_string (view, NULL), "callgraph"))
    pp_selection_set_option (selection, "focus",
                             pp_trial_get_function (selection->trial, target->function)->routine->name);
  pp_session_select (target->session, selection, g_variant_get_string (view, NULL));
}

static void
show_thread (GSimpleAction *action, GVariant *view, gpointer data)
{
  const Target *target = data;
  g_autoptr (PpSelection) selection = dup_selection (target);
  selection->thread = target->thread;
  pp_session_select (target->session, selection, g_variant_get_string (view, NULL));
}

void
pp_session_compare_thread (PpSession *session, int thread)
{
  g_autoptr (PpSelection) selection = pp_selection_copy (pp_session_get_selection (session));
  if (selection->other_thread != PP_THREAD_NONE && selection->other_thread != thread)
    selection->thread = selection->other_thread;
  if (selection->thread == thread)
    selection->thread = thread == PP_THREAD_MEAN ? PP_THREAD_MAX : PP_THREAD_MEAN;
  selection->other_thread = thread;
  pp_session_select (session, selection, "threads");
}

static void
compare (GSimpleAction *action, GVariant *unused, gpointer data)
{
  const Target *target = data;
  pp_session_compare_thread (target->session, target->thread);
}

static void
enter_phase (GSimpleAction *action, GVariant *unused, gpointer data)
{
  const Target *target = data;
  g_autoptr (PpSelection) selection = dup_selection (target);
  g_autoptr (GError) error = NULL;
  if (pp_phase_enter (selection, pp_trial_get_function (selection->trial, target->function)->leaf, &error))
    pp_session_select (target->session, selection, "overview");
  else
    pp_session_notify (target->session, error->message);
}

static void
hide (GSimpleAction *action, GVariant *unused, gpointer data)
{
  const Target *target = data;
  g_autoptr (PpSelection) selection = dup_selection (target);
  g_autoptr (PpFilter) before = selection->filter;
  const char *name = pp_trial_get_function (selection->trial, target->function)->routine->name;
  selection->filter = pp_filter_new (before, FALSE, PP_MATCH_FUNCTION, name);
  pp_session_select (target->session, selection, NULL);
}

static void
copy_name (GSimpleAction *action, GVariant *unused, gpointer data)
{
  const Target *target = data;
  g_autofree char *name
      = pp_trial_dup_function_name (pp_session_get_selection (target->session)->trial, target->function);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (target->anchor), name);
}

static void
assign_color (GSimpleAction *action, GVariant *unused, gpointer data)
{
  const Target *target = data;
  pp_color_dialog_show (target->session, target->anchor, target->function);
}

static void
reset_color (GSimpleAction *action, GVariant *unused, gpointer data)
{
  const Target *target = data;
  pp_color_reset (target->session, target->function);
}

static void
rename_function (GSimpleAction *action, GVariant *unused, gpointer data)
{
  const Target *target = data;
  pp_rename_dialog_show (target->session, target->anchor, target->function);
}

static const GActionEntry entries[] = {
  { "function", show_function, "s" },
  { "thread", show_thread, "s" },
  { "compare", compare },
  { "enter-phase", enter_phase },
  { "hide", hide },
  { "copy-name", copy_name },
  { "assign-color", assign_color },
  { "reset-color", reset_color },
  { "rename", rename_function },
};

static void
install_actions (const Target *wanted, gboolean is_phase)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  Target *target = g_memdup2 (wanted, sizeof *wanted);
  g_object_set_data_full (G_OBJECT (actions), "target", target, g_free);
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), target);
  if (!is_phase)
    g_action_map_remove_action (G_ACTION_MAP (actions), "enter-phase");
  gtk_widget_insert_action_group (target->anchor, "mark", G_ACTION_GROUP (actions));
}

static GMenuModel *
dup_menu (const char *id)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (PP_RESOURCE ("context-menus.ui"));
  return G_MENU_MODEL (g_object_ref (gtk_builder_get_object (builder, id)));
}

static void
append_part (GMenu *menu, const char *id)
{
  g_autoptr (GMenuModel) part = dup_menu (id);
  for (int i = 0; i < g_menu_model_get_n_items (part); i++)
    {
      g_autoptr (GMenuItem) item = g_menu_item_new_from_model (part, i);
      g_menu_append_item (menu, item);
    }
}

void
pp_context_menu_pop_up (PpSession *session, guint function, int thread, GtkWidget *anchor, double x, double y)
{
  const PpTrial *trial = pp_session_get_selection (session)->trial;
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GArray) phases = pp_phases_list (trial);
  if (function >= pp_trial_get_n_functions (trial))
    function = PP_NONE;
  if (thread >= (int)pp_trial_get_n_threads (trial))
    thread = PP_THREAD_NONE;
  install_actions (&(Target){ session, anchor, function, thread },
                   function != PP_NONE && pp_trial_get_function (trial, function)->routine->kind == PP_KIND_PHASE);

  if (function != PP_NONE)
    append_part (menu, "function");
  if (function != PP_NONE && phases->len > 0)
    append_part (menu, "phases");
  if (function != PP_NONE && thread != PP_THREAD_NONE)
    {
      g_autofree char *label = pp_trial_dup_thread_label (trial, thread);
      g_autoptr (GMenuModel) submenu = dup_menu ("thread");
      g_menu_append_submenu (menu, label, submenu);
    }
  else if (function == PP_NONE)
    append_part (menu, thread != PP_THREAD_NONE ? "thread" : "chart");
  pp_menu_pop_up (G_MENU_MODEL (menu), anchor, x, y);
}

void
pp_context_menu_pop_up_named (const char *id, GtkWidget *anchor, double x, double y)
{
  g_autoptr (GMenuModel) menu = dup_menu (id);
  pp_menu_pop_up (menu, anchor, x, y);
}
