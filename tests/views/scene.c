/* Scenes, colours, axes and export. */
#include "shown.h"
#include "views/export.h"
#include "views/parts/parts.h"
#include "views/type.h"

static gint64
hit (const PpScene *scene, double x, double y)
{
  const PpMark *mark = pp_scene_hit_test (scene, (PpPoint){ x, y });
  return mark != NULL ? mark->item : -1;
}

static void
test_hit_test (void)
{
  g_autoptr (PpTheme) theme = pp_theme_new (FALSE, NULL);
  g_autoptr (PpScene) scene = pp_scene_new (theme, 200, 200);
  pp_scene_set_plot (scene, (cairo_rectangle_t){ 0, 0, 200, 100 }, 0, 0);
  pp_scene_add_box (scene, (cairo_rectangle_t){ 0, 0, 50, 50 }, theme->text)->item = 1;
  pp_scene_add_box (scene, (cairo_rectangle_t){ 25, 25, 50, 50 }, theme->text)->item = 2;
  pp_scene_add_box (scene, (cairo_rectangle_t){ 0, 0, 200, 200 }, theme->grid);
  pp_scene_add_line (scene, (PpPoint[]){ { 0, 120 }, { 60, 180 } }, 2, theme->text, 1)->item = 3;
  PpMark *clipped = pp_scene_add_box (scene, (cairo_rectangle_t){ 150, 50, 50, 100 }, theme->text);
  clipped->item = 4;
  clipped->flags = PP_MARK_CLIPPED;

  g_assert_cmpint (hit (scene, 10, 10), ==, 1);
  g_assert_cmpint (hit (scene, 30, 30), ==, 2);
  g_assert_cmpint (hit (scene, 31, 150), ==, 3);
  g_assert_cmpint (hit (scene, 55, 125), ==, -1);
  g_assert_cmpint (hit (scene, 160, 90), ==, 4);
  g_assert_cmpint (hit (scene, 160, 110), ==, -1);
}

static void
test_measure_agrees_with_shaping (void)
{
  g_autoptr (PpTheme) theme = pp_theme_new (FALSE, NULL);
  g_autoptr (PpScene) scene = pp_scene_new (theme, 200, 200);
  const char *text = "AVA_office ← MPI_Wait() µs";
  double width = pp_scene_measure (scene, text, 0), line = pp_scene_measure_wrapped (scene, "A", 100);
  g_assert_cmpfloat (pp_scene_measure_wrapped (scene, text, width + 1), <, 2 * line);
  g_assert_cmpfloat (pp_scene_measure_wrapped (scene, text, width - 3), >=, 2 * line);
}

static void
test_colors (void)
{
  g_autoptr (PpTheme) theme = pp_theme_new (FALSE, NULL);
  g_autoptr (PpTrial) a = pp_test_trial ("thread 0 0 0\nf [{a.c} {1}]; 1 0 1 1\nschedule; 1 0 1 1; KTAU_SCHED\n");
  g_autoptr (PpTrial) b = pp_test_trial ("thread 0 0 0\ng; 1 0 1 1\nf [{a.c} {9}]; 1 0 1 1\n");
  PpColor usual = pp_palette_get_function (theme, a, 0);
  g_assert_cmphex (pp_palette_get_function (theme, b, 1), ==, usual);
  g_assert_cmphex (pp_palette_get_function (theme, a, 1), ==, pp_palette_get_kernel (theme));

  g_autofree PpColor *distinct = pp_palette_dup_distinct (theme, a, (guint[]){ 0, 0, 0 }, 3);
  g_assert_cmphex (distinct[0], ==, usual);
  g_assert_true (distinct[1] != usual && distinct[2] != usual && distinct[1] != distinct[2]);

  pp_palette_assign ("f", 0x123456ff);
  g_assert_cmphex (pp_palette_get_function (theme, b, 1), ==, 0x123456ff);
  pp_palette_assign ("f", 0);
  g_assert_cmphex (pp_palette_get_function (theme, b, 1), ==, usual);
}

