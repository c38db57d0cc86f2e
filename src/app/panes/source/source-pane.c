#include "app/job.h"
#include "app/panes/panes.h"
#include "app/panes/settings/settings.h"
#include "app/panes/source/run-folders.h"
#include "app/panes/source/source-file.h"
#include "app/panes/source/source-text.h"
#include "app/panes/widgets/choose-path.h"
#include "app/panes/widgets/pane.h"
#include "app/toolkit.h"
#include "model/query/ranking.h"
#include "model/text.h"

#define MAX_FOLDERS 20

G_DECLARE_FINAL_TYPE (PpSourcePane, pp_source_pane, PP, SOURCE_PANE, PpPane)

struct _PpSourcePane
{
  PpPane parent_instance;
  GtkStack *stack;
  GtkLabel *title, *path, *notes, *problem;
  GtkScrolledWindow *scroller;
  GtkWidget *locate, *text;
  PpJob *job;
  char *shown_text;
  guint first_line, last_line;
};

G_DEFINE_FINAL_TYPE (PpSourcePane, pp_source_pane, PP_TYPE_PANE)

typedef struct
{
  PpSelection *selection;
  PpSourcePlaces places;
} Request;

typedef struct
{
  const PpRoutine *routine;
  char *path, *text;
  GArray *samples; /* PpSampledLine */
} Source;

static void
free_request (gpointer input)
{
  Request *request = input;
  pp_selection_free (request->selection);
  pp_source_places_clear (&request->places);
  g_free (request);
}

static void
free_source (gpointer result)
{
  Source *source = result;
  g_free (source->path);
  g_free (source->text);
  g_array_unref (source->samples);
  g_free (source);
}

/* The selected one, else the heaviest that has a position. */
static const PpRoutine *
choose_routine (const PpSelection *selection, GError **error)
{
  if (selection->function != PP_NONE)
    {
      const PpRoutine *routine = pp_trial_get_function (selection->trial, selection->function)->routine;
      if (routine->file != NULL)
        return routine;
      g_autofree char *name = pp_text_dup_printable (routine->short_name);
      pp_fail (error, PP_ERROR_NO_DATA, _ ("The profile does not say where the source of %s is."), name);
      return NULL;
    }

  g_autoptr (GArray) ranked = pp_rank_functions (selection);
  for (guint i = 0; i < ranked->len; i++)
    {
      const PpRoutine *routine
          = pp_trial_get_function (selection->trial, g_array_index (ranked, PpRanked, i).index)->routine;
      if (routine->file != NULL)
        return routine;
    }
  pp_fail (error, PP_ERROR_NO_DATA,
           _ ("These functions have no source positions. To get them, build with TAU’s compiler scripts, or compile "
              "with -g and run with tau_exec -ebs."));
  return NULL;
}

static gpointer
load_source (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;
  const PpRoutine *routine = choose_routine (request->selection, error);
  if (routine == NULL)
    return NULL;

  g_autofree char *path = pp_source_find (routine->file, &request->places, cancellable);
  if (path == NULL)
    {
      g_autofree char *file = pp_text_dup_printable (routine->file);
      pp_fail (
          error, PP_ERROR_FAILED,
          _ ("The file %s is not beside the run. Choose the folder that holds the sources: it is searched with its "
             "subfolders, and remembered."),
          file);
      return NULL;
    }
  char *text = pp_source_read (path, error);
  if (text == NULL)
    return NULL;

  Source *source = g_new (Source, 1);
  *source
      = (Source){ routine, g_steal_pointer (&path), text, pp_samples_list_lines (request->selection, routine->file) };
  return source;
}

static void
show_notes (PpSourcePane *self, const PpSelection *selection, const Source *source)
{
  g_autofree char *thread = pp_trial_dup_thread_label (selection->trial, selection->thread);
  g_autofree char *margin
      = g_strdup_printf (_ ("In the margin: sampled %s of each line · %s"),
                         pp_trial_get_metric (selection->trial, selection->measure.metric)->name, thread);
  gboolean too_short = source->routine->line
                       > (guint)gtk_text_buffer_get_line_count (gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->text)));
  gtk_label_set_text (
      self->notes,
      too_short ? _ ("This file ends before the function’s line, so it is not the one that was measured.") : margin);
  gtk_widget_set_visible (GTK_WIDGET (self->notes), too_short || source->samples->len > 0);
}

