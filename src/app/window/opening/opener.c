#include "app/window/opening/opener.h"

#include "app/job.h"
#include "app/panes/panes.h"
#include "app/panes/settings/preferences.h"
#include "app/toolkit.h"
#include "app/window/banner.h"
#include "app/window/opening/origin.h"
#include "app/window/opening/recent.h"
#include "io/files/watch.h"
#include "views/view.h"

#define PROGRESS_INTERVAL_MS 200
#define PROGRESS_STEPS 1000
#define MONITOR_INTERVAL_SECONDS 1

typedef struct
{
  PpOrigin *origin;
  const PpLaunch *launch; /* or NULL */
  gboolean is_poll;       /* it is read only if its fingerprint is no longer @stamp */
  guint64 stamp;

  /* Atomic: written by workers. */
  const char *stage;
  int progress; /* up to PROGRESS_STEPS, or negative */
} Request;

struct _PpOpener
{
  GtkBox parent_instance;
  GtkWidget *label, *bar, *banner;
  PpSession *session;
  GPtrArray *origins;
  PpJob *job;
  Request *current; /* the job's */
  GQueue waiting;
  guint progress_timer, monitor_timer;
};

static guint idle_signal;

G_DEFINE_TYPE (PpOpener, pp_opener, GTK_TYPE_BOX)

/* On the worker */

static void
request_free (gpointer data)
{
  Request *request = data;
  pp_origin_unref (request->origin);
  g_free (request);
}

static void
note_progress (const char *stage, double fraction, gpointer data)
{
  Request *request = data;
  g_atomic_pointer_set (&request->stage, g_intern_string (stage));
  g_atomic_int_set (&request->progress, (int)(fraction * PROGRESS_STEPS));
}

static gpointer
load (gpointer input, GCancellable *cancellable, GError **error)
{
  Request *request = input;
  const PpOrigin *origin = request->origin;
  if (request->is_poll || (request->launch != NULL && request->launch->monitor))
    {
      guint64 before = request->stamp;
      request->stamp = pp_watch_take_fingerprint ((const char *const *)origin->paths);
      if (request->is_poll && request->stamp == before)
        return NULL;
    }
  PpLoadOptions options = { .format = origin->format,
                            .ranks = origin->ranks,
                            .keep_going = TRUE,
                            .prefer_traces = TRUE,
                            .cancellable = cancellable,
                            .progress = note_progress,
                            .progress_data = request };
  return pp_load ((const char *const *)origin->paths, &options, error);
}

/* What was read */

static void
report (PpOpener *self, const PpLoaded *loaded)
{
  guint n = loaded->problems->len;
  g_autofree char *problems = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u part of the input could not be read. The numbers shown leave it out.",
                   "%u parts of the input could not be read. The numbers shown leave them out.", n),
      n);
  if (n > 0)
    pp_banner_show (self->banner, PP_BANNER_PROBLEMS, problems, loaded->problems);
  if (loaded->notes->len > 0)
    {
      GPtrArray others = { loaded->notes->pdata + 1, loaded->notes->len - 1 };
      pp_banner_show (self->banner, PP_BANNER_NOTES, loaded->notes->pdata[0], &others);
    }
}

static void
offer_further (PpOpener *self, const GPtrArray *paths)
{
  if (paths->len == 0)
    return;
  g_autofree char *text = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u more run was found.", "%u more runs were found.", paths->len), paths->len);
  pp_banner_show (self->banner, PP_BANNER_FURTHER, text, paths);
  pp_banner_offer (self->banner, PP_BANNER_FURTHER, _ ("Open"), "win.open-paths",
                   g_variant_new_bytestring_array ((const char *const *)paths->pdata, paths->len));
}

/* Of several that are opened at once, the last is selected. */
static void
add_trial (PpOpener *self, const PpTrial *trial, const PpLaunch *launch, PpOrigin *origin, gboolean is_last)
{
  g_autoptr (PpSelection) selection = pp_session_dup_start (self->session, trial);
  g_autoptr (GError) error = NULL;
  if (pp_session_get_selection (self->session) == NULL)
    pp_preferences_fill_selection (selection);
  if (launch != NULL && !pp_selection_choose (selection, &launch->choices, &error))
    pp_session_notify (self->session, error->message);
  guint n_paths = g_strv_length (origin->paths);
  pp_source_note_run (self->session, trial, n_paths > 0 ? origin->paths[MIN (origin->trials->len, n_paths - 1)] : ".");
  g_ptr_array_add (origin->trials, selection->whole);
  const char *view = launch != NULL ? launch->view : NULL;
  if (view == NULL && pp_trial_get_trace (trial) != NULL && pp_view_find ("timeline", NULL) != NULL)
    view = "timeline";
  if (is_last)
    pp_session_add_selection (self->session, selection, view);
  else
    pp_session_list_trial (self->session, selection->whole);
}

