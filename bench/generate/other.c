/* A run with call paths as other profilers would write it. Cube has all threads in one file; the others get a folder
 * with a file for each rank. */
#include "writers.h"

#define TAR_BLOCK 512
/* Microseconds of a routine's own time for each of perf's samples, past the first. */
#define PERF_PERIOD 2e6

typedef struct
{
  const BenchRun *run;
  char **names;                      /* by timer, as a symbol table has them */
  guint *first_child, *next_sibling; /* by function; 0 for none */
  guint *order, *depths;             /* the root and the paths, depth first; by function */
  guint n;
} Tree;

static void
tree_clear (Tree *self)
{
  g_strfreev (self->names);
  g_free (self->first_child);
  g_free (self->next_sibling);
  g_free (self->order);
  g_free (self->depths);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Tree, tree_clear)

static void
visit (Tree *self, guint function, guint depth)
{
  self->order[self->n++] = function;
  self->depths[function] = depth;
  for (guint child = self->first_child[function]; child != 0; child = self->next_sibling[child])
    visit (self, child, depth + 1);
}

static Tree
make_tree (const BenchRun *run)
{
  guint n = run->n_functions, n_timers = run->settings.timers;
  if (run->settings.paths == 0)
    g_error ("this format needs --paths");
  Tree self = {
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

static const char *
get_name (const Tree *self, guint function)
{
  return self->names[self->run->functions[function].timer];
}

/* Cube */

static void
write_member (FILE *file, const char *name, gconstpointer data, gsize size)
{
  char header[TAR_BLOCK] = { 0 }, padding[TAR_BLOCK] = { 0 };
  g_strlcpy (header, name, 100);
  g_snprintf (header + 100, 57, "0000644 0000000 0000000 %011zo 00000000000         ", size);
  g_strlcpy (header + 257, "ustar  ", 8);
  header[156] = '0';
  guint sum = 0;
  for (guint i = 0; i < TAR_BLOCK; i++)
    sum += (guint8)header[i];
  g_snprintf (header + 148, 8, "%06o", sum);
  fwrite (header, 1, TAR_BLOCK, file);
  fwrite (data, 1, size, file);
  fwrite (padding, 1, -size % TAR_BLOCK, file);
}

static void
append_cube_metrics (GString *xml, const BenchRun *run)
{
  g_string_append (xml, "<metrics>\n");
  for (int id = 0; id <= run->settings.metrics; id++)
    {
      const char *name = id == 0 ? "Visits" : id == 1 ? "Time" : bench_get_metric_name (id - 1);
      g_string_append_printf (xml,
                              "<metric id=\"%d\" type=\"%s\">\n<disp_name>%s</disp_name>\n<uniq_name>%s</uniq_name>\n"
                              "<dtype>%s</dtype>\n<uom>%s</uom>\n<url></url>\n<descr></descr>\n</metric>\n",
                              id, id == 0 ? "EXCLUSIVE" : "INCLUSIVE", name,
                              id == 0   ? "visits"
                              : id == 1 ? "time"
                                        : name,
                              id == 1 ? "DOUBLE" : "UINT64", id == 1 ? "sec" : "occ");
    }
  g_string_append (xml, "</metrics>\n");
}

static GString *
make_anchor (const Tree *tree)
{
  const BenchRun *run = tree->run;
  GString *xml = g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<cube version=\"4.4\">\n"
                               "<attr key=\"Creator\" value=\"bench-generate\"/>\n");
  append_cube_metrics (xml, run);
  g_string_append (xml, "<program>\n");
  for (int t = 0; t < run->settings.timers; t++)
    g_string_append_printf (xml,
                            "<region id=\"%d\" mod=\"app.c\" begin=\"-1\" end=\"-1\">\n<name>%s</name>\n"
                            "<paradigm>%s</paradigm>\n<role>function</role>\n<url></url>\n<descr></descr>\n</region>\n",
                            t, tree->names[t], g_str_equal (run->functions[t].groups, "MPI") ? "mpi" : "compiler");
  for (guint i = 0; i < tree->n; i++)
    {
      g_string_append_printf (xml, "<cnode id=\"%u\" calleeId=\"%u\">\n", i, run->functions[tree->order[i]].timer);
      guint next_depth = i + 1 < tree->n ? tree->depths[tree->order[i + 1]] : 0;
      for (guint depth = tree->depths[tree->order[i]] + 1; depth > next_depth; depth--)
        g_string_append (xml, "</cnode>\n");
    }
  g_string_append (xml, "</program>\n<system>\n<systemtreenode Id=\"0\">\n<name>node n0</name>\n<class>node</class>\n");
  for (int rank = 0; rank < run->settings.threads; rank++)
    g_string_append_printf (
        xml,
        "<locationgroup Id=\"%d\">\n<name>MPI Rank %d</name>\n<rank>%d</rank>\n<type>process</type>\n"
        "<location Id=\"%d\">\n<name>Master thread</name>\n<rank>0</rank>\n<type>thread</type>\n"
        "</location>\n</locationgroup>\n",
        rank, rank, rank, rank);
  return g_string_append (xml, "</systemtreenode>\n</system>\n</cube>\n");
}

/* Inclusive metrics number all the children of a call before they go down. */
static void
number_by_families (const Tree *tree, guint function, guint *order, guint *n)
{
  for (guint child = tree->first_child[function]; child != 0; child = tree->next_sibling[child])
    order[(*n)++] = child;
  for (guint child = tree->first_child[function]; child != 0; child = tree->next_sibling[child])
    number_by_families (tree, child, order, n);
}

static void
write_cube_metric (FILE *file, const Tree *tree, int id, const guint *order)
{
  gsize n_threads = tree->run->settings.threads;
  g_autoptr (GString) index = g_string_new ("CUBEX.INDEX"), data = g_string_new ("CUBEX.DATA");
  g_string_append_len (index, (const char *)&(guint32){ 1 }, 4);
  g_string_append_len (index, "\0\0\1", 3);
  g_string_append_len (index, (const char *)&tree->n, 4);
  for (guint32 position = 0; position < tree->n; position++)
    g_string_append_len (index, (const char *)&position, 4);

  gsize start = data->len;
  g_string_set_size (data, start + tree->n * n_threads * 8);
  for (gsize rank = 0; rank < n_threads; rank++)
    {
      g_autoptr (BenchThread) thread = bench_thread_new (tree->run, rank);
      for (gsize i = 0; i < tree->n; i++)
        {
          double value = bench_thread_get_row (thread, tree->run,
                                               order[i])[id == 0 ? PP_COLUMN_CALLS : PP_COLUMN_INCLUSIVE (id - 1)];
          memcpy (data->str + start + (i * n_threads + rank) * 8,
                  id == 1 ? (gpointer) & (double){ value / 1e6 } : &(guint64){ value }, 8);
        }
    }
  g_autofree char *data_name = g_strdup_printf ("%d.data", id), *index_name = g_strdup_printf ("%d.index", id);
  write_member (file, data_name, data->str, data->len);
  write_member (file, index_name, index->str, index->len);
}

void
bench_write_cube (const BenchRun *run, const char *path)
{
  g_auto (Tree) tree = make_tree (run);
  g_autofree guint *by_families = g_new0 (guint, tree.n);
  number_by_families (&tree, 0, by_families, &(guint){ 1 });

  FILE *file = bench_open (path);
  for (int id = 0; id <= run->settings.metrics; id++)
    write_cube_metric (file, &tree, id, id == 0 ? tree.order : by_families);
  g_autoptr (GString) anchor = make_anchor (&tree);
  write_member (file, "anchor.xml", anchor->str, anchor->len);
  fwrite ((char[2 *TAR_BLOCK]){ 0 }, 2, TAR_BLOCK, file);
  bench_close (file);
}

/* Text, a file for each rank */

typedef struct
{
  const Tree *tree;
  const BenchThread *thread;
  FILE *file;
} Rank;

static double
get (const Rank *self, guint function, gsize column)
{
  return bench_thread_get_row (self->thread, self->tree->run, function)[column];
}

#define CALLS(self, function) get ((self), (function), PP_COLUMN_CALLS)
#define OWN_TIME(self, function) get ((self), (function), PP_COLUMN_EXCLUSIVE (0))
#define WHOLE_TIME(self, function) get ((self), (function), PP_COLUMN_INCLUSIVE (0))

static void
write_ranks (const BenchRun *run, const char *folder, const char *prefix, const char *suffix,
             void (*write) (const Rank *))
{
  g_auto (Tree) tree = make_tree (run);
  for (int rank = 0; rank < run->settings.threads; rank++)
    {
      g_autofree char *path = g_strdup_printf ("%s/%s.%d%s", folder, prefix, rank, suffix);
      g_autoptr (BenchThread) thread = bench_thread_new (run, rank);
      FILE *file = bench_open (path);
      write (&(Rank){ &tree, thread, file });
      bench_close (file);
    }
}

static void
write_stack (const Rank *self, guint function)
{
  guint parent = self->tree->run->functions[function].parent;
  if (parent != PP_NONE)
    write_stack (self, parent);
  fprintf (self->file, "%s%s", parent != PP_NONE ? ";" : "", get_name (self->tree, function));
}

static void
write_folded (const Rank *self)
{
  for (guint i = 0; i < self->tree->n; i++)
    if (CALLS (self, self->tree->order[i]) > 0)
      {
        write_stack (self, self->tree->order[i]);
        fprintf (self->file, " %.0f\n", OWN_TIME (self, self->tree->order[i]));
      }
}

static void
write_perf (const Rank *self)
{
  const BenchFunction *functions = self->tree->run->functions;
  for (guint i = 0; i < self->tree->n; i++)
    {
      double time = OWN_TIME (self, self->tree->order[i]);
      for (guint n = ceil (time / PERF_PERIOD), sample = 0; sample < n; sample++)
        {
          fprintf (self->file, "app  4711  %u.%06u: %10.0f cpu-clock: \n", i, sample, 1000 * time / n);
          for (guint f = self->tree->order[i]; f != PP_NONE; f = functions[f].parent)
            fprintf (self->file, "\t%16x %s+0x%x (/opt/app/bin/app)\n", 0x1000 * functions[f].timer,
                     get_name (self->tree, f), f % 256);
          fputc ('\n', self->file);
        }
    }
}

/* A routine comes again for each of its paths, which readers add up. */
static void
write_callgrind (const Rank *self)
{
  const Tree *tree = self->tree;
  fputs ("# callgrind format\nversion: 1\ncreator: callgrind-3.19.0\npositions: line\nevents: Ir\n\nfl=(1) app.c\n",
         self->file);
  for (int t = 0; t < tree->run->settings.timers; t++)
    if (CALLS (self, t) > 0)
      fprintf (self->file, "fn=(%d) %s\n", t, tree->names[t]);
  for (guint i = 0; i < tree->n; i++)
    {
      guint f = tree->order[i];
      if (CALLS (self, f) > 0)
        fprintf (self->file, "\nfn=(%u)\n%u %.0f\n", tree->run->functions[f].timer, i, OWN_TIME (self, f));
      for (guint child = tree->first_child[f]; child != 0; child = tree->next_sibling[child])
        if (CALLS (self, child) > 0)
          fprintf (self->file, "cfn=(%u)\ncalls=%.0f 1\n+1 %.0f\n", tree->run->functions[child].timer,
                   CALLS (self, child), WHOLE_TIME (self, child));
    }
  fprintf (self->file, "\ntotals: %.0f\n", WHOLE_TIME (self, 0));
}

static void
write_gprof_call (const Rank *self, guint path, guint named)
{
  guint timer = self->tree->run->functions[path].timer;
  g_autofree char *calls = g_strdup_printf ("%7.0f/%.0f", CALLS (self, path), CALLS (self, timer));
  fprintf (self->file, "%12s %7.2f %7.2f %-15s     %s [%u]\n", "", OWN_TIME (self, path) / 1e6,
           (WHOLE_TIME (self, path) - OWN_TIME (self, path)) / 1e6, calls, self->tree->names[named], named + 1);
}

static void
write_gprof (const Rank *self)
{
  const BenchRun *run = self->tree->run;
  guint n_timers = run->settings.timers;
  /* Lists of the paths that end in each timer, which start at the timer. */
  g_autofree guint *next = g_new0 (guint, run->n_functions);
  for (guint f = n_timers; f < run->n_functions; f++)
    if (CALLS (self, f) > 0)
      {
        next[f] = next[run->functions[f].timer];
        next[run->functions[f].timer] = f;
      }

  fputs ("\t\t\tCall graph\n\n\ngranularity: each sample hit covers 2 byte(s)\n\nindex % time    self  children    "
         "called     name\n",
         self->file);
  for (guint t = 0; t < n_timers; t++)
    {
      if (CALLS (self, t) == 0)
        continue;
      for (guint f = next[t]; f != 0; f = next[f])
        write_gprof_call (self, f, run->functions[run->functions[f].parent].timer);
      g_autofree char *index = g_strdup_printf ("[%u]", t + 1);
      fprintf (self->file, "%-6s %5.1f %7.2f %7.2f %7.0f         %s %s\n", index,
               100 * WHOLE_TIME (self, t) / WHOLE_TIME (self, 0), OWN_TIME (self, t) / 1e6,
               (WHOLE_TIME (self, t) - OWN_TIME (self, t)) / 1e6, CALLS (self, t), self->tree->names[t], index);
      guint f = t;
      do
        for (guint child = self->tree->first_child[f]; child != 0; child = self->tree->next_sibling[child])
          if (CALLS (self, child) > 0)
            write_gprof_call (self, child, run->functions[child].timer);
      while ((f = next[f]) != 0);
      fputs ("-----------------------------------------------\n", self->file);
    }
}

/* Each path is a timer of its own, so that none has several parents. */
static void
write_gptl (const Rank *self)
{
  const int width = 100;
  fprintf (self->file,
           "GPTL was built without threading\n\nStats for thread 0:\n%*s Called  Recurse Wallclock max       min\n",
           width + 2, "");
  for (guint i = 0; i < self->tree->n; i++)
    {
      guint f = self->tree->order[i];
      int indent = 2 * self->tree->depths[f];
      g_autofree char *name = g_strdup_printf ("%s_%u", get_name (self->tree, f), f);
      double each = WHOLE_TIME (self, f) / 1e6 / CALLS (self, f);
      if (CALLS (self, f) > 0)
        fprintf (self->file, "  %*s%-*s %8.0f    -   %9.3f %9.3f %9.3f\n", indent, "", width - indent, name,
                 CALLS (self, f), WHOLE_TIME (self, f) / 1e6, each, each);
    }
  fputs ("\nOverhead sum = 0 wallclock seconds\nTotal calls  = 0\n", self->file);
}

void
bench_write_folded (const BenchRun *run, const char *path)
{
  write_ranks (run, path, "app", ".folded", write_folded);
}

void
bench_write_perf (const BenchRun *run, const char *path)
{
  write_ranks (run, path, "perf", ".txt", write_perf);
}

void
bench_write_callgrind (const BenchRun *run, const char *path)
{
  write_ranks (run, path, "callgrind.out", "", write_callgrind);
}

void
bench_write_gprof (const BenchRun *run, const char *path)
{
  write_ranks (run, path, "gprof", ".txt", write_gprof);
}

void
bench_write_gptl (const BenchRun *run, const char *path)
{
  write_ranks (run, path, "timing", "", write_gptl);
}
