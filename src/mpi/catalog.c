#include "mpi/catalog.h"

#include "model/cube/builder.h"

/* Functions with their groups, and events. */
#define NAMES_TYPE G_VARIANT_TYPE ("(a(ss)as)")
#define PAIRS_TYPE G_VARIANT_TYPE ("a(ss)")

static GBytes *
finish_encoding (GVariant *floating)
{
  g_autoptr (GVariant) variant = g_variant_ref_sink (floating);
  return g_variant_get_data_as_bytes (variant);
}

static GBytes *
encode_names (const PpTrial *trial)
{
  GVariantBuilder functions, events;
  g_variant_builder_init (&functions, PAIRS_TYPE);
  g_variant_builder_init (&events, G_VARIANT_TYPE_STRING_ARRAY);
  for (guint f = 0; f < pp_trial_get_n_measured (trial); f++)
    {
      g_autofree char *name = pp_trial_dup_function_name (trial, f);
      g_autofree char *groups = pp_trial_dup_function_groups (trial, f, "|");
      g_variant_builder_add (&functions, "(ss)", name, groups);
    }
  for (guint e = 0; e < pp_trial_get_n_events (trial); e++)
    g_variant_builder_add (&events, "s", pp_trial_get_event_name (trial, e));
  return finish_encoding (g_variant_new ("(a(ss)as)", &functions, &events));
}

/* A catalog is a trial of one thread that has every name. */
static PpBuilder *
start_catalog (void)
{
  PpBuilder *builder = pp_builder_new ();
  pp_builder_add_metric (builder, "none", NULL);
  return builder;
}

static void
add_names (PpBuilder *builder, GBytes *encoded)
{
  PpFeed *feed = pp_builder_get_feed (builder, 0);
  g_autoptr (GVariant) names = g_variant_ref_sink (g_variant_new_from_bytes (NAMES_TYPE, encoded, TRUE));
  g_autoptr (GVariantIter) functions = NULL, events = NULL;
  g_variant_get (names, "(a(ss)as)", &functions, &events);
  for (const char *name, *groups; g_variant_iter_next (functions, "(&s&s)", &name, &groups);)
    pp_feed_get_row (feed, pp_builder_add_function (builder, pp_span (name), pp_span (groups)));
  for (const char *name; g_variant_iter_next (events, "&s", &name);)
    pp_feed_add_samples (feed, pp_builder_add_event (builder, pp_span (name)), &(PpSamples){ 0 });
}

static PpTrial *
finish_catalog (PpBuilder *builder)
{
  pp_feed_end_thread (pp_builder_get_feed (builder, 0), (PpThreadId){ 0 });
  PpTrial *catalog = pp_builder_finish (builder, "catalog", NULL);
  g_assert (catalog != NULL);
  return catalog;
}

/* Up a binomial tree, so that no process reads the names of more than log2(N) others. */
static GBytes *
unite_names (MPI_Comm comm, const PpTrial *share)
{
  int rank = pp_mpi_get_rank (comm), size = pp_mpi_get_size (comm), distance = 1;
  g_autoptr (PpBuilder) builder = start_catalog ();
  g_autoptr (GBytes) own = encode_names (share);
  add_names (builder, own);
  g_clear_pointer (&own, g_bytes_unref);
  for (; distance < size && (rank & distance) == 0; distance *= 2)
    if (rank + distance < size)
      {
        g_autoptr (GBytes) theirs = pp_mpi_receive (comm, rank + distance);
        add_names (builder, theirs);
      }

  g_autoptr (PpTrial) united = finish_catalog (builder);
  g_autoptr (GBytes) names = encode_names (united);
  if (rank > 0)
    pp_mpi_send (comm, rank - distance, names);
  return pp_mpi_broadcast (comm, 0, rank == 0 ? names : NULL);
}

/* The metadata of the run's first thread, from whichever process has it. */
static GVariant *
get_first_metadata (MPI_Comm comm, const PpTrial *share)
{
  struct
  {
    int node, rank;
  } own = { pp_trial_get_thread_id (share, 0).node, pp_mpi_get_rank (comm) }, first;
  MPI_Allreduce (&own, &first, 1, MPI_2INT, MPI_MINLOC, comm);

  guint n;
  const PpAttribute *const *attributes = pp_trial_get_thread_metadata (share, 0, &n);
  GVariantBuilder pairs;
  g_variant_builder_init (&pairs, PAIRS_TYPE);
  for (guint i = 0; i < n; i++)
    g_variant_builder_add (&pairs, "(ss)", attributes[i]->key, attributes[i]->value);
  g_autoptr (GBytes) mine = finish_encoding (g_variant_builder_end (&pairs));
  g_autoptr (GBytes) theirs = pp_mpi_broadcast (comm, first.rank, first.rank == own.rank ? mine : NULL);
  return g_variant_ref_sink (g_variant_new_from_bytes (PAIRS_TYPE, theirs, TRUE));
}

static gboolean
is_contradicted (const PpTrial *share, const char *key, const char *value)
{
  for (guint t = 0; t < pp_trial_get_n_threads (share); t++)
    {
      const char *own = pp_trial_lookup_metadata (share, t, key);
      if (own != NULL && !g_str_equal (own, value))
        return TRUE;
    }
  return FALSE;
}

/* As in one process: what the file states for the run, and what the first thread has and no other contradicts. */
static void
add_shared_metadata (PpBuilder *builder, MPI_Comm comm, const PpTrial *share)
{
  g_autoptr (GVariant) first = get_first_metadata (comm, share);
  gsize n = g_variant_n_children (first);
  g_autofree int *contradicted = g_new0 (int, n + 1);
  const char *key, *value;
  for (gsize i = 0; i < n; i++)
    {
      g_variant_get_child (first, i, "(&s&s)", &key, &value);
      contradicted[i] = is_contradicted (share, key, value);
    }
  MPI_Allreduce (MPI_IN_PLACE, contradicted, n, MPI_INT, MPI_LOR, comm);
  for (gsize i = 0; i < n; i++)
    {
      g_variant_get_child (first, i, "(&s&s)", &key, &value);
      if (!contradicted[i])
        pp_builder_set_metadata (builder, key, value);
    }

  guint n_stated;
  const PpAttribute *const *stated = pp_trial_get_metadata (share, &n_stated);
  for (guint i = 0; i < n_stated; i++)
    pp_builder_set_metadata (builder, stated[i]->key, stated[i]->value);
}

static gboolean
check_metrics (MPI_Comm comm, const PpTrial *share, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint m = 0; m < pp_trial_get_n_metrics (share); m++)
    g_string_append_printf (names, "%s\n", pp_trial_get_metric (share, m)->name);
  return pp_mpi_agree (comm, names->str)
         || pp_fail (error, PP_ERROR_FAILED,
                     _ ("The ranks of this run have different metrics. Pack it with paraprof."));
}

PpTrial *
pp_catalog_agree (MPI_Comm comm, const PpTrial *share, GError **error)
{
  if (!check_metrics (comm, share, error))
    return NULL;
  g_autoptr (GBytes) names = unite_names (comm, share);
  g_autoptr (PpBuilder) builder = start_catalog ();
  add_names (builder, names);
  add_shared_metadata (builder, comm, share);
  return finish_catalog (builder);
}