static void
take_trials (PpOpener *self, const Request *request, const PpLoaded *loaded)
{
  PpOrigin *origin = request->origin;
  g_ptr_array_unref (origin->files);
  origin->files = g_ptr_array_ref (loaded->files);
  for (guint i = 0; i < loaded->trials->len; i++)
    if (i >= origin->trials->len)
      add_trial (self, loaded->trials->pdata[i], request->launch, origin, i + 1 == loaded->trials->len);
    else if (origin->trials->pdata[i] != NULL)
      {
        g_autoptr (PpTrial) successor = pp_origin_dup_successor (origin->trials->pdata[i], loaded->trials->pdata[i]);
        pp_session_swap_trial (self->session, origin->trials->pdata[i], successor);
      }
}

static void
take (PpOpener *self, const Request *request, const PpLoaded *loaded)
{
  gboolean is_new = request->origin->trials->len == 0;
  if (is_new)
    g_ptr_array_add (self->origins, pp_origin_ref (request->origin));
  else
    pp_banner_hide (self->banner, PP_BANNER_PROBLEMS);
  take_trials (self, request, loaded);
  if (!request->is_poll || loaded->problems->len > 0)
    report (self, loaded);
  if (is_new)
    {
      offer_further (self, loaded->further);
      pp_recent_add ((const char *const *)request->origin->paths, loaded->trials->len);
    }
}

/* The queue */

static gboolean
show_progress (gpointer data)
{
  PpOpener *self = data;
  const char *stage = g_atomic_pointer_get (&self->current->stage);
  int progress = g_atomic_int_get (&self->current->progress);
  gtk_label_set_text (GTK_LABEL (self->label), stage != NULL ? stage : _ ("Opening…"));
  if (progress >= 0)
    gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar), (double)progress / PROGRESS_STEPS);
  else
    gtk_progress_bar_pulse (GTK_PROGRESS_BAR (self->bar));
  gtk_widget_show (GTK_WIDGET (self));
  return G_SOURCE_CONTINUE;
}

static void
start_next (PpOpener *self)
{
  g_clear_handle_id (&self->progress_timer, g_source_remove);
  self->current = g_queue_pop_head (&self->waiting);
  if (self->current == NULL)
    {
      gtk_widget_hide (GTK_WIDGET (self));
      g_signal_emit (self, idle_signal, 0);
      return;
    }
  if (!self->current->is_poll)
    self->progress_timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  pp_job_start (self->job, self->current);
}

static void
finish (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  PpOpener *self = owner;
  const Request *request = input;
  g_autoptr (PpLoaded) loaded = result;
  /* Started in a folder that holds no run, the program shows its start page and no complaint. */
  gboolean was_a_guess = request->launch != NULL && request->origin->paths[0] == NULL;
  request->origin->stamp = request->stamp;
  if (loaded != NULL)
    take (self, request, loaded);
  else if (error != NULL && (!was_a_guess || g_error_matches (error, PP_ERROR, PP_ERROR_DAMAGED)))
    pp_banner_show (self->banner, PP_BANNER_PROBLEMS, error->message, NULL);
  start_next (self);
}

static const PpJobClass load_class
    = { load, finish, request_free, (GDestroyNotify)pp_loaded_free, .changes_run = TRUE };

static void
enqueue (PpOpener *self, Request request)
{
  request.progress = -1;
  g_queue_push_tail (&self->waiting, g_memdup2 (&request, sizeof request));
  if (self->current == NULL)
    start_next (self);
}

static void
cancel (PpOpener *self)
{
  g_queue_clear_full (&self->waiting, request_free);
  pp_job_cancel (self->job);
  start_next (self);
}

void
pp_opener_launch (PpOpener *self, const PpLaunch *launch)
{
  const char *const none[] = { NULL };
  enqueue (self, (Request){ pp_origin_new (launch->paths != NULL ? launch->paths : none, &launch->load), launch });
}

void
pp_opener_open (PpOpener *self, const char *const *paths)
{
  for (guint slot = 0; slot < PP_N_BANNER_SLOTS; slot++)
    pp_banner_hide (self->banner, slot);
  enqueue (self, (Request){ pp_origin_new (paths, NULL) });
}

