#include "io/text/number.h"
#include "support/support.h"

static void
assert_reads_like_strtod (const char *spelling)
{
  PpSpan text = pp_span (spelling);
  double value, expected = g_ascii_strtod (spelling, NULL);
  g_assert_true (pp_take_number (&text, &value));
  g_assert_cmpmem (&value, sizeof value, &expected, sizeof expected);
}

static void
test_rounding (void)
{
  const char *const hard[] = { "9007199254740993",
                               "9007199254740993.0",
                               "900719925474099.3E1",
                               "1E+23",
                               "-0",
                               ".5",
                               "+3",
                               "4.9E-324",
                               "1.797693134862316E+308",
                               "INF",
                               "-Infinity",
                               "18446744073709551616",
                               "0.000000000000000000000000000001" };
  for (gsize i = 0; i < G_N_ELEMENTS (hard); i++)
    assert_reads_like_strtod (hard[i]);

  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  for (int i = 0; i < 300000; i++)
    {
      char spelling[64];
      g_snprintf (spelling, sizeof spelling, "%.*G", g_rand_int_range (random, 1, 21),
                  g_rand_double (random) * pow (10, g_rand_int_range (random, -30, 45)));
      assert_reads_like_strtod (spelling);
    }
}

static void
test_forms (void)
{
  PpSpan text = pp_span (" 1,5\t-2,5E+01 NAN 0,12345678901234567890123 rest");
  double values[4];
  g_assert_true (pp_take_numbers (&text, values, 4));
  g_assert_true (values[0] == 1.5 && values[1] == -25 && isnan (values[2]) && values[3] == 0.12345678901234567890123);
  g_assert_cmpstr (text.data, ==, " rest");

  const char *const bad[] = { "", "-", ".", "1x", "1e", "1,234.5", "1.2.3" };
  for (gsize i = 0; i < G_N_ELEMENTS (bad); i++)
    {
      text = pp_span (bad[i]);
      g_assert_false (pp_take_number (&text, values));
    }
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/number/rounding", test_rounding);
  g_test_add_func ("/number/forms", test_forms);
  return g_test_run ();
}
