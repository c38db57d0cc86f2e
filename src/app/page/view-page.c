#include "app/page/view-page.h"

#include "app/bar/option-bar.h"
#include "app/focus.h"
#include "app/job.h"
#include "app/toolkit.h"
#include "app/window/context-menu.h"

/* Work that is done sooner than this shows no sign of being under way. */
#define BUSY_DELAY_MS 250

struct _PpViewPage
{
  GtkBox parent_instance;
  GtkWidget *stack, *message, *message_title, *message_text, *busy;
  GtkWidget *canvas, *table; /* made when first needed */

  PpSession *session;
  const PpView *view;
  gboolean as_table;
  gboolean owes_focus; /* it was asked to take the focus before its content was there */
  PpJob *job;
  PpSelection *asked; /* what the last job was given */
  guint busy_timer;
};

static guint updated_signal;

G_DEFINE_TYPE (PpViewPage, pp_view_page, GTK_TYPE_BOX)

typedef struct
{
  const PpView *view;
  PpSelection *selection;
  gboolean as_table;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;
  pp_selection_free (request->selection);
  g_free (request);
}

static gpointer
prepare (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;
  return pp_prepared_new (request->view, request->selection, request->as_table, cancellable, error);
}

static gboolean
show_busy (gpointer data)
{
  PpViewPage *self = data;
  self->busy_timer = 0;
  gtk_widget_show (self->busy);
  return G_SOURCE_REMOVE;
}

static void
hide_busy (PpViewPage *self)
{
  g_clear_handle_id (&self->busy_timer, g_source_remove);
  gtk_widget_hide (self->busy);
}

static void
on_context_menu (PpViewPage *self, guint function, int thread, double x, double y, GtkWidget *source)
{
  gtk_widget_translate_coordinates (source, GTK_WIDGET (self), x, y, &x, &y);
  pp_context_menu_pop_up (self->session, function, thread, GTK_WIDGET (self), x, y);
}

static GtkWidget *
add_content (PpViewPage *self, GtkWidget *content)
{
  pp_widget_set_accessible_name (content, _ (self->view->title));
  g_signal_connect_swapped (content, "context-menu", G_CALLBACK (on_context_menu), self);
  gtk_stack_add_child (GTK_STACK (self->stack), content);
  return content;
}

static gboolean
is_user_elsewhere (GtkWidget *content)
{
  return GTK_IS_EDITABLE (gtk_root_get_focus (gtk_widget_get_root (content))) || pp_focus_is_in_popover (content);
}

/* What is not brought to the front lets go of its data. */
static void
bring_to_front (PpViewPage *self, GtkWidget *content)
{
  hide_busy (self);
  if (self->canvas != NULL && content != self->canvas)
    pp_canvas_show (PP_CANVAS (self->canvas), NULL);
  if (self->table != NULL && content != self->table)
    pp_table_pane_set_table (PP_TABLE_PANE (self->table), NULL);
  gtk_stack_set_visible_child (GTK_STACK (self->stack), content);
  if (self->owes_focus && content != self->message && gtk_widget_get_mapped (content) && !is_user_elsewhere (content))
    gtk_widget_grab_focus (content);
  self->owes_focus = FALSE;
  g_signal_emit (self, updated_signal, 0);
}

static void
show_message (PpViewPage *self, const char *title, const char *text)
{
  gtk_label_set_text (GTK_LABEL (self->message_title), title);
  pp_label_set_message (GTK_LABEL (self->message_text), text);
  bring_to_front (self, self->message);
}

static void
show_result (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  PpViewPage *self = owner;
  g_autoptr (PpPrepared) prepared = result;
  if (prepared == NULL)
    show_message (self,
                  g_error_matches (error, PP_ERROR, PP_ERROR_NO_DATA) ? _ ("Nothing to Show Here")
                                                                      : _ ("This View Could Not Be Made"),
                  error->message);
  else if (prepared->table != NULL)
    {
      if (self->table == NULL)
        self->table = add_content (self, pp_table_pane_new (self->session));
      pp_table_pane_set_table (PP_TABLE_PANE (self->table), prepared->table);
      pp_table_pane_set_origin (PP_TABLE_PANE (self->table), prepared->view->tabulate, prepared->selection);
      bring_to_front (self, self->table);
    }
  else
    {
      if (self->canvas == NULL)
        self->canvas = add_content (self, pp_canvas_new (self->session));
      pp_canvas_show (PP_CANVAS (self->canvas), prepared);
      bring_to_front (self, self->canvas);
    }
}

static const PpJobClass prepare_class = { prepare, show_result, request_free, (GDestroyNotify)pp_prepared_unref };

static void
forget_request (PpViewPage *self)
{
  pp_job_cancel (self->job);
  g_clear_pointer (&self->asked, pp_selection_free);
}

static void
empty (PpViewPage *self)
{
  forget_request (self);
  gboolean had_focus = pp_focus_drop (GTK_WIDGET (self)) || self->owes_focus;
  show_message (self, "", "");
  self->owes_focus = had_focus;
}

