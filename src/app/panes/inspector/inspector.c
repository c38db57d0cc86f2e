#include "app/description.h"
#include "app/focus.h"
#include "app/job.h"
#include "app/panes/inspector/spread.h"
#include "app/panes/panes.h"
#include "app/panes/widgets/cell.h"
#include "app/panes/widgets/names.h"
#include "app/panes/widgets/pane.h"
#include "app/toolkit.h"

G_DECLARE_FINAL_TYPE (PpInspector, pp_inspector, PP, INSPECTOR, PpPane)

struct _PpInspector
{
  PpPane parent_instance;
  GtkScrolledWindow *scroller;
  GtkWidget *page, *source, *sections;
  GtkLabel *title, *position, *figure, *share, *caption;
  PpReport *report;
  PpJob *job;
};

G_DEFINE_FINAL_TYPE (PpInspector, pp_inspector, PP_TYPE_PANE)

static void
on_link_clicked (GtkWidget *button, const PpReportLine *line)
{
  PpInspector *self = PP_INSPECTOR (gtk_widget_get_ancestor (button, pp_inspector_get_type ()));
  const PpSelection *selection = pp_pane_get_selection (self);
  /* While the next report is being made, these links may be into another trial. */
  if (selection == NULL || selection->trial != self->report->selection->trial)
    return;

  if (line->function != PP_NONE)
    pp_pane_select_function (self, line->function, NULL);
  else if (line->thread != PP_THREAD_NONE)
    pp_pane_select_thread (self, line->thread, "routines");
  else
    pp_session_show_view (pp_pane_get_session (self), line->view);
}

static void
show_source (PpInspector *self)
{
  pp_session_show_view (pp_pane_get_session (self), "source");
}

static void
show_across_threads (PpInspector *self)
{
  pp_session_show_view (pp_pane_get_session (self), "function");
}

static GtkWidget *
flat_button_new (GtkWidget *child, const char *tooltip)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", child, "has-frame", FALSE, "focus-on-click", FALSE, NULL);
  pp_widget_set_description (button, tooltip);
  return button;
}

static GtkWidget *
label_new (const char *text, const char *style)
{
  GtkWidget *label = gtk_label_new (text);
  gtk_label_set_xalign (GTK_LABEL (label), 0);
  if (style != NULL)
    gtk_widget_add_css_class (label, style);
  return label;
}

static GtkWidget *
wrapping_label_new (const char *text, const char *style)
{
  g_autofree char *message = pp_message_dup_short (text);
  GtkWidget *label = label_new (message, style);
  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 20, NULL);
  return label;
}

static GtkWidget *
function_line_new (const PpTrial *trial, const PpReportLine *line)
{
  GtkGrid *grid = GTK_GRID (gtk_grid_new ());
  GtkWidget *name = pp_cell_new (60, 60);
  pp_cell_set (PP_CELL (name), &(PpCellContent){ line->label, trial, line->function });
  gtk_widget_set_hexpand (name, TRUE);
  gtk_grid_attach (grid, name, 0, 0, 1, 1);

  PpCellContent content = { line->value, .bar = line->share, .right = TRUE };
  GtkWidget *value = pp_cell_new (0, 0);
  gtk_widget_set_size_request (value, MAX (pp_cell_measure (value, &content), 60), -1);
  pp_cell_set (PP_CELL (value), &content);
  gtk_grid_attach (grid, value, 1, 0, 1, 1);
  if (line->detail != NULL)
    {
      GtkWidget *detail = label_new (line->detail, "small-print");
      gtk_label_set_ellipsize (GTK_LABEL (detail), PANGO_ELLIPSIZE_END);
      gtk_widget_set_margin_start (detail, 19);
      gtk_grid_attach (grid, detail, 0, 1, 2, 1);
    }

  g_autofree char *tooltip = pp_trial_dup_function_tooltip (trial, line->function);
  GtkWidget *button = flat_button_new (GTK_WIDGET (grid), tooltip);
  pp_widget_set_accessible_name (button, line->label);
  g_signal_connect (button, "clicked", G_CALLBACK (on_link_clicked), (gpointer)line);
  return button;
}

static GtkWidget *
fact_line_new (const PpReportLine *line)
{
  GtkWidget *value = wrapping_label_new (line->value, NULL);
  g_object_set (value, "xalign", 1.0, "justify", GTK_JUSTIFY_RIGHT, NULL);
  if (line->thread != PP_THREAD_NONE || line->view != NULL)
    {
      value = flat_button_new (value, NULL);
      gtk_widget_add_css_class (value, "link");
      g_signal_connect (value, "clicked", G_CALLBACK (on_link_clicked), (gpointer)line);
    }
  gtk_widget_set_hexpand (value, TRUE);

  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *label = label_new (line->label, "quiet");
  gtk_widget_set_valign (label, GTK_ALIGN_START);
  gtk_box_append (GTK_BOX (box), label);
  gtk_box_append (GTK_BOX (box), value);
  return box;
}

