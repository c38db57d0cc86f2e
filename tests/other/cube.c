#include "rows.h"

/* Depth first: main, a, a within a, c, b, c within b. The locations are not in the order of their ids. */
static const char anchor[]
    = "<?xml version='1.0'?><!DOCTYPE cube SYSTEM 'absent.dtd'><cube><attr key='Creator' value='test'/><metrics>"
      "<metric id='0' "
      "type='EXCLUSIVE'><disp_name>Visits</disp_name><uniq_name>visits</uniq_name><dtype>UINT8</dtype></metric>"
      "<metric id='1' type='INCLUSIVE'><disp_name>Time</disp_name><dtype>INT8</dtype><uom>sec</uom>"
      "<metric id='2' type='POSTDERIVED'><disp_name>Formula</disp_name><dtype>DOUBLE</dtype></metric></metric>"
      "<metric id='3' type='EXCLUSIVE'><disp_name>Heap</disp_name><dtype>TAU_ATOMIC</dtype></metric></metrics>"
      "<program><region id='0'><name>m<!-- <b> -->&#x61;<![CDATA[in]]></name></region><region id='1' mod='a.c' "
      "begin='3' "
      "end='9'><name>a</name></region>"
      "<region id='2'><name>b</name></region><region id='7'><name>c</name></region>"
      "<cnode calleeId='0'><cnode calleeId='1'><cnode calleeId='1'><cnode calleeId='7'/></cnode></cnode>"
      "<cnode calleeId='2'><cnode calleeId='7'/></cnode></cnode></program>"
      "<system><systemtreenode><name>node n1</name><locationgroup><rank>4</rank><location Id='1'/><location Id='0'/>"
      "</locationgroup></systemtreenode></system></cube>";
static const char dense_index[] = "CUBEX.INDEX\0\0\0\1\0\0\3";
/* main, a, b, a within a, its c, c within b: breadth first would swap the last two. */
static const char times[][2] = { { 7, 100 }, { 0, 60 }, { 7, 30 }, { 0, 40 }, { 0, 15 }, { 0, 10 } };

static void
add_member (GString *tar, const char *name, const char *data, gsize size)
{
  char header[512] = { 0 };
  g_strlcpy (header, name, 100);
  g_snprintf (header + 124, 12, "%011zo", size);
  g_strlcpy (header + 257, "ustar", 6);
  g_string_append_len (g_string_append_len (tar, header, sizeof header), data, (gssize)size);
  while (tar->len % sizeof header != 0)
    g_string_append_c (tar, '\0');
}
#define ADD_TEXT(tar, name, text) add_member ((tar), (name), (text), sizeof (text) - 1)

static void
append_big_endian (GString *out, guint64 value)
{
  g_string_append_len (out, (const char *)&(guint64){ GUINT64_TO_BE (value) }, sizeof value);
}

static GString *
pack_times (void)
{
  GString *data = g_string_new ("ZCUBEX.DATA");
  g_autoptr (GString) streams = g_string_new (NULL);
  append_big_endian (data, G_N_ELEMENTS (times));
  for (gsize row = 0; row < G_N_ELEMENTS (times); row++)
    {
      char packed[64];
      gsize read, size;
      g_autoptr (GZlibCompressor) zlib = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1);
      g_converter_convert (G_CONVERTER (zlib), times[row], 2, packed, sizeof packed, G_CONVERTER_INPUT_AT_END, &read,
                           &size, NULL);
      append_big_endian (data, 2 * row);
      append_big_endian (data, streams->len);
      append_big_endian (data, size);
      g_string_append_len (streams, packed, (gssize)size);
    }
  return g_string_append_len (data, streams->str, (gssize)streams->len);
}

static GString *
make_archive (gboolean packed)
{
  GString *tar = g_string_new (NULL);
  g_autoptr (GString) data
      = packed ? pack_times () : g_string_append_len (g_string_new ("CUBEX.DATA"), (const char *)times, sizeof times);
  ADD_TEXT (tar, "0.index", dense_index);
  ADD_TEXT (tar, "0.data", "CUBEX.DATA\1\1\0\2\0\3\0\4\1\5\0\6");
  ADD_TEXT (tar, "1.index", dense_index);
  add_member (tar, "1.data", data->str, data->len);

  /* Two samples in b, 1 and 2, on the second location. */
  g_string_assign (data, "CUBEX.DATA");
  g_string_append_len (data, (const char[40]){ [39] = 2 }, 40);
  static const guint64 doubles[] = { 0x3ff0, 0x4000, 0x4008, 0x4014 };
  for (guint i = 0; i < G_N_ELEMENTS (doubles); i++)
    append_big_endian (data, doubles[i] << 48);
  ADD_TEXT (tar, "3.index", "CUBEX.INDEX\0\0\0\1\0\0\1\0\0\0\1\0\0\0\4");
  add_member (tar, "3.data", data->str, data->len);

  g_autoptr (GBytes) plain = g_bytes_new_static (anchor, strlen (anchor));
  g_autoptr (GBytes) xml = packed ? pp_test_gzip (plain) : g_bytes_ref (plain);
  add_member (tar, "anchor.xml", g_bytes_get_data (xml, NULL), g_bytes_get_size (xml));
  return tar;
}