static void
assert_axis_reads (PpAxis axis, const char *expected)
{
  g_autoptr (PpTheme) theme = pp_theme_new (FALSE, NULL);
  g_autoptr (PpScene) scene = pp_scene_new (theme, 1000, 200);
  g_autoptr (GString) texts = g_string_new (NULL);
  pp_chart_add_x_axis (scene, (cairo_rectangle_t){ 100, 0, 18 * theme->line_height, 100 }, &axis);
  for (guint i = 0; i < scene->marks->len; i++)
    if (g_array_index (scene->marks, PpMark, i).text != NULL)
      g_string_append_printf (texts, "%s|", g_array_index (scene->marks, PpMark, i).text);
  g_assert_cmpstr (texts->str, ==, expected);
}

static void
test_axes (void)
{
  assert_axis_reads ((PpAxis){ 0, 596.8e6, pp_unit_time, .title = "Time" }, "0|100|200|300|400|500|600|Time (s)|");
  assert_axis_reads ((PpAxis){ 0, 2, .title = "Threads", .whole = TRUE }, "0|1|2|Threads|");
  assert_axis_reads ((PpAxis){ -1, 1, .whole = TRUE }, "−1|0|1||");
  assert_axis_reads ((PpAxis){ 2, 9000, .log = TRUE }, "1|10|100|1,000|10,000||");
  assert_axis_reads ((PpAxis){ NAN, INFINITY }, "0|0.2|0.4|0.6|0.8|1||");
}

static void
test_export (void)
{
  static const char *const starts[] = { [PP_IMAGE_PNG] = "\x89PNG", [PP_IMAGE_SVG] = "<?xm", [PP_IMAGE_PDF] = "%PDF" };
  g_autoptr (PpTheme) theme = pp_theme_new (TRUE, NULL);
  g_autoptr (PpSelection) selection = pp_test_select ("thread 0 0 0\n<b>&f; 1 0 5 5\n");
  g_autoptr (PpScene) scene = pp_view_compose (pp_view_find ("overview", NULL), selection, theme, 400, 300, NULL);
  for (PpImageFormat format = 0; format < G_N_ELEMENTS (starts); format++)
    {
      g_autoptr (GBytes) bytes = pp_scene_export (scene, format, 2, NULL);
      g_assert_cmpmem (g_bytes_get_data (bytes, NULL), 4, starts[format], 4);
    }

  g_autoptr (GError) error = NULL;
  PpImageFormat format;
  g_assert_true (pp_image_format_from_path ("a.b/Chart.PDF", &format, NULL) && format == PP_IMAGE_PDF);
  g_assert_false (pp_image_format_from_path ("chart.jpg", &format, NULL));
  g_assert_null (pp_view_compose (pp_view_find ("metadata", NULL), selection, theme, 400, 300, &error));
  g_assert_error (error, PP_ERROR, PP_ERROR_USAGE);
}

static void
test_shortening (void)
{
  static const struct
  {
    const char *text;
    gboolean at_end;
    const char *expected;
  } cases[] = {
    { "MPI_Wait()", FALSE, "MPI_Wait()" },
    { "MODULE_ADVECT_EM::ADVECT_SCALAR", FALSE, "MODU…::ADVECT_SCALAR" },
    { "MODULE_BIG_STEP::horizontal_gradient", FALSE, "horizontal_gradient" },
    { "PARALLEL_REGION: compute_rows", FALSE, "PARALL… compute_rows" },
    { "abcdefghijklmnopqrstuvwxyzäöü", FALSE, "abcdefghij…uvwxyzäöü" },
    { "abcdefghijklmnopqrstuvwxyz", TRUE, "abcdefghijklmnopqrs…" },
  };
  const char *font = "Monospace 12px";
  double width = 20.5 * pp_type_measure_width (font, "m", FALSE);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = pp_type_dup_shortened (font, cases[i].text, FALSE, width, cases[i].at_end);
      g_assert_cmpstr (text, ==, cases[i].expected);
    }
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/scene/hit-test", test_hit_test);
  g_test_add_func ("/scene/measure-agrees-with-shaping", test_measure_agrees_with_shaping);
  g_test_add_func ("/scene/colors", test_colors);
  g_test_add_func ("/scene/axes", test_axes);
  g_test_add_func ("/scene/export", test_export);
  g_test_add_func ("/scene/shortening", test_shortening);
  return g_test_run ();
}
