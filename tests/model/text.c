#include "support/support.h"

#include "model/text.h"

static void
test_numbers_for_people (void)
{
  const PpUnit cycles = { "cycles", FALSE, TRUE };
  const struct
  {
    const PpUnit *unit;
    double value;
    PpTimeUnit time_unit;
    const char *expected;
  } cases[] = {
    { &pp_unit_time, 157.94e6, PP_TIME_AUTO, "157.9 s" },
    { &pp_unit_time, 999.99, PP_TIME_AUTO, "1 ms" },
    { &pp_unit_time, -12, PP_TIME_AUTO, "-12 µs" },
    { &pp_unit_time, 2500, PP_TIME_SECONDS, "0.0025 s" },
    { &pp_unit_time, 1234567, PP_TIME_MICROSECONDS, "1,234,567 µs" },
    { &pp_unit_time, 3723456e3, PP_TIME_CLOCK, "1:02:03.456" },
    { &pp_unit_time, NAN, PP_TIME_AUTO, "–" },
    { &pp_unit_bytes, 1.2e6, 0, "1.2 MB" },
    { &cycles, 1.25e9, 0, "1.25 G cycles" },
    { &pp_unit_calls, 12480, 0, "12,480 calls" },
    { &pp_unit_percent, -0.01, 0, "0.0 %" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = pp_unit_format (cases[i].unit, cases[i].value, cases[i].time_unit);
      g_assert_cmpstr (text, ==, cases[i].expected);
    }
}

static void
test_exact_numbers (void)
{
  const double values[] = { 0, -3e9, 0.1, 1.0 / 3, 1e20, -INFINITY };
  g_autoptr (GString) out = g_string_new (NULL);
  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    pp_append_exact (g_string_append_c (out, ' '), values[i]);
  g_assert_cmpstr (out->str, ==, " 0 -3000000000 0.1 0.3333333333333333 1e+20 -Infinity");
}

static void
test_nearest (void)
{
  const char *const words[] = { "TIME", "PAPI_FP_INS", "PAPI_TOT_INS", NULL };
  g_assert_cmpstr (pp_text_find_nearest ("tiem", words), ==, "TIME");
  g_assert_cmpstr (pp_text_find_nearest ("FP_INS", words), ==, "PAPI_FP_INS");
  g_assert_null (pp_text_find_nearest ("energy", words));
}

static void
test_ratios (void)
{
  const double values[] = { 1, 1.3149, 0, 0.002, 12345.6, NAN };
  const char *const texts[] = { "1.00", "1.31", "0.00", "0.002", "12,346", "–" };
  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    {
      g_autofree char *text = pp_unit_format (&pp_unit_ratio, values[i], PP_TIME_AUTO);
      g_assert_cmpstr (text, ==, texts[i]);
    }
}

static void
test_contains (void)
{
  g_assert_true (pp_text_contains ("Total time", "TIME"));
  g_assert_true (pp_text_contains ("", ""));
  g_assert_false (pp_text_contains ("Total tim", "TIME"));
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/text/numbers-for-people", test_numbers_for_people);
  g_test_add_func ("/text/exact-numbers", test_exact_numbers);
  g_test_add_func ("/text/nearest", test_nearest);
  g_test_add_func ("/text/ratios", test_ratios);
  g_test_add_func ("/text/contains", test_contains);
  return g_test_run ();
}
