#include "model/prefix.h"

#include <glib.h>

char *
pp_prefix_dup_path (const char *installed, const char *built)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program != NULL ? program : ".");
  g_autofree char *in_prefix = g_build_filename (folder, "..", "share", installed, NULL);
  return g_canonicalize_filename (g_file_test (in_prefix, G_FILE_TEST_EXISTS) ? in_prefix : built,
                                  g_path_is_absolute (folder) ? folder : NULL);
}
