#include "app/bar/choices.h"

#include "app/menu.h"

static void
add_item (GArray *items, int key, const char *label)
{
  g_array_append_vals (items, &(PpChoiceItem){ key, label }, 1);
}

#define DEFINE_ACCESSORS(name, field)                                                                                  \
  static int get_##name (const PpSelection *selection) { return (int)selection->field; }                               \
  static void set_##name (PpSelection *selection, int key) { selection->field = key; }

DEFINE_ACCESSORS (metric, measure.metric)
DEFINE_ACCESSORS (value, measure.value)
DEFINE_ACCESSORS (unit, time_unit)
DEFINE_ACCESSORS (sort, sort)
DEFINE_ACCESSORS (percent, percent)

static void
list_metrics (const PpSelection *selection, GArray *items)
{
  for (guint i = 0; i < pp_trial_get_n_metrics (selection->trial); i++)
    add_item (items, (int)i, pp_trial_get_metric (selection->trial, i)->name);
}

static void
list_values (const PpSelection *selection, GArray *items)
{
  for (int i = 0; i < PP_N_VALUES; i++)
    add_item (items, i, pp_value_get_label (i));
}

static void
list_layers (const PpSelection *selection, GArray *items)
{
  PpLayer present = pp_trial_get_layers (selection->trial);
  if ((present & PP_LAYER_TIMERS) && (present & PP_LAYER_KERNEL))
    add_item (items, PP_LAYER_TIMERS | PP_LAYER_KERNEL, _ ("Timers and Kernel"));
  if (present & PP_LAYER_TIMERS)
    add_item (items, PP_LAYER_TIMERS, _ ("Timers"));
  if (present & PP_LAYER_KERNEL)
    add_item (items, PP_LAYER_KERNEL, _ ("Kernel"));
  if (present & PP_LAYER_SAMPLES)
    add_item (items, PP_LAYER_SAMPLES, _ ("Samples"));
  if (present & PP_LAYER_PATHS)
    add_item (items, PP_LAYER_PATHS, _ ("Call Paths"));
  if (present & (PP_LAYER_SAMPLES | PP_LAYER_PATHS | PP_LAYER_OTHER) && present & (present - 1))
    add_item (items, (int)present, _ ("All Rows"));
}

static int
get_layer (const PpSelection *selection)
{
  return (int)(selection->layers & pp_trial_get_layers (selection->trial));
}

static void
set_layer (PpSelection *selection, int key)
{
  selection->layers = key;
}

static void
list_units (const PpSelection *selection, GArray *items)
{
  add_item (items, PP_TIME_AUTO, _ ("Automatic Units"));
  add_item (items, PP_TIME_MICROSECONDS, _ ("Microseconds"));
  add_item (items, PP_TIME_MILLISECONDS, _ ("Milliseconds"));
  add_item (items, PP_TIME_SECONDS, _ ("Seconds"));
  add_item (items, PP_TIME_CLOCK, _ ("hr:min:sec"));
}

static void
list_sorts (const PpSelection *selection, GArray *items)
{
  add_item (items, PP_SORT_VALUE, _ ("By Value"));
  add_item (items, PP_SORT_NAME, _ ("By Name or N,C,T"));
  add_item (items, PP_SORT_IMBALANCE, _ ("By Imbalance"));
}

static int
get_descending (const PpSelection *selection)
{
  return !selection->reverse;
}

static void
set_descending (PpSelection *selection, int key)
{
  selection->reverse = !key;
}

const PpChoice pp_choices[] = {
  { "metric", N_ ("Metric"), N_ ("Select _Metric"), PP_USES_METRIC, list_metrics, get_metric, set_metric },
  { "value", N_ ("Value"), N_ ("Select _Value"), PP_USES_VALUE, list_values, get_value, set_value },
  { "layer", N_ ("Rows"), N_ ("Select _Rows"), PP_USES_LAYER, list_layers, get_layer, set_layer },
  { "unit", N_ ("Units"), N_ ("Select _Units"), PP_USES_METRIC, list_units, get_unit, set_unit },
  { "sort", N_ ("Sort Order"), N_ ("_Sort"), PP_USES_SORT, list_sorts, get_sort, set_sort },
  { NULL },
};