/* Where the user chose no runs, a view of several is of all that are open. */
static PpSelection *
dup_wanted (PpViewPage *self)
{
  PpSelection *selection = pp_selection_copy (pp_session_get_selection (self->session));
  if (!(self->view->uses & PP_USES_RUNS) || selection->runs != NULL)
    return selection;
  GPtrArray *open = (GPtrArray *)pp_session_get_trials (self->session);
  const GPtrArray *before = self->asked != NULL ? self->asked->runs : NULL;
  if (before != NULL && before->len == open->len
      && memcmp (before->pdata, open->pdata, open->len * sizeof (gpointer)) == 0)
    selection->runs = g_ptr_array_ref (self->asked->runs);
  else
    selection->runs = g_ptr_array_copy (open, (GCopyFunc)(GCallback)pp_trial_ref, NULL);
  return selection;
}

static void
follow_session (PpViewPage *self)
{
  if (pp_session_get_selection (self->session) == NULL)
    {
      empty (self);
      return;
    }
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  g_autoptr (PpSelection) wanted = dup_wanted (self);
  g_autoptr (PpSelection) reachable
      = self->asked != NULL ? pp_selection_dup_highlighted (self->asked, wanted, self->view) : NULL;
  if (reachable != NULL && pp_selection_equal (reachable, wanted))
    {
      PpCanvas *canvas = pp_view_page_get_canvas (self);
      if (canvas != NULL)
        pp_canvas_show (canvas, pp_canvas_get_prepared (canvas));
      return;
    }

  forget_request (self);
  self->asked = pp_selection_copy (wanted);
  Request request = { self->view, g_steal_pointer (&wanted), self->as_table || self->view->prepare == NULL };
  pp_job_start (self->job, g_memdup2 (&request, sizeof request));
  if (self->busy_timer == 0)
    self->busy_timer = g_timeout_add (BUSY_DELAY_MS, show_busy, self);
}

/* A tab out of sight must not keep a closed run in memory. */
static void
on_trial_swapped (PpViewPage *self, const PpTrial *old, const PpTrial *replacement)
{
  if (self->asked != NULL && (self->asked->whole == old || self->asked->runs != NULL)
      && (replacement == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self))))
    empty (self);
}

static void
on_cancel (PpViewPage *self)
{
  forget_request (self);
  show_message (self, _ ("Cancelled"), _ ("Change the selection to try again."));
}

const PpView *
pp_view_page_get_view (PpViewPage *self)
{
  return self->view;
}

PpCanvas *
pp_view_page_get_canvas (PpViewPage *self)
{
  return gtk_stack_get_visible_child (GTK_STACK (self->stack)) == self->canvas ? PP_CANVAS (self->canvas) : NULL;
}

PpTablePane *
pp_view_page_get_table (PpViewPage *self)
{
  return gtk_stack_get_visible_child (GTK_STACK (self->stack)) == self->table ? PP_TABLE_PANE (self->table) : NULL;
}

gboolean
pp_view_page_get_as_table (PpViewPage *self)
{
  return self->as_table;
}

void
pp_view_page_set_as_table (PpViewPage *self, gboolean as_table)
{
  self->as_table = as_table;
  self->owes_focus = TRUE;
  forget_request (self);
  follow_session (self);
}

void
pp_view_page_find_next (PpViewPage *self)
{
  if (pp_view_page_get_canvas (self) != NULL)
    pp_canvas_find_next (PP_CANVAS (self->canvas));
  else if (pp_view_page_get_table (self) != NULL)
    pp_table_pane_find_next (PP_TABLE_PANE (self->table));
}

static gboolean
pp_view_page_grab_focus (GtkWidget *widget)
{
  PpViewPage *self = PP_VIEW_PAGE (widget);
  self->owes_focus = TRUE;
  return !pp_focus_is_in_popover (widget)
         && gtk_widget_grab_focus (gtk_stack_get_visible_child (GTK_STACK (self->stack)));
}

static void
pp_view_page_dispose (GObject *object)
{
  PpViewPage *self = PP_VIEW_PAGE (object);
  g_clear_handle_id (&self->busy_timer, g_source_remove);
  g_clear_pointer (&self->job, pp_job_free);
  g_clear_pointer (&self->asked, pp_selection_free);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (pp_view_page_parent_class)->dispose (object);
}

static void
pp_view_page_class_init (PpViewPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->dispose = pp_view_page_dispose;
  widget_class->grab_focus = pp_view_page_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class, PP_RESOURCE ("view-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, PpViewPage, stack);
  gtk_widget_class_bind_template_child (widget_class, PpViewPage, message);
  gtk_widget_class_bind_template_child (widget_class, PpViewPage, message_title);
  gtk_widget_class_bind_template_child (widget_class, PpViewPage, message_text);
  gtk_widget_class_bind_template_child (widget_class, PpViewPage, busy);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
  updated_signal = g_signal_new ("updated", PP_TYPE_VIEW_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
pp_view_page_init (PpViewPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = pp_job_new (&prepare_class, self);
}

GtkWidget *
pp_view_page_new (PpSession *session, const PpView *view)
{
  PpViewPage *self = g_object_new (PP_TYPE_VIEW_PAGE, NULL);
  self->session = g_object_ref (session);
  self->view = view;
  GtkWidget *options = pp_option_bar_new (session, view);
  if (options != NULL)
    gtk_box_prepend (GTK_BOX (self), options);
  g_signal_connect (self, "map", G_CALLBACK (follow_session), NULL);
  g_signal_connect_object (session, "changed", G_CALLBACK (follow_session), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "trial-swapped", G_CALLBACK (on_trial_swapped), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
