#include "views/analysis/finding-list.h"

#define SHORT_LIST 3
/* Lines of text: in less than this the overview's charts need all the room. */
#define ROOM_FOR_SHORT_LIST 20
/* Longer lines are hard to read. In line heights. */
#define MAX_TEXT_WIDTH 44

/* Items past any that the other parts of the overview use. */
#define FIRST_ITEM ((gint64)1 << 62)
#define MORE_ITEM (FIRST_ITEM - 1)

static void
add_link (PpScene *scene, cairo_rectangle_t box, gint64 item, PpMarkFlags flags)
{
  PpMark *mark = pp_scene_add_box (scene, box, 0);
  mark->item = item;
  mark->flags = flags;
}

static PpColor
get_panel (const PpTheme *theme)
{
  return pp_color_mix (theme->background, theme->accent, theme->dark ? 0.12 : 0.07);
}

static void
add_short_row (const PpFindings *findings, guint index, const PpSelection *selection, PpScene *scene,
               cairo_rectangle_t row)
{
  const PpTheme *theme = scene->theme;
  const PpFinding *finding = &findings->items[index];
  add_link (scene, pp_box_inset (row, -round (theme->line_height / 4), 0), FIRST_ITEM + index, 0);
  if (!isnan (finding->saving))
    {
      g_autofree char *time = pp_unit_format (&findings->unit, finding->saving, selection->time_unit);
      g_autofree char *saving = g_strdup_printf (_ ("up to %s"), time);
      pp_scene_add_text (scene, pp_box_cut_right (&row, pp_scene_measure (scene, saving, 0) + theme->line_height),
                         saving, theme->text, PP_MARK_RIGHT);
    }
  pp_scene_add_text (scene, row, finding->headline, theme->text, 0);
}

void
pp_finding_list_add_short (const PpFindings *findings, const PpSelection *selection, const PpViewport *viewport,
                           PpScene *scene, cairo_rectangle_t *area)
{
  const PpTheme *theme = scene->theme;
  double line = theme->line_height, pad = round (line / 4);
  if (findings == NULL || findings->n == 0 || area->height < ROOM_FOR_SHORT_LIST * line)
    return;

  guint n = MIN (findings->n, SHORT_LIST);
  cairo_rectangle_t panel = pp_box_cut_top (area, (n + 1) * line + 2 * pad);
  pp_box_cut_top (area, pad);
  pp_scene_add_box (scene, panel, get_panel (theme))->flags = PP_MARK_ROUNDED;
  panel = pp_box_inset (panel, 2 * pad, pad);

  cairo_rectangle_t heading = pp_box_cut_top (&panel, line);
  const char *saving = isnan (findings->items[0].saving) ? "" : _ ("Could Save");
  pp_scene_add_text (scene, pp_box_cut_right (&heading, pp_scene_measure (scene, saving, 0)), saving, theme->dim_text,
                     PP_MARK_RIGHT);
  pp_scene_add_text (scene, pp_box_cut_left (&heading, pp_scene_measure (scene, _ ("Findings"), PP_MARK_BOLD) + line),
                     _ ("Findings"), theme->text, PP_MARK_BOLD);
  if (!viewport->export)
    {
      g_autofree char *more
          = findings->n > n ? g_strdup_printf (_ ("Show all %u"), findings->n) : g_strdup (_ ("Show details"));
      cairo_rectangle_t link = pp_box_cut_left (&heading, pp_scene_measure (scene, more, 0));
      add_link (scene, link, MORE_ITEM, 0);
      pp_scene_add_text (scene, link, more, theme->accent, 0);
    }
  for (guint i = 0; i < n; i++)
    add_short_row (findings, i, selection, scene, pp_box_cut_top (&panel, line));
}

static char *
dup_link_label (const PpFinding *finding)
{
  return finding->is_set ? g_strdup (_ ("Show only these ranks"))
                         : g_strdup_printf (_ ("Open the view “%s”"), _ (pp_view_find (finding->view, NULL)->title));
}

typedef struct
{
  const PpFindings *findings;
  const PpSelection *selection;
  PpScene *scene;
  PpMarkFlags clip; /* only where it scrolls, which is also where links work */
  double saving_width, text_width;
} Cards;

static double
get_card_height (const Cards *cards, guint index)
{
  const PpFinding *finding = &cards->findings->items[index];
  double line = cards->scene->theme->line_height;
  double text = pp_scene_measure_wrapped (cards->scene, finding->headline, cards->text_width)
                + pp_scene_measure_wrapped (cards->scene, finding->evidence, cards->text_width);
  return MAX (text + (cards->clip ? line : 0), 2 * line) + line;
}

