/* The three drop-downs only write into the expression field, so Apply always does what the field says. */
#include "app/bar/wrap-box.h"
#include "app/description.h"
#include "app/focus.h"
#include "app/panes/derived/formulas.h"
#include "app/panes/panes.h"
#include "app/panes/widgets/pane.h"
#include "app/toolkit.h"
#include "views/tooltip.h"
#include "views/view.h"

G_DECLARE_FINAL_TYPE (PpDerivedPanel, pp_derived_panel, PP, DERIVED_PANEL, PpPane)

struct _PpDerivedPanel
{
  PpPane parent_instance;
  GtkDropDown *first, *operation, *second;
  GtkEntry *expression;
  GtkLabel *verdict;
  GtkWidget *apply, *offers;
  gboolean listing; /* we are changing the drop-downs, not the user */
  gboolean typed;   /* the field has the user's own words */
};

G_DEFINE_FINAL_TYPE (PpDerivedPanel, pp_derived_panel, PP_TYPE_PANE)

static void
point_at (PpDerivedPanel *self, const char *text, PpMistake mistake)
{
  /* Where something is missing there is no text to mark, so the character before stands in. */
  if (mistake.length == 0 && mistake.start > 0)
    {
      gsize end = mistake.start;
      mistake.start = g_utf8_prev_char (text + end) - text;
      mistake.length = end - mistake.start;
    }
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  PangoAttribute *marks[]
      = { pango_attr_underline_new (PANGO_UNDERLINE_ERROR), pango_attr_underline_color_new (0xe000, 0x1b00, 0x2400),
          pango_attr_background_new (0xe000, 0x1b00, 0x2400), pango_attr_background_alpha_new (0x4000) };
  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      marks[i]->start_index = mistake.start;
      marks[i]->end_index = mistake.start + mistake.length;
      pango_attr_list_insert (attributes, marks[i]);
    }
  gtk_entry_set_attributes (self->expression, attributes);
}

static char *
dup_promise (const PpMetric *metric, gboolean exists)
{
  if (exists)
    return g_strdup_printf (_ ("Replaces the metric “%s”"), metric->name);
  if (metric->unit.is_time || metric->unit.label[0] == '\0' || g_str_equal (metric->unit.label, metric->name))
    return g_strdup_printf (_ ("Adds the metric “%s”"), metric->name);
  return g_strdup_printf (_ ("Adds the metric “%s”, in %s"), metric->name, metric->unit.label);
}

static void
check_expression (PpDerivedPanel *self)
{
  const PpSelection *selection = pp_pane_get_selection (self);
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->expression));
  g_autoptr (GError) error = NULL;
  PpMistake mistake = { 0 };
  guint metric;
  g_autoptr (PpTrial) derived = selection != NULL && text[0] != '\0'
                                    ? pp_trial_new_derived (selection->whole, text, &metric, &mistake, &error)
                                    : NULL;
  g_autofree char *promise = derived != NULL ? dup_promise (pp_trial_get_metric (derived, metric),
                                                            metric < pp_trial_get_n_metrics (selection->whole))
                                             : g_strdup ("");

  point_at (self, text, error != NULL ? mistake : (PpMistake){ 0 });
  /* It may quote a pasted expression of many lines. */
  g_autofree char *verdict = pp_tooltip_dup_line (error != NULL ? error->message : promise);
  gtk_label_set_text (self->verdict, verdict);
  pp_widget_set_description (GTK_WIDGET (self->verdict), error != NULL ? verdict : NULL);
  gtk_widget_set_css_classes (GTK_WIDGET (self->verdict),
                              (const char *[]){ error != NULL ? "mistake" : "quiet", NULL });
  gtk_widget_set_sensitive (self->apply, derived != NULL);
}

static void
on_expression_changed (PpDerivedPanel *self)
{
  self->typed = TRUE;
  check_expression (self);
}

static const char *
get_argument (GtkDropDown *argument)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (argument);
  return item != NULL ? gtk_string_object_get_string (item) : NULL;
}

/* The last item is the number of calls, which is a word of the language and no metric. */
static gboolean
is_calls (GtkDropDown *argument)
{
  return gtk_drop_down_get_selected (argument) == g_list_model_get_n_items (gtk_drop_down_get_model (argument)) - 1;
}