static void
add_section (PpInspector *self, const PpReportSection *section)
{
  GtkBox *box = GTK_BOX (self->sections);
  if (section->heading != NULL)
    gtk_box_append (box, wrapping_label_new (section->heading, "heading"));
  if (section->has_picture)
    {
      GtkWidget *button = flat_button_new (pp_spread_picture_new (self->report),
                                           _ ("Each thread’s value, with the mean dashed. Click for the full chart."));
      g_signal_connect_swapped (button, "clicked", G_CALLBACK (show_across_threads), self);
      gtk_box_append (box, button);
    }
  for (guint i = 0; i < section->lines->len; i++)
    {
      const PpReportLine *line = &g_array_index (section->lines, PpReportLine, i);
      gtk_box_append (box, line->function != PP_NONE ? function_line_new (self->report->selection->trial, line)
                                                     : fact_line_new (line));
    }
  if (section->hint != NULL)
    {
      GtkWidget *hint = wrapping_label_new (section->hint, "quiet");
      gtk_widget_set_margin_top (hint, section->heading != NULL ? 0 : 14);
      gtk_box_append (box, hint);
    }
}

/* With a zero-width space between the words of a::b, a_b and aB, so that a long name breaks there. */
static char *
dup_breakable (const char *name)
{
  GString *text = g_string_new (NULL);
  for (const char *c = name; *c != '\0'; c++)
    {
      g_string_append_c (text, *c);
      if (*c == '_' || (*c == ':' && c > name && c[-1] == ':') || (g_ascii_islower (*c) && g_ascii_isupper (c[1])))
        g_string_append (text, "\u200b");
    }
  return g_string_free (text, FALSE);
}

static void
show_report (PpInspector *self)
{
  const PpReport *report = self->report;
  gboolean had_focus = pp_focus_drop (self->sections);
  pp_widget_unparent_children (self->sections);
  gtk_widget_set_visible (self->page, report != NULL);
  if (report == NULL)
    return;

  g_autofree char *title = dup_breakable (report->title);
  gtk_label_set_text (self->title, title);
  pp_widget_set_description (GTK_WIDGET (self->title), report->tooltip);
  gtk_label_set_text (self->position, report->position != NULL ? report->position : "");
  gtk_widget_set_visible (self->source, report->position != NULL);
  pp_label_set_message (self->figure, report->figure);
  gtk_label_set_text (self->share, report->share);
  pp_label_set_message (self->caption, report->caption);
  for (guint i = 0; i < report->sections->len; i++)
    add_section (self, &g_array_index (report->sections, PpReportSection, i));
  if (had_focus)
    gtk_widget_child_focus (self->sections, GTK_DIR_TAB_FORWARD);
}

static void
take_report (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  PpInspector *self = owner;
  g_autoptr (PpReport) earlier = self->report;
  self->report = result;
  if (earlier != NULL && result != NULL && earlier->selection->function != self->report->selection->function)
    gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  show_report (self);
}

static gpointer
make_report (gpointer input, GCancellable *cancellable, GError **error)
{
  return pp_report_new (input);
}

static const PpJobClass report_job
    = { make_report, take_report, (GDestroyNotify)pp_selection_free, (GDestroyNotify)pp_report_free };

static gboolean
has_same_report (const PpSelection *a, const PpSelection *b)
{
  return a->trial == b->trial && a->function == b->function && a->thread == b->thread
         && a->measure.metric == b->measure.metric && a->measure.value == b->measure.value && a->layers == b->layers
         && a->time_unit == b->time_unit && a->filter == b->filter;
}

static void
follow (PpPane *pane, const PpSelection *selection, const PpSelection *before)
{
  PpInspector *self = PP_INSPECTOR (pane);
  if (selection == NULL)
    {
      pp_job_cancel (self->job);
      take_report (self, NULL, NULL, NULL);
    }
  else if (before == NULL || !has_same_report (selection, before))
    pp_job_start (self->job, pp_selection_copy (selection));
}

static void
dispose (GObject *object)
{
  PpInspector *self = PP_INSPECTOR (object);
  g_clear_pointer (&self->job, pp_job_free);
  G_OBJECT_CLASS (pp_inspector_parent_class)->dispose (object);
  g_clear_pointer (&self->report, pp_report_free);
}

static void
pp_inspector_class_init (PpInspectorClass *class)
{
  G_OBJECT_CLASS (class)->dispose = dispose;
  PP_PANE_CLASS (class)->follow = follow;
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (class), PP_PANES_RESOURCE ("inspector.ui"));
  PP_PANE_BIND (class, PpInspector, scroller);
  PP_PANE_BIND (class, PpInspector, page);
  PP_PANE_BIND (class, PpInspector, title);
  PP_PANE_BIND (class, PpInspector, source);
  PP_PANE_BIND (class, PpInspector, position);
  PP_PANE_BIND (class, PpInspector, figure);
  PP_PANE_BIND (class, PpInspector, share);
  PP_PANE_BIND (class, PpInspector, caption);
  PP_PANE_BIND (class, PpInspector, sections);
  gtk_widget_class_bind_template_callback (GTK_WIDGET_CLASS (class), show_source);
}

static void
pp_inspector_init (PpInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = pp_job_new (&report_job, self);
}

GtkWidget *
pp_inspector_new (PpSession *session)
{
  PpInspector *self = pp_pane_new (pp_inspector_get_type (), session);
  g_signal_connect_swapped (session, "repaint", G_CALLBACK (show_report), self);
  return GTK_WIDGET (self);
}