static void
show_source (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  PpSourcePane *self = owner;
  Source *source = result;
  gtk_stack_set_visible_child_name (self->stack, error != NULL ? "problem" : "text");
  if (error != NULL)
    {
      pp_label_set_message (self->problem, error->message);
      gtk_widget_set_visible (self->locate, error->code != PP_ERROR_NO_DATA || error->domain != PP_ERROR);
      return;
    }

  g_autofree char *name = pp_text_dup_printable (source->routine->short_name);
  g_autofree char *path = g_filename_display_name (source->path);
  gtk_label_set_text (self->title, name);
  gtk_label_set_text (self->path, path);

  gboolean is_new = g_strcmp0 (self->shown_text, source->text) != 0;
  if (is_new)
    pp_source_text_set_file (self->text, source->path, source->text);
  if (is_new || self->first_line != source->routine->line || self->last_line != source->routine->end_line)
    pp_source_text_show_lines (self->text, source->routine->line, source->routine->end_line);
  pp_source_text_set_samples (self->text, ((const Request *)input)->selection, source->samples);
  show_notes (self, ((const Request *)input)->selection, source);

  g_free (self->shown_text);
  self->shown_text = g_steal_pointer (&source->text);
  self->first_line = source->routine->line;
  self->last_line = source->routine->end_line;
  free_source (source);
}

static void
follow (PpPane *pane, const PpSelection *selection, const PpSelection *before)
{
  PpSourcePane *self = PP_SOURCE_PANE (pane);
  if (selection == NULL)
    {
      pp_job_cancel (self->job);
      return;
    }
  Request *request = g_new (Request, 1);
  request->selection = pp_selection_copy (selection);
  request->places = (PpSourcePlaces){
    .run_folder = g_strdup (pp_run_folder_get (pp_pane_get_session (self), selection->whole)),
    .working_folder = g_strdup (pp_trial_lookup_metadata (selection->whole, PP_THREAD_MEAN, "CWD")),
    .folders = pp_settings_dup_list (pp_settings_get_default (), "source", "folders"),
  };
  pp_job_start (self->job, request);
}

static void
remember_folder (gpointer self, const char *folder)
{
  pp_settings_push_item (pp_settings_get_default (), "source", "folders", folder, MAX_FOLDERS);
  follow (self, pp_pane_get_selection (self), NULL);
}

static void
ask_for_folder (GtkWidget *self)
{
  pp_choose_path (self, _ ("Choose Source Folder"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, remember_folder);
}

static gboolean
grab_focus (GtkWidget *widget)
{
  PpSourcePane *self = PP_SOURCE_PANE (widget);
  gboolean has_text = g_str_equal (gtk_stack_get_visible_child_name (self->stack), "text");
  return gtk_widget_grab_focus (has_text ? self->text : self->locate);
}

static void
dispose (GObject *object)
{
  g_clear_pointer (&PP_SOURCE_PANE (object)->job, pp_job_free);
  g_clear_pointer (&PP_SOURCE_PANE (object)->shown_text, g_free);
  G_OBJECT_CLASS (pp_source_pane_parent_class)->dispose (object);
}

static void
pp_source_pane_class_init (PpSourcePaneClass *class)
{
  G_OBJECT_CLASS (class)->dispose = dispose;
  GTK_WIDGET_CLASS (class)->grab_focus = grab_focus;
  PP_PANE_CLASS (class)->follow = follow;
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (class), PP_PANES_RESOURCE ("source-pane.ui"));
  PP_PANE_BIND (class, PpSourcePane, stack);
  PP_PANE_BIND (class, PpSourcePane, title);
  PP_PANE_BIND (class, PpSourcePane, path);
  PP_PANE_BIND (class, PpSourcePane, notes);
  PP_PANE_BIND (class, PpSourcePane, problem);
  PP_PANE_BIND (class, PpSourcePane, scroller);
  PP_PANE_BIND (class, PpSourcePane, locate);
  gtk_widget_class_bind_template_callback (GTK_WIDGET_CLASS (class), ask_for_folder);
}

static void
pp_source_pane_init (PpSourcePane *self)
{
  static const PpJobClass job = { load_source, show_source, free_request, free_source };
  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = pp_job_new (&job, self);
  self->text = pp_source_text_new ();
  gtk_scrolled_window_set_child (self->scroller, self->text);
}

GtkWidget *
pp_source_pane_new (PpSession *session)
{
  return pp_pane_new (pp_source_pane_get_type (), session);
}
