/* Merged profiles and snapshots: a row of <profile_xml> roots, with NUL bytes and sometimes garbage between them.
 * One large file is parsed a window of roots at a time, and many files side by side. */
#include "io/tau/xml/assemble.h"
#include "io/tau/xml/blocks.h"
#include "io/tau/xml/markup.h"
#include "model/parallel.h"

#define ROOT_START "<profile_xml>"
#define ROOT_END "</profile_xml>"
#define BATCH_SIZE ((gsize)4 << 20)

typedef struct
{
  PpSpan text;
  guint lines_before; /* since the root before */
  guint n_lines;
  GPtrArray *blocks;
  GError *failure;
} Root;

typedef struct
{
  GPtrArray *blocks;
  GPtrArray *failures; /* GError, each with its place */
} File;

typedef struct
{
  PpReading *reading;
  PpXmlParser **parsers; /* by worker */
  File *files;
} Run;

/* One file being split into roots. */
typedef struct
{
  Run *run;
  File *file;
  const char *path;
  guint worker; /* PP_NONE if it is the only file, and so has all the workers */
  GArray *roots;
  guint line;
} Splitter;

static void
parse_root (gsize item, guint worker, gpointer data)
{
  Splitter *self = data;
  PpXmlParser **parser = &self->run->parsers[self->worker != PP_NONE ? self->worker : worker];
  if (*parser == NULL)
    *parser = pp_xml_parser_new ();
  Root *root = &g_array_index (self->roots, Root, item);
  root->blocks = g_ptr_array_new ();
  pp_xml_parse_root (*parser, root->text, root->blocks, &root->n_lines, &root->failure);
}

static void
add_failure (Splitter *self, guint line, GError *failure)
{
  g_prefix_error (&failure, "%s:%u: ", self->path, line);
  g_ptr_array_add (self->file->failures, failure);
}

static void
parse_roots (Splitter *self)
{
  if (self->worker == PP_NONE)
    pp_parallel_for (self->roots->len, parse_root, self);
  for (guint i = 0; i < self->roots->len; i++)
    {
      if (self->worker != PP_NONE)
        parse_root (i, self->worker, self);
      Root *root = &g_array_index (self->roots, Root, i);
      self->line += root->lines_before;
      for (guint b = 0; b < root->blocks->len; b++)
        {
          PpXmlBlock *block = root->blocks->pdata[b];
          block->path = self->path;
          block->line += self->line;
        }
      g_ptr_array_extend_and_steal (self->file->blocks, root->blocks);
      if (root->failure != NULL)
        add_failure (self, self->line + root->n_lines, root->failure);
      self->line += root->failure != NULL ? pp_xml_count_lines (root->text) : root->n_lines;
    }
  g_array_set_size (self->roots, 0);
}

/* Lists the whole roots in @window and returns what is left after them. */
static PpSpan
find_roots (Splitter *self, PpSpan window)
{
  for (const char *end; (end = pp_markup_find (window, ROOT_END)) != NULL;)
    {
      /* A root whose start is damaged is read all the same. */
      const char *start = pp_span_find (pp_span_between (window.data, end), ROOT_START);
      start = start != NULL ? start : window.data;
      Root root = { pp_span_between (start, end), pp_xml_count_lines (pp_span_between (window.data, start)) };
      g_array_append_val (self->roots, root);
      window = pp_span_between (end + strlen (ROOT_END), pp_span_end (window));
    }
  return window;
}

static gboolean
split_file (Splitter *self, PpInput *input, GError **error)
{
  const PpWork *work = &self->run->reading->work;
  PpSpan rest = pp_span ("");
  do
    {
      if (self->worker == PP_NONE
          && !pp_work_report (work, _ ("Reading profiles"), pp_input_get_fraction (input), error))
        return FALSE;
      /* What came before a damaged place is still parsed. */
      gboolean filled = pp_input_fill (input, MAX (BATCH_SIZE, rest.length + rest.length / 2), error);
      PpSpan window = pp_input_peek (input);
      rest = find_roots (self, window);
      parse_roots (self);
      if (!filled)
        return FALSE;
      pp_input_skip (input, window.length - rest.length);
    }
  while (!pp_input_is_complete (input));

  self->line += pp_xml_count_lines (rest);
  if (memchr (rest.data, '<', rest.length) != NULL)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("The file ends too early: it was cut short"));
  return self->file->blocks->len + self->file->failures->len > 0
         || pp_fail (error, PP_ERROR_DAMAGED, _ ("There is no <profile_xml> with data in it"));
}

