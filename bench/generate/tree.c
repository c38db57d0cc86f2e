#include "tree.h"

void
bench_tree_clear (BenchTree *self)
{
  g_strfreev (self->names);
  g_free (self->first_child);
  g_free (self->next_sibling);
  g_free (self->order);
  g_free (self->depths);
}

static void
visit (BenchTree *self, guint function, guint depth)
{
  self->order[self->n++] = function;
  self->depths[function] = depth;
  for (guint child = self->first_child[function]; child != 0; child = self->next_sibling[child])
    visit (self, child, depth + 1);
}

BenchTree
bench_tree_make (const BenchRun *run)
{
  guint n = run->n_functions, n_timers = run->settings.timers;
  if (run->settings.paths == 0)
    g_error ("this format needs --paths");
  BenchTree self = {
    run, g_new0 (char *, n_timers + 1), g_new0 (guint, n), g_new0 (guint, n), g_new0 (guint, n), g_new0 (guint, n)
  };
  for (guint t = 0; t < n_timers; t++)
    {
      const char *name = run->functions[t].name;
      name += g_str_has_prefix (name, "void ") ? strlen ("void ") : 0;
      self.names[t] = t == 0 ? g_strdup ("main") : g_strndup (name, strcspn (name, "("));
    }
  for (guint f = n; f-- > n_timers;)
    {
      self.next_sibling[f] = self.first_child[run->functions[f].parent];
      self.first_child[run->functions[f].parent] = f;
    }
  visit (&self, 0, 0);
  return self;
}

const char *
bench_tree_get_name (const BenchTree *self, guint function)
{
  return self->names[self->run->functions[function].timer];
}
