/* Measures random programs the way TAU does, at each depth, and checks the joined tree against the truth. */
#include "model/calls/tree/tree.h"
#include "support/support.h"

#define N_FUNCTIONS 7
#define N_STEPS 120
#define MAX_STACK 9

typedef struct
{
  double calls, children, exclusive, inclusive;
  guint open; /* how many times it is on the stack */
} Row;

typedef struct
{
  GHashTable *rows; /* name -> Row */
  guint depth;      /* TAU_CALLPATH_DEPTH */
  guint stack[MAX_STACK], n;
} Profiler;

/* The row of the @length frames that end just before @end. */
static Row *
get_row (Profiler *self, guint end, guint length)
{
  g_autoptr (GString) name = g_string_new (NULL);
  for (guint i = end - length; i < end; i++)
    g_string_append_printf (name, "%sf%u", name->len > 0 ? " => " : "", self->stack[i]);
  if (!g_hash_table_contains (self->rows, name->str))
    g_hash_table_insert (self->rows, g_strdup (name->str), g_new0 (Row, 1));
  return g_hash_table_lookup (self->rows, name->str);
}

/* Adds to the flat row and the path of the top frame. */
static void
charge (Profiler *self, Row change)
{
  for (guint k = 0; k < MIN (self->n, 2); k++)
    {
      Row *row = get_row (self, self->n, k == 0 ? 1 : MIN (self->n, self->depth));
      row->calls += change.calls;
      row->children += change.children;
      row->exclusive += change.exclusive;
      row->open += change.open;
    }
}

static void
spend (Profiler *self, double time)
{
  charge (self, (Row){ .exclusive = time });
  GHashTableIter iter;
  Row *row;
  g_hash_table_iter_init (&iter, self->rows);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *)&row))
    row->inclusive += row->open > 0 ? time : 0;
}

static void
call (Profiler *self, guint function)
{
  charge (self, (Row){ .children = 1 });
  self->stack[self->n++] = function;
  charge (self, (Row){ .calls = 1, .open = 1 });
}

static PpTrial *
measure (guint32 seed, gboolean recursive, guint depth)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GHashTable) rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  Profiler profiler = { rows, depth };
  call (&profiler, 0);
  for (guint step = 0; step < N_STEPS; step++)
    {
      guint callee = g_rand_int_range (random, 0, N_FUNCTIONS);
      gboolean allowed = profiler.n < MAX_STACK && (recursive || callee > profiler.stack[profiler.n - 1]);
      if (allowed && (step == 0 || g_rand_int_range (random, 0, recursive ? 2 : 5) > 0))
        call (&profiler, callee);
      else if (profiler.n > 1)
        {
          charge (&profiler, (Row){ .open = -1 });
          profiler.n--;
        }
      spend (&profiler, g_rand_int_range (random, 1, 100));
    }

  g_autoptr (GString) text = g_string_new ("thread 0 0 0\n");
  GHashTableIter iter;
  const char *name;
  const Row *row;
  g_hash_table_iter_init (&iter, rows);
  while (g_hash_table_iter_next (&iter, (gpointer *)&name, (gpointer *)&row))
    g_string_append_printf (text, "%s; %.0f %.0f %.0f %.0f\n", name, row->calls, row->children, row->exclusive,
                            row->inclusive);
  return pp_test_trial (text->str);
}

/* Each node is its exclusive value plus its children, and each function's nodes add up to its flat row. */
static void
assert_adds_up (const PpTrial *trial, const PpCallTree *tree)
{
  guint n;
  const PpCallNode *nodes = pp_call_tree_get_nodes (tree, &n);
  double *by_value[PP_N_VALUES] = { NULL };
  pp_call_tree_dup_several (tree, 0, (PpValue[]){ PP_VALUE_CALLS, PP_VALUE_EXCLUSIVE, PP_VALUE_INCLUSIVE }, 3,
                            by_value);
  g_autofree double *calls = by_value[PP_VALUE_CALLS], *exclusive = by_value[PP_VALUE_EXCLUSIVE],
                    *inclusive = by_value[PP_VALUE_INCLUSIVE];
  g_assert_cmpuint (nodes[0].end, ==, n);
  pp_assert_near (inclusive[0], pp_test_value (trial, 0, "f0", PP_VALUE_INCLUSIVE));
  for (guint i = 0; i < n; i++)
    {
      double sum = exclusive[i], own_time = 0, own_calls = 0;
      for (guint child = i + 1; child < nodes[i].end; child = nodes[child].end)
        sum += inclusive[child];
      pp_assert_near (inclusive[i], sum);

      for (guint k = 0; k < n; k++)
        if (nodes[k].function == nodes[i].function)
          {
            own_time += exclusive[k];
            own_calls += calls[k];
          }
      const char *name = pp_trial_get_function (trial, nodes[i].function)->routine->name;
      pp_assert_near (own_time, pp_test_value (trial, 0, name, PP_VALUE_EXCLUSIVE));
      pp_assert_near (own_calls, pp_test_value (trial, 0, name, PP_VALUE_CALLS));
    }
}

static void
assert_exact_unless_marked (const PpTrial *trial, const PpCallTree *tree, const PpTrial *truth)
{
  guint n;
  const PpCallNode *nodes = pp_call_tree_get_nodes (tree, &n);
  g_autofree double *inclusive = pp_call_tree_dup_weights (tree);
  for (guint i = 0; i < n; i++)
    {
      if (nodes[i].flags & PP_NODE_ESTIMATED)
        continue;
      g_autoptr (GString) path = g_string_new (NULL);
      for (guint up = i; up != PP_NONE; up = nodes[up].parent)
        {
          g_string_prepend (path, up != i ? " => " : "");
          g_string_prepend (path, pp_trial_get_function (trial, nodes[up].function)->routine->name);
        }
      pp_assert_near (inclusive[i], pp_test_value (truth, 0, path->str, PP_VALUE_INCLUSIVE));
    }
}

static void
test_random_programs (gconstpointer recursive)
{
  const guint depths[] = { 2, 3, 4, MAX_STACK };
  for (guint32 seed = 0; seed < 25; seed++)
    {
      g_autoptr (PpTrial) truth = measure (seed, recursive != NULL, MAX_STACK);
      for (guint i = 0; i < G_N_ELEMENTS (depths); i++)
        {
          g_autoptr (PpTrial) trial = measure (seed, recursive != NULL, depths[i]);
          g_autoptr (PpSelection) selection = pp_selection_new (trial);
          g_autoptr (PpCallTree) tree = pp_call_tree_new (selection, NULL);
          assert_adds_up (trial, tree);
          if (depths[i] == MAX_STACK)
            g_assert_false (pp_call_tree_get_flags (tree) & PP_NODE_ESTIMATED);
          if (recursive == NULL || depths[i] == MAX_STACK)
            assert_exact_unless_marked (trial, tree, truth);
        }
    }
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_data_func ("/joins/without-recursion", NULL, test_random_programs);
  g_test_add_data_func ("/joins/with-recursion", "", test_random_programs);
  return g_test_run ();
}