static char *
dup_operand (GtkDropDown *argument)
{
  return is_calls (argument) ? g_strdup ("calls") : pp_derive_dup_quoted (get_argument (argument));
}

static void
write_expression (PpDerivedPanel *self)
{
  if (self->listing || get_argument (self->first) == NULL || get_argument (self->second) == NULL)
    return;
  g_autofree char *first = dup_operand (self->first);
  g_autofree char *second = dup_operand (self->second);
  g_autofree char *text
      = g_strdup_printf ("%s %c %s", first, "+-*/"[gtk_drop_down_get_selected (self->operation)], second);
  gtk_editable_set_text (GTK_EDITABLE (self->expression), text);
  self->typed = FALSE;
}

/* The view in front if it can show the new metric. A rate cannot be stacked, so the overview cannot. */
static const char *
choose_view (PpSession *session)
{
  const char *name = pp_session_get_view (session);
  const PpView *view = name != NULL && !g_str_equal (name, "overview") ? pp_view_find (name, NULL) : NULL;
  return view != NULL && view->uses & PP_USES_METRIC ? NULL : "routines";
}

static void
derive (PpDerivedPanel *self, const char *definition, gboolean remember)
{
  g_autoptr (PpSelection) selection = pp_selection_copy (pp_pane_get_selection (self));
  g_autoptr (GError) error = NULL;
  PpSession *session = pp_pane_get_session (self);
  if (!pp_selection_derive (selection, definition, &error))
    {
      pp_session_notify (session, error->message);
      return;
    }
  if (remember)
    pp_formulas_remember (definition);
  pp_session_replace_trial (session, selection, choose_view (session));
}

static void
apply_expression (PpDerivedPanel *self)
{
  g_autofree char *definition = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->expression))));
  if (gtk_widget_is_sensitive (self->apply))
    derive (self, definition, TRUE);
}

static void
on_offer_clicked (GObject *button, PpDerivedPanel *self)
{
  g_autofree char *definition = g_strdup (g_object_get_data (button, "definition"));
  gtk_editable_set_text (GTK_EDITABLE (self->expression), definition);
  self->typed = FALSE;
  derive (self, definition, FALSE);
}

static void
on_forget_clicked (GtkWidget *button, GtkWidget *offer)
{
  pp_formulas_forget (g_object_get_data (G_OBJECT (offer), "definition"));
  gtk_widget_hide (gtk_widget_get_parent (offer));
}

static GtkWidget *
add_offer (PpDerivedPanel *self, const char *label, const char *tooltip, const char *definition)
{
  GtkWidget *button = gtk_button_new ();
  gtk_button_set_child (GTK_BUTTON (button), pp_short_label_new (label, 32));
  pp_widget_describe_as (button, tooltip);
  g_object_set_data_full (G_OBJECT (button), "definition", g_strdup (definition), g_free);
  g_signal_connect (button, "clicked", G_CALLBACK (on_offer_clicked), self);

  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_widget_add_css_class (box, "linked");
  gtk_box_append (GTK_BOX (box), button);
  gtk_box_append (GTK_BOX (self->offers), box);
  return button;
}

static void
list_offers (PpDerivedPanel *self, const PpTrial *trial)
{
  g_autoptr (GArray) presets = pp_derive_list_presets (trial);
  for (guint i = 0; i < presets->len; i++)
    {
      const PpPreset *preset = &g_array_index (presets, PpPreset, i);
      add_offer (self, preset->name, preset->description, preset->definition);
    }

  g_auto (GStrv) formulas = pp_formulas_dup_for_trial (trial);
  for (guint i = 0; formulas[i] != NULL; i++)
    {
      GtkWidget *offer = add_offer (self, formulas[i], formulas[i], formulas[i]);
      GtkWidget *forget = pp_icon_button_new ("window-close-symbolic", _ ("Forget this formula"), NULL);
      gtk_button_set_has_frame (GTK_BUTTON (forget), TRUE);
      g_signal_connect (forget, "clicked", G_CALLBACK (on_forget_clicked), offer);
      gtk_box_append (GTK_BOX (gtk_widget_get_parent (offer)), forget);
    }
}

