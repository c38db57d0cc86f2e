#include "app/session.h"

#include "model/heap.h"

#define FIRST_VIEW "overview"

struct _PpSession
{
  GObject parent_instance;
  GPtrArray *trials;
  GPtrArray *histories; /* the shared one, then those of pinned tabs */
  PpTrail *history;     /* the one in use */
};

enum
{
  CHANGED,
  TRIALS_CHANGED,
  TRIAL_SWAPPED,
  SHOW_VIEW,
  REPAINT,
  NOTIFY_USER,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_TYPE (PpSession, pp_session, G_TYPE_OBJECT)

static void
pp_session_finalize (GObject *object)
{
  PpSession *self = PP_SESSION (object);
  g_ptr_array_unref (self->histories);
  g_ptr_array_unref (self->trials);
  G_OBJECT_CLASS (pp_session_parent_class)->finalize (object);
}

static guint
add_signal (const char *name, guint n_parameters, GType type)
{
  GType types[] = { type, type };
  return g_signal_newv (name, PP_TYPE_SESSION, G_SIGNAL_RUN_LAST, NULL, NULL, NULL, NULL, G_TYPE_NONE, n_parameters,
                        types);
}

static void
pp_session_class_init (PpSessionClass *class)
{
  G_OBJECT_CLASS (class)->finalize = pp_session_finalize;
  signals[CHANGED] = add_signal ("changed", 0, G_TYPE_NONE);
  signals[TRIALS_CHANGED] = add_signal ("trials-changed", 0, G_TYPE_NONE);
  signals[TRIAL_SWAPPED] = add_signal ("trial-swapped", 2, G_TYPE_POINTER);
  signals[SHOW_VIEW] = add_signal ("show-view", 1, G_TYPE_STRING);
  signals[REPAINT] = add_signal ("repaint", 0, G_TYPE_NONE);
  signals[NOTIFY_USER] = add_signal ("notify-user", 1, G_TYPE_STRING);
}

static void
pp_session_init (PpSession *self)
{
  self->trials = g_ptr_array_new_with_free_func ((GDestroyNotify)pp_trial_unref);
  self->histories = g_ptr_array_new_with_free_func ((GDestroyNotify)pp_trail_free);
  self->history = pp_trail_new ();
  g_ptr_array_add (self->histories, self->history);
}

PpSession *
pp_session_new (void)
{
  return g_object_new (PP_TYPE_SESSION, NULL);
}

const PpSelection *
pp_session_get_selection (PpSession *self)
{
  const PpStep *step = pp_trail_get_current (self->history);
  return step != NULL ? step->selection : NULL;
}

const char *
pp_session_get_view (PpSession *self)
{
  const PpStep *step = pp_trail_get_current (self->history);
  return step != NULL ? step->view : NULL;
}

/* The view comes first, so that the one that is left does no work for a selection that it will not show. */
static void
announce_step (PpSession *self)
{
  if (pp_session_get_view (self) != NULL)
    g_signal_emit (self, signals[SHOW_VIEW], 0, pp_session_get_view (self));
  g_signal_emit (self, signals[CHANGED], 0);
}

void
pp_session_select (PpSession *self, const PpSelection *selection, const char *view)
{
  const PpSelection *current = pp_session_get_selection (self);
  const char *current_view = pp_session_get_view (self);
  view = view != NULL ? g_intern_string (view) : current_view;
  if (current != NULL && view == current_view && pp_selection_equal (current, selection))
    return;

  /* A pinned tab stays on its view, so what leads away from it goes on in the shared history. */
  if (view != current_view)
    self->history = self->histories->pdata[0];
  pp_trail_push (self->history, pp_selection_copy (selection), view);
  announce_step (self);
}

void
pp_session_amend (PpSession *self, const PpSelection *selection)
{
  PpStep *step = pp_trail_get_current (self->history);
  if (pp_selection_equal (step->selection, selection))
    return;
  g_autoptr (PpSelection) old = step->selection;
  step->selection = pp_selection_copy (selection);
  g_signal_emit (self, signals[CHANGED], 0);
}

void
pp_session_show_view (PpSession *self, const char *view)
{
  if (pp_session_get_selection (self) != NULL)
    pp_session_select (self, pp_session_get_selection (self), view);
}

gboolean
pp_session_can_go (PpSession *self, int offset)
{
  return pp_trail_can_go (self->history, offset);
}

void
pp_session_go (PpSession *self, int offset)
{
  pp_trail_go (self->history, offset);
  announce_step (self);
}

PpTrail *
pp_session_pin (PpSession *self)
{
  PpTrail *pinned = pp_trail_new ();
  pp_trail_push (pinned, pp_selection_copy (pp_session_get_selection (self)), pp_session_get_view (self));
  g_ptr_array_add (self->histories, pinned);
  return pinned;
}

void
pp_session_unpin (PpSession *self, PpTrail *pinned)
{
  if (self->history == pinned)
    pp_session_use_history (self, NULL);
  g_ptr_array_remove (self->histories, pinned);
}

void
pp_session_use_history (PpSession *self, PpTrail *pinned)
{
  PpTrail *history = pinned != NULL ? pinned : self->histories->pdata[0];
  if (self->history == history)
    return;
  self->history = history;
  g_signal_emit (self, signals[CHANGED], 0);
}

PpTrail *
pp_session_get_pinned (PpSession *self)
{
  return self->history != self->histories->pdata[0] ? self->history : NULL;
}

const GPtrArray *
pp_session_get_trials (PpSession *self)
{
  return self->trials;
}

void
pp_session_list_trial (PpSession *self, const PpTrial *trial)
{
  g_ptr_array_add (self->trials, pp_trial_ref (trial));
}

void
pp_session_add_selection (PpSession *self, const PpSelection *selection, const char *view)
{
  const char *current_view = pp_session_get_view (self);
  if (view == NULL)
    view = current_view != NULL ? current_view : FIRST_VIEW;
  pp_session_list_trial (self, selection->whole);
  self->history = self->histories->pdata[0];
  pp_trail_push (self->history, pp_selection_copy (selection), view);
  g_signal_emit (self, signals[TRIALS_CHANGED], 0);
  announce_step (self);
}

PpSelection *
pp_session_dup_start (PpSession *self, const PpTrial *trial)
{
  const PpSelection *current = pp_session_get_selection (self);
  PpSelection *selection = pp_selection_new (trial);
  if (current != NULL)
    {
      selection->time_unit = current->time_unit;
      selection->percent = current->percent;
    }
  return selection;
}

void
pp_session_add_trial (PpSession *self, const PpTrial *trial)
{
  g_autoptr (PpSelection) selection = pp_session_dup_start (self, trial);
  pp_session_add_selection (self, selection, NULL);
}

static void
swap_silently (PpSession *self, const PpTrial *old, const PpTrial *replacement)
{
  guint index;
  if (old == replacement || !g_ptr_array_find (self->trials, old, &index))
    return;
  g_autoptr (PpTrial) held = g_ptr_array_steal_index (self->trials, index);
  if (replacement != NULL)
    g_ptr_array_insert (self->trials, index, pp_trial_ref (replacement));

  for (guint i = 0; i < self->histories->len; i++)
    {
      PpTrail *history = self->histories->pdata[i];
      const PpStep *step = pp_trail_get_current (history);
      const char *view = step != NULL ? step->view : NULL;
      pp_trail_replace_trial (history, held, replacement);
      if (pp_trail_get_current (history) == NULL && self->trials->len > 0)
        pp_trail_push (history, pp_selection_new (self->trials->pdata[0]), view);
    }
  g_signal_emit (self, signals[TRIAL_SWAPPED], 0, held, replacement);
}

void
pp_session_swap_trial (PpSession *self, const PpTrial *old, const PpTrial *replacement)
{
  swap_silently (self, old, replacement);
  g_signal_emit (self, signals[TRIALS_CHANGED], 0);
  announce_step (self);
  /* Else each worker's heap keeps what it freed, and the next run is read by other workers. */
  pp_heap_trim ();
}

void
pp_session_replace_trial (PpSession *self, const PpSelection *selection, const char *view)
{
  swap_silently (self, pp_session_get_selection (self)->whole, selection->whole);
  pp_session_select (self, selection, view);
  g_signal_emit (self, signals[TRIALS_CHANGED], 0);
  g_signal_emit (self, signals[CHANGED], 0);
}

void
pp_session_repaint (PpSession *self)
{
  g_signal_emit (self, signals[REPAINT], 0);
}

void
pp_session_notify (PpSession *self, const char *text)
{
  g_signal_emit (self, signals[NOTIFY_USER], 0, text);
}