static const PpChoice toggles[] = {
  { "percent", .get = get_percent, .set = set_percent },
  { "descending", .get = get_descending, .set = set_descending },
};

GArray *
pp_choice_list (const PpChoice *self, const PpSelection *selection)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (PpChoiceItem));
  self->list (selection, items);
  return items;
}

void
pp_choice_fill_menu (const PpChoice *self, const PpSelection *selection, GMenu *menu)
{
  g_autoptr (GArray) items = pp_choice_list (self, selection);
  g_autofree char *action = g_strconcat ("win.", self->name, NULL);
  for (guint i = 0; i < items->len; i++)
    {
      const PpChoiceItem *item = &g_array_index (items, PpChoiceItem, i);
      pp_menu_append_text (menu, item->label, action, g_variant_new_int32 (item->key));
    }
}

/* The actions */

static const PpChoice *
get_choice (gpointer object)
{
  return g_object_get_data (object, "choice");
}

static void
on_change_state (GSimpleAction *action, GVariant *state, PpSession *session)
{
  const PpChoice *choice = get_choice (action);
  g_autoptr (PpSelection) selection = pp_selection_copy (pp_session_get_selection (session));

  choice->set (selection, choice->list != NULL ? g_variant_get_int32 (state) : g_variant_get_boolean (state));
  pp_session_select (session, selection, NULL);
}

static GVariant *
new_state (const PpChoice *choice, int key)
{
  return choice->list != NULL ? g_variant_new_int32 (key) : g_variant_new_boolean (key);
}

static void
update_action (PpSession *session, GSimpleAction *action)
{
  const PpSelection *selection = pp_session_get_selection (session);
  g_simple_action_set_enabled (action, selection != NULL);
  if (selection != NULL)
    g_simple_action_set_state (action, new_state (get_choice (action), get_choice (action)->get (selection)));
}

static void
add_action (const PpChoice *choice, PpSession *session, GActionMap *actions)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new_stateful (
      choice->name, choice->list != NULL ? G_VARIANT_TYPE_INT32 : NULL, new_state (choice, 0));
  g_object_set_data (G_OBJECT (action), "choice", (gpointer)choice);
  g_signal_connect_object (action, "change-state", G_CALLBACK (on_change_state), session, 0);
  g_signal_connect_object (session, "changed", G_CALLBACK (update_action), action, 0);
  update_action (session, action);
  g_action_map_add_action (actions, G_ACTION (action));
}

/* Each change of a menu rebuilds its widgets, so it is refilled only when its labels are others. */
static void
update_menu (PpSession *session, GMenu *menu)
{
  const PpSelection *selection = pp_session_get_selection (session);
  if (selection == NULL)
    return;
  g_autoptr (GArray) items = pp_choice_list (get_choice (menu), selection);
  g_autoptr (GString) labels = g_string_new (NULL);
  for (guint i = 0; i < items->len; i++)
    g_string_append_printf (labels, "%d %s\n", g_array_index (items, PpChoiceItem, i).key,
                            g_array_index (items, PpChoiceItem, i).label);
  if (g_strcmp0 (labels->str, g_object_get_data (G_OBJECT (menu), "labels")) == 0)
    return;
  g_object_set_data_full (G_OBJECT (menu), "labels", g_strdup (labels->str), g_free);
  g_menu_remove_all (menu);
  pp_choice_fill_menu (get_choice (menu), selection, menu);
}

void
pp_choices_install (PpSession *session, GActionMap *actions, GMenu *section)
{
  for (guint i = 0; i < G_N_ELEMENTS (toggles); i++)
    add_action (&toggles[i], session, actions);
  for (const PpChoice *choice = pp_choices; choice->name != NULL; choice++)
    {
      g_autoptr (GMenu) menu = g_menu_new ();
      add_action (choice, session, actions);
      g_object_set_data (G_OBJECT (menu), "choice", (gpointer)choice);
      g_signal_connect_object (session, "changed", G_CALLBACK (update_menu), menu, 0);
      g_menu_append_submenu (section, _ (choice->menu_label), G_MENU_MODEL (menu));
    }
}