static void
list_arguments (GtkDropDown *argument, const PpTrial *trial, guint fallback)
{
  guint kept = PP_NONE;
  if (get_argument (argument) != NULL)
    kept = is_calls (argument) ? pp_trial_get_n_metrics (trial) : pp_trial_find_metric (trial, get_argument (argument));
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  for (guint metric = 0; metric < pp_trial_get_n_metrics (trial); metric++)
    gtk_string_list_append (names, pp_trial_get_metric (trial, metric)->name);
  gtk_string_list_append (names, "calls");
  gtk_drop_down_set_model (argument, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (argument, kept != PP_NONE ? kept : fallback);
}

static void
follow (PpPane *pane, const PpSelection *selection, const PpSelection *before)
{
  PpDerivedPanel *self = PP_DERIVED_PANEL (pane);
  if (selection != NULL && before != NULL && selection->whole == before->whole)
    return;
  gtk_widget_set_sensitive (GTK_WIDGET (self), selection != NULL);
  if (pp_focus_drop (self->offers))
    gtk_widget_grab_focus (GTK_WIDGET (self));
  pp_widget_unparent_children (self->offers);
  if (selection == NULL)
    return;

  /* To begin with, a counter over the time; or the only metric over the calls. */
  guint time = pp_trial_get_time_metric (selection->whole);
  gboolean is_alone = pp_trial_get_n_metrics (selection->whole) == 1;
  guint counter = pp_trial_find_metric (selection->whole, "PAPI_FP_INS");
  if (counter == PP_NONE)
    counter = time == 0 && !is_alone ? 1 : 0;
  self->listing = TRUE;
  list_arguments (self->first, selection->whole, counter);
  list_arguments (self->second, selection->whole, time != PP_NONE && !is_alone ? time : 1);
  self->listing = FALSE;
  list_offers (self, selection->whole);
  check_expression (self);
  if (!self->typed && !gtk_widget_get_sensitive (self->apply))
    write_expression (self);
}

/* A long name is shortened on the button, and less so in the list. */
static void
limit_width (GtkDropDown *argument)
{
  g_autoptr (GtkListItemFactory) in_button = pp_string_factory_new (18), in_list = pp_string_factory_new (50);
  g_object_set (argument, "factory", in_button, "list-factory", in_list, NULL);
}

static gboolean
grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (PP_DERIVED_PANEL (widget)->expression));
}

static void
dispose (GObject *object)
{
  PP_DERIVED_PANEL (object)->listing = TRUE;
  G_OBJECT_CLASS (pp_derived_panel_parent_class)->dispose (object);
}

static void
pp_derived_panel_class_init (PpDerivedPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->dispose = dispose;
  widget_class->grab_focus = grab_focus;
  PP_PANE_CLASS (class)->follow = follow;
  g_type_ensure (PP_TYPE_WRAP_BOX);
  gtk_widget_class_set_template_from_resource (widget_class, PP_PANES_RESOURCE ("derived-panel.ui"));
  PP_PANE_BIND (class, PpDerivedPanel, first);
  PP_PANE_BIND (class, PpDerivedPanel, operation);
  PP_PANE_BIND (class, PpDerivedPanel, second);
  PP_PANE_BIND (class, PpDerivedPanel, expression);
  PP_PANE_BIND (class, PpDerivedPanel, verdict);
  PP_PANE_BIND (class, PpDerivedPanel, apply);
  PP_PANE_BIND (class, PpDerivedPanel, offers);
  gtk_widget_class_bind_template_callback (widget_class, write_expression);
  gtk_widget_class_bind_template_callback (widget_class, on_expression_changed);
  gtk_widget_class_bind_template_callback (widget_class, apply_expression);
}

static void
pp_derived_panel_init (PpDerivedPanel *self)
{
  self->listing = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  limit_width (self->first);
  limit_width (self->second);
  gtk_drop_down_set_selected (self->operation, 3);
  self->listing = FALSE;
}

GtkWidget *
pp_derived_panel_new (PpSession *session)
{
  return pp_pane_new (pp_derived_panel_get_type (), session);
}