static gboolean
read_file (gsize item, guint worker, gpointer data, GError **error)
{
  Run *run = data;
  g_autoptr (GArray) roots = g_array_new (FALSE, FALSE, sizeof (Root));
  Splitter self = { run, &run->files[item], run->reading->paths->pdata[item], worker, roots, 1 };
  PpInput *input = item == 0 ? run->reading->input : NULL;
  g_autoptr (PpInput) opened = input == NULL ? pp_input_new () : NULL;
  if (opened != NULL && !pp_input_open (input = opened, self.path, error))
    return pp_input_prefix_error (opened, error);

  GError *failure = NULL;
  if (!split_file (&self, input, &failure))
    add_failure (&self, self.line, failure);
  pp_input_close (input);
  return TRUE;
}

static gboolean
read_files (Run *self, GError **error)
{
  PpReading *reading = self->reading;
  guint n_files = reading->paths->len;
  if (n_files == 1 ? !read_file (0, PP_NONE, self, error)
                   : !pp_work_run (&reading->work, _ ("Reading snapshots"), n_files, read_file, self, error))
    return FALSE;

  g_autoptr (GPtrArray) blocks = g_ptr_array_new ();
  for (File *file = self->files; file < self->files + n_files; file++)
    {
      g_ptr_array_extend (blocks, file->blocks, NULL, NULL);
      for (guint i = 0; i < file->failures->len; i++)
        if (!pp_work_tolerate (&reading->work, g_error_copy (file->failures->pdata[i]), error))
          return FALSE;
    }
  return pp_xml_assemble (reading, blocks, error);
}

static gboolean
read_xml (PpReading *reading, GError **error)
{
  guint n_files = reading->paths->len, n_workers = pp_parallel_get_jobs ();
  Run run = { reading, g_new0 (PpXmlParser *, n_workers), g_new (File, n_files) };
  for (guint i = 0; i < n_files; i++)
    run.files[i] = (File){ g_ptr_array_new_with_free_func ((GDestroyNotify)pp_xml_block_free),
                           g_ptr_array_new_with_free_func ((GDestroyNotify)g_error_free) };

  gboolean done = read_files (&run, error);

  for (guint i = 0; i < n_files; i++)
    {
      g_ptr_array_unref (run.files[i].blocks);
      g_ptr_array_unref (run.files[i].failures);
    }
  for (guint i = 0; i < n_workers; i++)
    g_clear_pointer (&run.parsers[i], pp_xml_parser_free);
  g_free (run.files);
  g_free (run.parsers);
  return done;
}

static gboolean
sniff_xml (PpSpan head)
{
  head.length = MIN (head.length, PP_HEAD_SIZE);
  return pp_span_find (head, ROOT_START) != NULL;
}

static gboolean
sniff_merged (PpSpan head)
{
  head.length = MIN (head.length, PP_HEAD_SIZE);
  return sniff_xml (head) && pp_span_find (head, "thread=\"" PP_XML_ALL_THREADS "\"") != NULL;
}

const PpFormat pp_format_merged = {
  .names = PP_NAMES ("merged", "xml"),
  .patterns = PP_PATTERNS ({ "tauprofile.xml", 90 }, { "*-tauprofile.xml", 85 }),
  .sniff = sniff_merged,
  .read = read_xml,
};

/* Beside text profiles, snapshots lack the end of the run and the threads that took none, so they come second. */
const PpFormat pp_format_snapshots = {
  .names = PP_NAMES ("snapshot", "snap"),
  .patterns = PP_PATTERNS ({ "snapshot.#.#.#", 80 }),
  .join = PP_JOIN_SHAPE,
  .sniff = sniff_xml,
  .read = read_xml,
};
