/* In German, people read German, and scripts read what they read in any language. */
#include "install/shell.h"

static void
test_people_read_german (void)
{
  assert_shell_prints ("LC_ALL=de_DE.UTF-8 locale decimal_point", ",");
  assert_shell_prints ("LC_ALL=de_DE.UTF-8 \"$BUILD/paraprof\" --table \"$DATA/tiny\"", "Funktion");
  /* A comma would be read as the decimal mark. */
  assert_shell_prints ("LC_ALL=de_DE.UTF-8 \"$BUILD/paraprof\" --table \"$DATA/heat/callpath\"", " 3\u202f720 ");
  assert_shell_prints ("! LC_ALL=de_DE.UTF-8 \"$BUILD/paraprof\" --tabel 2>&1", "Meinten Sie --table?");
}

/* Compares what @command prints and the files that it writes. */
static void
test_unchanged (gconstpointer command)
{
  g_autofree char *script = g_strdup_printf (
      "set -e; PATH=$BUILD:$PATH; cp -rL \"$DATA\"/heat/{flat,callpath} \"$DATA/tiny\" .\n"
      "for locale in C.UTF-8 de_DE.UTF-8; do mkdir $locale; (cd $locale; export LC_ALL=$locale; (%s) >stdout); done\n"
      "test -n \"$(find C.UTF-8 -type f -size +0)\"; diff -r C.UTF-8 de_DE.UTF-8",
      (const char *)command);
  assert_shell_runs (script);
}

#define AS_DATA(arguments) "paraprof --format csv " arguments "; paraprof --format json " arguments

static const struct
{
  const char *name, *command;
} for_scripts[] = {
  { "pack", "paraprof --pack a.ppk ../callpath" },
  { "dump", "paraprof --dump --dumpsummary ../callpath" },
  { "text", "paraprof --text a.txt ../callpath" },
  { "writecomm", "paraprof --writecomm a.csv ../tiny" },
  { "selective", "paraprof --selective a.txt --min-calls 1 ../flat" },
  { "oss", "paraprof --oss ../flat" },
  { "mpi-summary", "paraprof -q ../flat" },
  { "metadump", "paraprof --metadump ../flat" },
  { "pprof", "pprof -x ../tiny; pprof -d ../tiny" },
  { "table", AS_DATA ("--table ../callpath") },
  { "across", AS_DATA ("--across MPI_Barrier ../flat") },
  { "callers", AS_DATA ("--callers MPI_Barrier ../callpath") },
  { "tree", AS_DATA ("--tree ../callpath") },
  { "events", AS_DATA ("--events ../tiny") },
  { "comm", AS_DATA ("--comm ../tiny") },
  { "metadata", AS_DATA ("--metadata ../flat") },
  { "findings", AS_DATA ("--findings ../callpath") },
  { "diff", AS_DATA ("--diff ../flat ../callpath") },
  { "scaling", AS_DATA ("--scaling --by routine ../tiny ../flat/profile.0.0.0") },
};

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/language/people-read-german", test_people_read_german);
  for (guint i = 0; i < G_N_ELEMENTS (for_scripts); i++)
    {
      g_autofree char *path = g_strconcat ("/language/unchanged/", for_scripts[i].name, NULL);
      g_test_add_data_func (path, for_scripts[i].command, test_unchanged);
    }
  return g_test_run ();
}
