/* floor PATH: reads a file or a folder of files on all cores, unzips what is zipped, and does nothing with it.
 * No loader can be faster. Prints the number of bytes. */

#include "io/files/input.h"
#include "model/parallel.h"

#include <stdatomic.h>

#define PIECE ((gsize)256 << 10)

typedef struct
{
  GPtrArray *paths;
  PpInput **inputs; /* by worker */
  atomic_size_t n_bytes;
} Floor;

static void
list_files (const char *path, GPtrArray *paths)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  if (folder == NULL)
    g_ptr_array_add (paths, g_strdup (path));
  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *inner = g_build_filename (path, name, NULL);
      if (g_str_has_prefix (name, "MULTI__"))
        list_files (inner, paths);
      else
        g_ptr_array_add (paths, g_steal_pointer (&inner));
    }
}

static void
read_file (gsize item, guint worker, gpointer data)
{
  Floor *self = data;
  PpInput *input = self->inputs[worker];
  g_autoptr (GError) error = NULL;
  if (pp_input_open (input, self->paths->pdata[item], &error))
    pp_input_read_ahead (input);
  while (error == NULL && pp_input_fill (input, PIECE, &error) && pp_input_peek (input).length > 0)
    {
      self->n_bytes += pp_input_peek (input).length;
      pp_input_skip (input, pp_input_peek (input).length);
    }
  if (error != NULL)
    g_error ("%s: %s", (char *)self->paths->pdata[item], error->message);
}

int
main (int argc, char **argv)
{
  g_return_val_if_fail (argc == 2, 2);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func ((GDestroyNotify)pp_input_free);
  list_files (argv[1], paths);
  while (inputs->len < pp_parallel_get_jobs ())
    g_ptr_array_add (inputs, pp_input_new ());

  Floor self = { paths, (PpInput **)inputs->pdata };
  pp_parallel_for (paths->len, read_file, &self);
  g_print ("%" G_GSIZE_FORMAT "\n", (gsize)self.n_bytes);
  return 0;
}
