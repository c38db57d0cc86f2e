#include "model/trace/query/waits.h"

#include "model/parallel.h"
#include "model/trace/index.h"

typedef struct
{
  gint64 ticks;
  guint64 n;
} Sum;

typedef struct
{
  PpIndex keys; /* the path above the late track */
  GArray *sums;
} Tally;

/* The nth call of one collective operation on every thread. */
typedef struct
{
  gint64 last_entry, first_exit;
  guint last_track;
} Meeting;

typedef struct
{
  GArray *meetings; /* NULL until a thread has called it */
  gboolean is_uneven;
} Operation;

typedef struct
{
  const PpTrial *trial;
  const PpTrace *trace;
  guint8 *wanted;        /* by path */
  Operation *operations; /* by function */
  GMutex lock;
  Tally *tallies; /* by worker */
} Search;

static void
tally_add (Tally *self, guint64 key, Sum sum)
{
  if (self->sums == NULL)
    self->sums = g_array_new (FALSE, TRUE, sizeof (Sum));
  guint number = pp_index_intern (&self->keys, key);
  g_array_set_size (self->sums, self->keys.n);
  g_array_index (self->sums, Sum, number).ticks += sum.ticks;
  g_array_index (self->sums, Sum, number).n += sum.n;
}

static void
tally_clear (Tally *self)
{
  pp_index_clear (&self->keys);
  g_clear_pointer (&self->sums, g_array_unref);
}

static void
add_wait (const Search *self, guint worker, guint path, guint late_track, gint64 from, gint64 to)
{
  gint64 ticks = MIN (to, self->trace->until) - MAX (from, self->trace->from);
  if (ticks > 0)
    tally_add (&self->tallies[worker], pp_index_key (path, late_track), (Sum){ ticks, 1 });
}

static Search
search_new (const PpTrial *trial, gboolean (*is_wanted) (const char *name))
{
  const PpTrace *trace = pp_trial_get_trace (trial);
  Search self = { trial, trace, g_new0 (guint8, trace->n_paths), .tallies = g_new0 (Tally, pp_parallel_get_jobs ()) };
  for (guint p = 1; p < trace->n_paths; p++)
    self.wanted[p] = is_wanted (trace->functions[trace->paths[p].function].name);
  return self;
}

static int
compare_waits (gconstpointer a, gconstpointer b)
{
  const PpWait *first = a, *second = b;
  if (first->time != second->time)
    return first->time < second->time ? 1 : -1;
  return (first->path > second->path) - (first->path < second->path);
}

static GArray *
search_finish (Search *self)
{
  Tally *all = &self->tallies[0];
  for (Tally *other = all + 1; other < all + pp_parallel_get_jobs (); tally_clear (other++))
    for (guint i = 0; i < other->keys.n; i++)
      tally_add (all, other->keys.keys[i], g_array_index (other->sums, Sum, i));

  GArray *waits = g_array_new (FALSE, TRUE, sizeof (PpWait));
  g_auto (PpIndex) paths = { 0 };
  for (guint i = 0; i < all->keys.n; i++)
    {
      guint path = all->keys.keys[i] >> 32, track = (guint32)all->keys.keys[i], w = pp_index_intern (&paths, path);
      Sum sum = g_array_index (all->sums, Sum, i);
      PpWait *wait = &g_array_index (g_array_set_size (waits, paths.n), PpWait, w);
      gboolean is_later = sum.ticks > wait->late_time || (sum.ticks == wait->late_time && track < wait->late_track);
      *wait = (PpWait){ path, wait->time + sum.ticks, wait->n_waits + sum.n, is_later ? track : wait->late_track,
                        fmax (wait->late_time, sum.ticks) };
    }
  for (guint w = 0; w < waits->len; w++)
    {
      PpWait *wait = &g_array_index (waits, PpWait, w);
      wait->time = pp_trace_to_microseconds (self->trace, wait->time);
      wait->late_time = pp_trace_to_microseconds (self->trace, wait->late_time);
    }
  g_array_sort (waits, compare_waits);
  tally_clear (all);
  g_free (self->tallies);
  g_free (self->wanted);
  return waits;
}

/* Late senders */

static gboolean
is_mpi (const char *name)
{
  return g_ascii_strncasecmp (name, "MPI_", strlen ("MPI_")) == 0;
}

static void
find_late_senders (gsize thread, guint worker, gpointer data)
{
  const Search *self = data;
  const PpTrack *track = pp_trial_get_track (self->trial, thread);
  const PpMessageList *receives = &track->messages[PP_RECEIVES];
  PpCursor cursor = pp_cursor_at_time (track, self->trace->from);
  gint64 counted_until = 0;
  for (gsize i = pp_message_list_seek (receives, self->trace->from);
       i < receives->n && cursor.start < self->trace->until; i++)
    {
      const PpMessageEnd *receive = &receives->ends[i];
      while (cursor.end < receive->time && pp_cursor_next (&cursor))
        ;
      guint sender;
      const PpMessageEnd *send = pp_trace_get_partner (self->trace, PP_RECEIVES, receive, &sender);
      if (send == NULL || send->time > receive->time || cursor.path != receive->path || !self->wanted[receive->path])
        continue;
      /* One call can wait for several messages at once. */
      add_wait (self, worker, receive->path, sender, MAX (cursor.start, counted_until), send->time);
      counted_until = MAX (counted_until, send->time);
    }
}