gboolean
pp_opener_is_busy (PpOpener *self)
{
  return self->current != NULL;
}

/* Reading again */

static PpOrigin *
find_origin (PpOpener *self, const PpTrial *trial, guint *position)
{
  for (guint i = 0; i < self->origins->len; i++)
    if (g_ptr_array_find (((PpOrigin *)self->origins->pdata[i])->trials, trial, position))
      return self->origins->pdata[i];
  return NULL;
}

static void
on_trial_swapped (PpOpener *self, const PpTrial *old, PpTrial *replacement)
{
  guint position;
  PpOrigin *origin = find_origin (self, old, &position);
  if (origin == NULL)
    return;
  origin->trials->pdata[position] = replacement;
  for (guint i = 0; i < origin->trials->len; i++)
    if (origin->trials->pdata[i] != NULL)
      return;
  g_ptr_array_remove (self->origins, origin);
}

gboolean
pp_opener_can_reload (PpOpener *self, const PpTrial *trial)
{
  return find_origin (self, trial, NULL) != NULL;
}

void
pp_opener_reload (PpOpener *self, const PpTrial *trial)
{
  enqueue (self, (Request){ pp_origin_ref (find_origin (self, trial, NULL)) });
}

/* It polls, because a cluster's file system does not announce what other nodes write. */
static gboolean
poll_files (gpointer data)
{
  PpOpener *self = data;
  const PpSelection *selection = pp_session_get_selection (self->session);
  PpOrigin *origin = selection != NULL ? find_origin (self, selection->whole, NULL) : NULL;
  if (origin != NULL && self->current == NULL)
    enqueue (self, (Request){ pp_origin_ref (origin), .is_poll = TRUE, .stamp = origin->stamp });
  return G_SOURCE_CONTINUE;
}

void
pp_opener_set_monitoring (PpOpener *self, gboolean monitoring)
{
  g_clear_handle_id (&self->monitor_timer, g_source_remove);
  if (monitoring)
    self->monitor_timer = g_timeout_add_seconds (MONITOR_INTERVAL_SECONDS, poll_files, self);
}

void
pp_opener_copy_origins (PpOpener *self, PpOpener *other)
{
  for (guint i = 0; i < other->origins->len; i++)
    g_ptr_array_add (self->origins, pp_origin_copy (other->origins->pdata[i]));
}

GPtrArray *
pp_opener_dup_files (PpOpener *self)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < self->origins->len; i++)
    {
      const GPtrArray *read = ((PpOrigin *)self->origins->pdata[i])->files;
      for (guint j = 0; j < read->len; j++)
        g_ptr_array_add (files, g_strdup (read->pdata[j]));
    }
  return files;
}

static void
pp_opener_dispose (GObject *object)
{
  PpOpener *self = PP_OPENER (object);
  g_clear_handle_id (&self->progress_timer, g_source_remove);
  g_clear_handle_id (&self->monitor_timer, g_source_remove);
  g_queue_clear_full (&self->waiting, request_free);
  g_clear_pointer (&self->job, pp_job_free);
  g_clear_pointer (&self->origins, g_ptr_array_unref);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (pp_opener_parent_class)->dispose (object);
}

static void
pp_opener_class_init (PpOpenerClass *class)
{
  G_OBJECT_CLASS (class)->dispose = pp_opener_dispose;
  idle_signal = g_signal_new ("idle", PP_TYPE_OPENER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
pp_opener_init (PpOpener *self)
{
  GtkWidget *button = gtk_button_new_with_label (_ ("Cancel"));
  self->origins = g_ptr_array_new_with_free_func ((GDestroyNotify)pp_origin_unref);
  self->job = pp_job_new (&load_class, self);
  self->label = pp_short_label_new ("", 40);
  self->bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "banner");
  gtk_box_append (GTK_BOX (self), self->label);
  gtk_box_append (GTK_BOX (self), self->bar);
  gtk_box_append (GTK_BOX (self), button);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (cancel), self);
}

GtkWidget *
pp_opener_new (PpSession *session, GtkWidget *banner)
{
  PpOpener *self = g_object_new (PP_TYPE_OPENER, "visible", FALSE, NULL);
  self->session = g_object_ref (session);
  self->banner = banner;
  g_signal_connect_object (session, "trial-swapped", G_CALLBACK (on_trial_swapped), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