static void
test_values (gconstpointer packed)
{
  g_autoptr (GString) tar = make_archive (packed != NULL);
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_write ("input", tar->str, (gssize)tar->len));
  g_assert_cmpuint (pp_trial_get_n_metrics (trial), ==, 1);
  g_assert_cmpint (pp_trial_get_thread_id (trial, 1).node, ==, 4);
  g_assert_cmpstr (pp_trial_lookup_metadata (trial, 0, "Hostname"), ==, "n1");
  assert_row (trial, 0, "main", "1 10000000 100000000");
  assert_row (trial, 0, "a", "5 45000000 60000000");
  assert_row (trial, 0, "main => b => c", "6 10000000 10000000");
  assert_row (trial, 1, "b", "1 7000000 7000000");
  assert_row (trial, 1, "a", "nan nan nan");
  g_assert_cmpuint (pp_trial_get_function (trial, pp_test_function (trial, "a"))->routine->end_line, ==, 9);

  const PpSamples *heap = pp_trial_get_cells (trial, 0)->samples;
  g_assert_cmpstr (pp_trial_get_event_name (trial, 0), ==, "Heap : main => b");
  g_assert_true (heap->count == 2 && heap->min == 1 && heap->max == 2 && heap->mean == 1.5 && heap->sum_squares == 5);
}

static void
test_cut (void)
{
  g_autoptr (GString) tar = make_archive (FALSE);
  for (gsize size = 256; size < tar->len; size += 256)
    {
      g_autofree char *message = pp_test_dup_load_error (pp_test_write ("cut.cubex", tar->str, (gssize)size));
      pp_assert_contains (message, "cut.cubex: ");
    }
}

/* Cube's own dump lists the calls depth first, which is how the trial numbers the paths. */
static void
compare_with_dump (const PpTrial *trial, const char *path, PpValue value)
{
  g_autofree char *text = pp_test_read_text (path);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);
  char **line = lines + 1;
  for (guint f = 0; f < pp_trial_get_n_measured (trial); f++)
    if (f == 0 || pp_trial_get_function (trial, f)->depth > 1)
      {
        g_auto (GStrv) cells = g_strsplit (*line++, ",", -1);
        if (value == PP_VALUE_EXCLUSIVE)
          g_assert_cmpfloat (pp_trial_get_value (trial, 0, f, (PpMeasure){ 0, PP_VALUE_CALLS }), ==,
                             g_ascii_strtod (cells[2], NULL));
        for (guint m = 0; m < pp_trial_get_n_metrics (trial); m++)
          {
            double expected = g_ascii_strtod (cells[3 + m], NULL) * 1e6;
            g_assert_cmpfloat_with_epsilon (pp_trial_get_value (trial, 0, f, (PpMeasure){ m, value }), expected,
                                            1e-5 * expected + 1e-9);
          }
      }
  g_assert_null (*line);
}

static void
test_real_dump (void)
{
  if (pp_test_shared ("profiles/cube/call-tree") == NULL)
    return;
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_shared ("profiles/cube/call-tree"));
  compare_with_dump (trial, pp_test_shared ("profiles/cube/call-tree/excl.csv"), PP_VALUE_EXCLUSIVE);
  compare_with_dump (trial, pp_test_shared ("profiles/cube/call-tree/incl.csv"), PP_VALUE_INCLUSIVE);
}

/* Rows in a wrong order give times far below zero. */
static void
test_real_run (gconstpointer path)
{
  if (pp_test_shared (path) == NULL)
    return;
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_shared (path));
  const PpStats *stats = pp_trial_get_stats (trial, (PpMeasure){ 0, PP_VALUE_EXCLUSIVE });
  for (guint f = 0; f < pp_trial_get_n_measured (trial); f++)
    g_assert_cmpfloat (stats[f].min, >, -1e-3);
}

static void
test_repacked_archive (void)
{
  g_autoptr (GString) tar = g_string_new (NULL), whole = make_archive (FALSE);
  ADD_TEXT (tar, "anchor.xml", anchor);
  ADD_TEXT (tar, "2.data", "CUBEX.DATA");
  g_autofree char *cut = pp_test_dup_load_error (pp_test_write ("cut", tar->str, (gssize)tar->len));
  pp_assert_contains (cut, "cut short");

  g_string_append_len (g_string_append_len (tar, whole->str, (gssize)whole->len), (const char[1 << 19]){ 0 }, 1 << 19);
  const char *paths[] = { pp_test_write ("whole", tar->str, (gssize)tar->len), NULL };
  g_autoptr (PpLoaded) loaded = pp_load (paths, NULL, NULL);
  pp_assert_contains (loaded->notes->pdata[0], "“Formula” is left out");

  g_autoptr (GBytes) plain = g_bytes_new (tar->str, tar->len), zipped = pp_test_gzip (plain);
  g_autofree char *unchecked = pp_test_dup_load_error (
      pp_test_write ("zipped", g_bytes_get_data (zipped, NULL), (gssize)g_bytes_get_size (zipped) - 8));
  pp_assert_contains (unchecked, "compressed data");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_data_func ("/cube/plain", NULL, test_values);
  g_test_add_data_func ("/cube/compressed", "", test_values);
  g_test_add_func ("/cube/cut", test_cut);
  g_test_add_func ("/cube/real-dump", test_real_dump);
  g_test_add_data_func ("/cube/bt-mz", "profiles/cube/bt-mz.cubex", test_real_run);
  g_test_add_data_func ("/cube/cuda", "profiles/cube/cuda.cubex", test_real_run);
  g_test_add_func ("/cube/repacked-archive", test_repacked_archive);
  return g_test_run ();
}
