/* Damaged input, and input past the limits. */
#include "support/compare.h"

static const char *
write_cut (GBytes *bytes, gsize length)
{
  return pp_test_write ("cut", g_bytes_get_data (bytes, NULL), (gssize)length);
}

/* A file that is cut either fails, naming itself, or lost nothing. */
static void
check_every_cut (GBytes *bytes, const char *optional_part)
{
  const char *data = g_bytes_get_data (bytes, NULL),
             *optional = optional_part != NULL ? strstr (data, optional_part) : NULL;
  g_autoptr (PpTrial) whole = pp_test_load (write_cut (bytes, g_bytes_get_size (bytes)));
  for (gsize length = 0; length < g_bytes_get_size (bytes); length++)
    {
      g_autoptr (GError) error = NULL;
      const char *path = write_cut (bytes, length);
      g_autoptr (PpTrial) trial = pp_test_try_load (path, &error);
      if (trial == NULL)
        pp_assert_contains (error->message, path);
      else if (optional == NULL || ABS (data + length - optional) > 1)
        pp_test_assert_same (whole, trial);
    }
}

static void
test_cut_at_any_byte (void)
{
  g_autoptr (GBytes) text = pp_test_read (pp_test_data ("tiny/MULTI__TIME/profile.0.0.0")),
                     zipped = pp_test_gzip (text);
  /* The format lets a file end before its user events. */
  check_every_cut (text, "\n3 userevents");
  check_every_cut (zipped, NULL);
  const char *const others[] = { "seeds/ppk/xml.ppk", "seeds/ppk/zipped.ppk", "seeds/xml/merged.xml" };
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    {
      g_autoptr (GBytes) bytes = pp_test_read (pp_test_data (others[i]));
      check_every_cut (bytes, NULL);
    }
}

static void
test_keep_going (void)
{
  pp_test_write ("run/profile.0.0.0", "", 0);
  pp_test_write ("run/profile.1.0.0", "1 templated_functions\n#\n\"f\" 1 0 5 5 0\n0 aggregates\n", -1);
  pp_test_write ("run/profile.2.0.0", "2 templated_functions\n#\n\"f\" 1 x 5 5 0\n\"g\" 1 0 5 5 0\n0 aggregates\n", -1);
  g_autofree char *message = pp_test_dup_load_error (pp_test_scratch ("run"));
  pp_assert_contains (message, "profile.0.0.0: The file is empty");

  g_autoptr (PpLoaded) loaded
      = pp_load ((const char *const[]){ pp_test_scratch ("run"), NULL }, &(PpLoadOptions){ .keep_going = TRUE }, NULL);
  g_assert_cmpuint (pp_trial_get_n_threads (loaded->trials->pdata[0]), ==, 1);
  g_assert_cmpuint (loaded->problems->len, ==, 2);
  pp_assert_contains (loaded->problems->pdata[1], "profile.2.0.0:3: Expected a name in quotes and 5 numbers");
}

static void
test_xml (void)
{
  const char *const changes[][3] = { { "0 1 1 10", "0 1 x 10", "bad:17: Expected a row of 7 numbers" },
                                     { "\n1000000 2", "\n5 2", "bad:15: The profile uses the id 5" },
                                     { "node=\"0\"", "node=\"1\"", "Rank 0 or what follows it is missing" } };
  g_autoptr (GBytes) bytes = pp_test_read (pp_test_data ("seeds/xml/merged.xml"));
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autoptr (GString) text = g_string_new (g_bytes_get_data (bytes, NULL));
      g_string_replace (text, changes[i][0], changes[i][1], 1);
      g_autofree char *message = pp_test_dup_load_error (pp_test_write ("bad", text->str, -1));
      pp_assert_contains (message, changes[i][2]);
    }

  g_autoptr (GString) text = g_string_new (g_bytes_get_data (bytes, NULL));
  g_autofree char *doctype
      = g_strdup_printf ("<!DOCTYPE p [<!ENTITY x SYSTEM \"%s\">]>", pp_test_write ("other", "other", -1));
  g_string_replace (g_string_prepend (text, doctype), ">main<", ">&x;<", 1);
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_write ("entity", text->str, -1));
  pp_assert_near (pp_test_exclusive (trial, 0, "&x;"), 2.5);
}