GArray *
pp_waits_list_late_senders (const PpTrial *trial)
{
  Search search = search_new (trial, is_mpi);
  pp_parallel_for (pp_trial_get_n_threads (trial), find_late_senders, &search);
  return search_finish (&search);
}

/* Collective operations */

static gboolean
needs_all_ranks (const char *name)
{
  static const char *const starts[]
      = { "MPI_Barrier", "MPI_Allreduce", "MPI_Allgather", "MPI_Alltoall", "MPI_Reduce_scatter" };
  for (gsize i = 0; i < G_N_ELEMENTS (starts); i++)
    if (g_ascii_strncasecmp (name, starts[i], strlen (starts[i])) == 0)
      return TRUE;
  return FALSE;
}

typedef struct
{
  guint path, serial; /* among the thread's calls of its function */
  gint64 start, end;
} Call;

/* Counts the calls of each function in @counts. */
static GArray *
list_calls (const Search *self, const PpTrack *track, guint *counts)
{
  GArray *calls = g_array_new (FALSE, FALSE, sizeof (Call));
  const guint8 *wanted = self->wanted;
  for (PpCursor cursor = pp_cursor_at_block (track, 0); pp_cursor_next (&cursor);)
    if (G_UNLIKELY (wanted[cursor.path]))
      {
        Call call = { cursor.path, counts[self->trace->paths[cursor.path].function]++, cursor.start };
        while (pp_cursor_next (&cursor) && cursor.path >= call.path)
          ;
        call.end = cursor.start;
        g_array_append_val (calls, call);
      }
  return calls;
}

static void
join_meetings (gsize t, guint worker, gpointer data)
{
  Search *self = data;
  g_autofree guint *counts = g_new0 (guint, self->trace->n_functions);
  g_autoptr (GArray) calls = list_calls (self, self->trace->tracks[t], counts);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  for (guint i = 0; i < calls->len; i++)
    {
      const Call *call = &g_array_index (calls, Call, i);
      guint function = self->trace->paths[call->path].function;
      Operation *operation = &self->operations[function];
      if (operation->meetings == NULL)
        for (operation->meetings = g_array_new (FALSE, FALSE, sizeof (Meeting));
             operation->meetings->len < counts[function];)
          g_array_append_vals (operation->meetings, &(Meeting){ -1, G_MAXINT64 }, 1);
      if ((operation->is_uneven |= operation->meetings->len != counts[function]))
        continue;

      Meeting *meeting = &g_array_index (operation->meetings, Meeting, call->serial);
      meeting->first_exit = MIN (meeting->first_exit, call->end);
      if (call->start > meeting->last_entry || (call->start == meeting->last_entry && t < meeting->last_track))
        *meeting = (Meeting){ call->start, meeting->first_exit, t };
    }
}

static void
find_early_arrivals (gsize thread, guint worker, gpointer data)
{
  const Search *self = data;
  g_autofree guint *counts = g_new0 (guint, self->trace->n_functions);
  g_autoptr (GArray) calls = list_calls (self, pp_trial_get_track (self->trial, thread), counts);
  for (guint i = 0; i < calls->len; i++)
    {
      const Call *call = &g_array_index (calls, Call, i);
      const Operation *operation = &self->operations[self->trace->paths[call->path].function];
      const Meeting *meeting
          = operation->is_uneven ? NULL : &g_array_index (operation->meetings, Meeting, call->serial);
      if (meeting != NULL && meeting->last_entry <= meeting->first_exit)
        add_wait (self, worker, call->path, meeting->last_track, call->start, meeting->last_entry);
    }
}

GArray *
pp_waits_list_collectives (const PpTrial *trial)
{
  Search search = search_new (trial, needs_all_ranks);
  if (memchr (search.wanted, TRUE, search.trace->n_paths) == NULL)
    return search_finish (&search);

  g_autofree Operation *operations = search.operations = g_new0 (Operation, search.trace->n_functions);
  g_mutex_init (&search.lock);
  pp_parallel_for (search.trace->n_tracks, join_meetings, &search);
  pp_parallel_for (pp_trial_get_n_threads (trial), find_early_arrivals, &search);
  g_mutex_clear (&search.lock);
  for (guint f = 0; f < search.trace->n_functions; f++)
    g_clear_pointer (&operations[f].meetings, g_array_unref);
  return search_finish (&search);
}