static void
add_saving (const Cards *cards, double saving, cairo_rectangle_t box)
{
  const PpTheme *theme = cards->scene->theme;
  double share = saving / cards->findings->runtime;
  g_autofree char *time = pp_unit_format (&cards->findings->unit, saving, cards->selection->time_unit);
  g_autofree char *percent = g_strdup_printf (_ ("%.0f %% of the run"), 100 * share);
  /* The lines are level with the wrapped ones beside them. */
  double line = pp_scene_measure_wrapped (cards->scene, "", box.width);
  pp_scene_add_text (cards->scene, pp_box_cut_top (&box, line), time, theme->text,
                     PP_MARK_RIGHT | PP_MARK_BOLD | cards->clip);
  if (!isnan (saving))
    pp_scene_add_text (cards->scene, pp_box_cut_top (&box, line), percent, theme->dim_text,
                       PP_MARK_RIGHT | cards->clip);
}

static void
add_card (const Cards *cards, guint index, cairo_rectangle_t box)
{
  PpScene *scene = cards->scene;
  const PpTheme *theme = scene->theme;
  const PpFinding *finding = &cards->findings->items[index];
  double line = theme->line_height;
  add_link (scene, box, FIRST_ITEM + index, cards->clip);
  pp_scene_add_box (scene, pp_box_cut_top (&box, 1), theme->grid)->flags = cards->clip;
  pp_box_cut_top (&box, round (line / 2) - 1);
  add_saving (cards, finding->saving, pp_box_cut_left (&box, cards->saving_width));
  pp_box_cut_left (&box, line);
  box.width = cards->text_width;

  pp_scene_add_text (scene, pp_box_cut_top (&box, pp_scene_measure_wrapped (scene, finding->headline, box.width)),
                     finding->headline, theme->text, PP_MARK_WRAP | cards->clip);
  pp_scene_add_text (scene, pp_box_cut_top (&box, pp_scene_measure_wrapped (scene, finding->evidence, box.width)),
                     finding->evidence, theme->dim_text, PP_MARK_WRAP | cards->clip);
  if (cards->clip)
    {
      g_autofree char *link = dup_link_label (finding);
      pp_scene_add_text (scene, pp_box_cut_top (&box, line), link, theme->accent, cards->clip);
    }
}

void
pp_finding_list_add (const PpFindings *findings, const PpSelection *selection, const PpViewport *viewport,
                     PpScene *scene, cairo_rectangle_t area)
{
  double line = scene->theme->line_height, height = 0;
  g_autofree char *widest = g_strdup_printf (_ ("%.0f %% of the run"), 100.0);
  Cards cards
      = { findings, selection, scene, viewport->export ? 0 : PP_MARK_CLIPPED, pp_scene_measure (scene, widest, 0) };
  cards.text_width = CLAMP (area.width - cards.saving_width - 2 * line, line, MAX_TEXT_WIDTH * line);

  cairo_rectangle_t titles = pp_box_cut_top (&area, pp_bars_get_row_height (scene));
  pp_scene_add_text (scene, pp_box_cut_left (&titles, cards.saving_width), _ ("Could Save"), scene->theme->dim_text,
                     PP_MARK_RIGHT);
  for (guint i = 0; i < findings->n; i++)
    height += get_card_height (&cards, i);
  if (viewport->export && height > area.height)
    pp_chart_add_note (scene, &area, _ ("There is no room here for all %u findings."), findings->n);
  pp_scene_set_plot (scene, area, area.width, viewport->export ? area.height : height);

  double y = area.y - (viewport->export ? 0 : round (CLAMP (viewport->scroll.y, 0, MAX (height - area.height, 0))));
  for (guint i = 0; i < findings->n && y < area.y + area.height; i++)
    {
      cairo_rectangle_t box = { area.x, y, area.width, get_card_height (&cards, i) };
      y += box.height;
      if (viewport->export ? y <= area.y + area.height : y > area.y)
        add_card (&cards, i, box);
    }
}

char *
pp_finding_list_describe (const PpFindings *findings, const PpSelection *selection, const PpMark *mark)
{
  if (mark->item < FIRST_ITEM)
    return mark->item == MORE_ITEM ? g_strdup (_ ("All findings, with their evidence")) : NULL;
  guint index = mark->item - FIRST_ITEM;
  g_autofree char *saving = pp_findings_describe_saving (findings, index, selection->time_unit);
  return g_strjoin ("\n", findings->items[index].headline, findings->items[index].evidence, saving, NULL);
}

gboolean
pp_finding_list_click (const PpFindings *findings, const PpClick *click, PpSelection *selection, const char **view)
{
  if (click->mark == NULL || click->mark->item < MORE_ITEM)
    return FALSE;
  *view = click->mark->item == MORE_ITEM
              ? "findings"
              : pp_finding_follow (&findings->items[click->mark->item - FIRST_ITEM], selection);
  return TRUE;
}
