/* A run with call paths as Score-P writes it: all threads in one Cube archive. */
#include "tree.h"
#include "writers.h"

#define TAR_BLOCK 512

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
make_anchor (const BenchTree *tree)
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
number_by_families (const BenchTree *tree, guint function, guint *order, guint *n)
{
  for (guint child = tree->first_child[function]; child != 0; child = tree->next_sibling[child])
    order[(*n)++] = child;
  for (guint child = tree->first_child[function]; child != 0; child = tree->next_sibling[child])
    number_by_families (tree, child, order, n);
}

static void
write_cube_metric (FILE *file, const BenchTree *tree, int id, const guint *order)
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
  g_auto (BenchTree) tree = bench_tree_make (run);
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
