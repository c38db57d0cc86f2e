#include "views/parts/parts.h"

#define TITLE_SCALE 1.15

static char *
dup_subtitle (const PpSelection *selection, PpUses uses)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);
  guint population = pp_trial_get_population (selection->trial);
  g_ptr_array_add (parts, g_strdup (pp_trial_get_name (selection->whole)));
  if (selection->scope != NULL)
    g_ptr_array_add (parts, g_strdup (selection->scope));
  if (uses & PP_USES_THREAD)
    g_ptr_array_add (parts, pp_trial_dup_thread_label (selection->trial, selection->thread));
  gboolean over_threads = uses & PP_USES_THREAD ? selection->thread < 0 : !(uses & PP_USES_RUNS);
  /* A scope that is a set of threads has their number in it. */
  if (over_threads && population == pp_trial_get_population (selection->whole))
    {
      g_autofree char *count = pp_format_number (population);
      g_ptr_array_add (parts,
                       g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s thread", "%s threads", population), count));
    }
  if (uses & PP_USES_SEARCH && pp_selection_is_searching (selection))
    g_ptr_array_add (parts, g_strdup_printf (_ ("matching “%s”"), selection->search));
  g_ptr_array_add (parts, NULL);
  return g_strjoinv (" · ", (char **)parts->pdata);
}

cairo_rectangle_t
pp_chart_begin_with (PpScene *scene, const char *title, const char *subtitle)
{
  const PpTheme *theme = scene->theme;
  double line = theme->line_height, half = round (line / 2);
  cairo_rectangle_t area
      = { line, half, MAX (floor (scene->width) - 2 * line, 0), MAX (floor (scene->height) - 2 * half, 0) };
  pp_scene_add_text (scene, pp_box_cut_top (&area, round (1.2 * line)), title, theme->text, PP_MARK_BOLD)->text_scale
      = TITLE_SCALE;
  pp_scene_add_text (scene, pp_box_cut_top (&area, line), subtitle, theme->dim_text, 0);
  pp_box_cut_top (&area, half);
  return area;
}

cairo_rectangle_t
pp_chart_begin (PpScene *scene, const PpSelection *selection, PpUses uses, const char *title)
{
  g_autofree char *subtitle = dup_subtitle (selection, uses);
  return pp_chart_begin_with (scene, title, subtitle);
}

void
pp_chart_add_note (PpScene *scene, cairo_rectangle_t *area, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  g_autofree char *text = g_strdup_vprintf (format, args);
  va_end (args);
  double gap = round (scene->theme->line_height / 4);
  pp_scene_add_text (scene, pp_box_cut_bottom (area, pp_scene_measure_wrapped (scene, text, area->width)), text,
                     scene->theme->dim_text, PP_MARK_WRAP);
  pp_box_cut_bottom (area, gap);
}

void
pp_chart_shrink (PpScene *scene, cairo_rectangle_t *area, double height)
{
  double spare = floor (MAX (area->height - height, 0));
  for (guint i = 0; i < scene->marks->len; i++)
    {
      PpMark *mark = &g_array_index (scene->marks, PpMark, i);
      if (mark->box.y >= area->y + area->height)
        mark->box.y -= spare;
    }
  area->height -= spare;
}

PpColor
pp_chart_get_highlight (const PpTheme *theme)
{
  return (theme->accent & 0xffffff00) | 0x30;
}