static void
test_false_counts (void)
{
  g_autoptr (GBytes) bytes = pp_test_read (pp_test_data ("seeds/ppk/xml.ppk"));
  gsize size = g_bytes_get_size (bytes), n_refused = 0;
  for (gsize at = 0; at + 4 <= size; at++)
    {
      g_autoptr (GBytes) changed = g_bytes_new (g_bytes_get_data (bytes, NULL), size);
      memset ((char *)g_bytes_get_data (changed, NULL) + at, 0x7f, 4);
      g_autoptr (PpTrial) trial = pp_test_try_load (write_cut (changed, size), NULL);
      n_refused += trial == NULL;
    }
  g_assert_cmpuint (n_refused, >, 100);
}

static void
test_zip_bomb (void)
{
  g_autoptr (GBytes) filler = g_bytes_new_take (g_strnfill (1 << 20, 'x'), 1 << 20), member = pp_test_gzip (filler);
  g_autoptr (GBytes) start = g_bytes_new_static ("<profile_xml>", 13);
  g_autoptr (GByteArray) file = g_bytes_unref_to_array (pp_test_gzip (start));
  for (int i = 0; i < 1000; i++)
    g_byte_array_append (file, g_bytes_get_data (member, NULL), g_bytes_get_size (member));
  g_autofree char *message = pp_test_dup_load_error (pp_test_write ("large.gz", file->data, file->len));
  pp_assert_contains (message, "500 times its size");
}

/* Rank 0 comes last, so of its threads any but the first could go unnoticed. */
static void
test_merged_cut_between_roots (void)
{
  g_autoptr (GBytes) bytes = pp_test_read (pp_test_data ("heat/merged/tauprofile.xml"));
  const char *data = g_bytes_get_data (bytes, NULL), *end = data + g_bytes_get_size (bytes);
  guint n_refused = 0;
  for (const char *at = data; (at = memmem (at + 1, end - at - 1, "<profile_xml>", 13)) != NULL;)
    {
      g_autoptr (PpTrial) trial = pp_test_try_load (write_cut (bytes, at - data), NULL);
      n_refused += trial == NULL;
    }
  /* After the definitions, each of the four ranks and the closing metadata. Statistics are recomputed. */
  g_assert_cmpuint (n_refused, ==, 6);
}

static void
test_lost_block (void)
{
  g_autoptr (GBytes) bytes = pp_test_read (pp_test_data ("seeds/xml/merged.xml"));
  char *row = strstr (g_bytes_get_data (bytes, NULL), "1000000 2 0");
  memset (row, 0, strcspn (row, "\n"));
  g_autofree char *message = pp_test_dup_load_error (write_cut (bytes, g_bytes_get_size (bytes)));
  pp_assert_contains (message, "cut:18: A part of the file was lost");
}

static void
test_zipped_twice (void)
{
  g_autoptr (GBytes) once = pp_test_read (pp_test_data ("seeds/ppk/zipped.ppk")), twice = pp_test_gzip (once);
  g_autofree char *message = pp_test_dup_load_error (write_cut (twice, g_bytes_get_size (twice)));
  pp_assert_contains (message, "gunzip");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/damage/cut-at-any-byte", test_cut_at_any_byte);
  g_test_add_func ("/damage/keep-going", test_keep_going);
  g_test_add_func ("/damage/xml", test_xml);
  g_test_add_func ("/damage/false-counts", test_false_counts);
  g_test_add_func ("/damage/zip-bomb", test_zip_bomb);
  g_test_add_func ("/damage/merged-cut-between-roots", test_merged_cut_between_roots);
  g_test_add_func ("/damage/lost-block", test_lost_block);
  g_test_add_func ("/damage/zipped-twice", test_zipped_twice);
  return g_test_run ();
}
