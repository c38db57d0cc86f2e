#include "io/ktau/match.h"

#define MAX_NAMED_FILES 8
#define N_ID_FIELDS 3

typedef struct
{
  PpKtauThread kernel;
  guint n_claims;
} Task;

typedef struct
{
  GHashTable *hosts; /* the suffixes of the user folders */
  GPtrArray *tasks;
  GHashTable *by_key; /* "host/field/id" -> GPtrArray of Task */
} Index;

/* Files of one fate, of which the first few are named. */
typedef struct
{
  guint n;
  GString *names;
} Report;

static void
report_add (Report *self, const PpKtauPart *part, guint thread)
{
  if (self->n++ == 0)
    self->names = g_string_new (NULL);
  PpThreadId id = pp_trial_get_thread_id (part->trial, thread);
  if (self->n <= MAX_NAMED_FILES)
    g_string_append_printf (self->names, "%s%s/profile.%d.%d.%d", self->n > 1 ? ", " : "", part->folder, id.node,
                            id.context, id.thread);
  else if (self->n == MAX_NAMED_FILES + 1)
    g_string_append (self->names, ", …");
}

static void
report_send (Report *self, PpReading *reading, const char *heading)
{
  if (self->n == 0)
    return;
  pp_reading_note (reading, "%s (%u): %s", heading, self->n, self->names->str);
  g_string_free (self->names, TRUE);
}

static char *
dup_key (const char *host, int field, gint32 id)
{
  return g_strdup_printf ("%s/%d/%d", host, field, id);
}

/* Ids are unique only on one host, so a folder that is named after a host serves only that one. */
static void
index_part (Index *self, const PpKtauPart *part)
{
  const char *host = g_hash_table_contains (self->hosts, part->suffix) ? part->suffix : "";
  for (guint thread = 0; thread < pp_trial_get_n_threads (part->trial); thread++)
    {
      Task *task = g_memdup2 (&(Task){ { part, thread } }, sizeof (Task));
      g_ptr_array_add (self->tasks, task);
      PpThreadId id = pp_trial_get_thread_id (part->trial, thread);
      const gint32 fields[N_ID_FIELDS] = { id.node, id.context, id.thread };
      for (int field = 0; field < N_ID_FIELDS; field++)
        {
          g_autofree char *key = dup_key (host, field, fields[field]);
          GPtrArray *tasks = g_hash_table_lookup (self->by_key, key);
          if (tasks == NULL)
            g_hash_table_insert (self->by_key, g_steal_pointer (&key), tasks = g_ptr_array_new ());
          g_ptr_array_add (tasks, task);
        }
    }
}

/* The tasks that may be the thread with the Linux id @tid on @host, or NULL. */
static const GPtrArray *
find_candidates (const Index *self, const char *host, gint32 tid)
{
  /* 0 and 1 are what the unused fields of a name hold, and are no application's id. */
  for (int i = 0; tid > 1 && i < 2 * N_ID_FIELDS; i++)
    {
      g_autofree char *key = dup_key (i < N_ID_FIELDS ? host : "", i % N_ID_FIELDS, tid);
      const GPtrArray *tasks = g_hash_table_lookup (self->by_key, key);
      if (tasks != NULL)
        return tasks;
    }
  return NULL;
}

/* TAU with -ktau has each thread write every task of its host, and marks its own with a last field of 1. */
static Task *
choose (const GPtrArray *candidates)
{
  if (candidates == NULL || candidates->len == 1)
    return candidates != NULL ? candidates->pdata[0] : NULL;

  Task *marked = NULL;
  for (guint i = 0; i < candidates->len; i++)
    {
      Task *task = candidates->pdata[i];
      if (pp_trial_get_thread_id (task->kernel.part->trial, task->kernel.thread).thread != 1)
        continue;
      if (marked != NULL)
        return NULL;
      marked = task;
    }
  return marked;
}

static const GPtrArray *
find_thread_candidates (const Index *self, const PpKtauPart *user, guint thread)
{
  return find_candidates (self, user->suffix, pp_trial_get_thread_id (user->trial, thread).context);
}

static void
count_claims (const Index *self, const PpKtauPart *user)
{
  for (guint thread = 0; thread < pp_trial_get_n_threads (user->trial); thread++)
    {
      Task *task = choose (find_thread_candidates (self, user, thread));
      if (task != NULL)
        task->n_claims++;
    }
}

/* A task that two threads claim goes to neither, so that its time is not counted twice. */
static void
assign (const Index *self, PpKtauPart *user, Report *lonely, Report *ambiguous)
{
  user->partners = g_new0 (PpKtauThread, pp_trial_get_n_threads (user->trial));
  for (guint thread = 0; thread < pp_trial_get_n_threads (user->trial); thread++)
    {
      const GPtrArray *candidates = find_thread_candidates (self, user, thread);
      const Task *task = choose (candidates);
      if (task != NULL && task->n_claims == 1)
        user->partners[thread] = task->kernel;
      else
        report_add (candidates == NULL ? lonely : ambiguous, user, thread);
    }
}

void
pp_ktau_match (const GPtrArray *users, const GPtrArray *kernels, PpReading *reading)
{
  g_autoptr (GHashTable) hosts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) tasks = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) by_key
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
  Index index = { hosts, tasks, by_key };
  for (guint i = 0; i < users->len; i++)
    g_hash_table_add (hosts, ((PpKtauPart *)users->pdata[i])->suffix);
  for (guint i = 0; i < kernels->len; i++)
    index_part (&index, kernels->pdata[i]);
  for (guint i = 0; i < users->len; i++)
    count_claims (&index, users->pdata[i]);

  Report lonely = { 0 }, ambiguous = { 0 }, unused = { 0 };
  for (guint i = 0; i < users->len; i++)
    assign (&index, users->pdata[i], &lonely, &ambiguous);
  for (guint i = 0; i < tasks->len; i++)
    {
      const Task *task = tasks->pdata[i];
      if (task->n_claims != 1)
        report_add (&unused, task->kernel.part, task->kernel.thread);
    }
  report_send (&lonely, reading, _ ("Unmatched user profiles, kept without kernel data"));
  report_send (&ambiguous, reading, _ ("User profiles with an ambiguous thread id, kept without kernel data"));
  report_send (&unused, reading, _ ("Unmatched kernel profiles, left out"));
}
