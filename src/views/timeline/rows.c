/* How the threads share the height. Open threads take what they need, and the others shrink to fit the rest. */
#include "views/parts/selected.h"
#include "views/timeline/sheet.h"

/* In lines of text */
#define TALLEST_ROW 4.5
#define USUAL_ROW 1.2
#define PLOT_HEIGHT 2.8
#define OPEN_MARGIN 0.6

/* In pixels */
#define THINNEST_ROW 2
#define THINNEST_WITH_GAP 6

/* Of the height */
#define LEAST_FOR_CLOSED 0.3

static PpRow
make_row (const PpTimelineView *view, guint thread, double line)
{
  guint chosen[PP_MAX_PLOTS];
  PpRow row = { .first = thread,
                .n_threads = 1,
                .thread = thread,
                .n_lanes = view->is_open[thread] ? MIN (view->timeline->threads[thread].depth, PP_MAX_LANES) : 0,
                .bar_height = ceil (USUAL_ROW * line),
                .lane_height = ceil (line),
                .plot_height = ceil (PLOT_HEIGHT * line) };
  row.n_plots = pp_plots_choose (view, thread, chosen);
  if (row.n_lanes + row.n_plots > 0)
    row.height
        = pp_row_get_lane_top (&row, row.n_lanes + 1) + row.n_plots * row.plot_height + ceil (OPEN_MARGIN * line);
  return row;
}

double
pp_row_get_lane_top (const PpRow *self, guint depth)
{
  return depth == 0 ? 0 : self->bar_height + ceil (self->lane_height / 5) + (depth - 1) * self->lane_height;
}

static double
sum_open_rows (const PpTimelineView *view, double line, guint *n_closed)
{
  double sum = 0;
  *n_closed = 0;
  for (guint t = 0; t < view->timeline->n_threads; t++)
    {
      double height = make_row (view, t, line).height;
      sum += height;
      *n_closed += height == 0;
    }
  return sum;
}

static void
join_band (PpRow *band, const PpTimeline *timeline, guint thread)
{
  band->n_threads++;
  if (timeline->threads[thread].oddness > timeline->threads[band->thread].oddness)
    band->thread = thread;
}

GArray *
pp_rows_arrange (const PpTimelineView *view, const PpSelection *selection, double line, double height,
                 gboolean must_fit)
{
  guint n_closed;
  double open_line = line, open = sum_open_rows (view, line, &n_closed);
  double least = fmin (LEAST_FOR_CLOSED * height, n_closed * ceil (USUAL_ROW * line));
  while (must_fit && open > height - least && open_line > THINNEST_WITH_GAP)
    open = sum_open_rows (view, --open_line, &n_closed);

  gboolean fits = must_fit || pp_selection_get_number (selection, PP_TIMELINE_FIT, 1) != 0;
  double share = fmin (fmax (height - open, least) / MAX (n_closed, 1), TALLEST_ROW * line);
  share = fits ? fmax (share, 1e-9) : fmax (share, USUAL_ROW * line);
  guint per_band = fmin (ceil (THINNEST_ROW / share), G_MAXINT);
  double pitch = share * per_band, y = 0;
  /* Among tall rows a pixel more or less would only look untidy; among thin ones it fills the height. */
  if (pitch >= line)
    pitch = floor (pitch);

  GArray *rows = g_array_new (FALSE, FALSE, sizeof (PpRow));
  guint room_in_band = 0;
  guint label_stride = share < line ? pp_chart_get_thread_stride (view->timeline->trial, 1.5 * line / share) : 1;
  for (guint t = 0; t < view->timeline->n_threads; t++)
    {
      PpRow row = make_row (view, t, open_line);
      if (row.height == 0 && room_in_band > 0)
        {
          join_band (&g_array_index (rows, PpRow, rows->len - 1), view->timeline, t);
          room_in_band--;
          continue;
        }
      gboolean closed = row.height == 0;
      room_in_band = closed ? per_band - 1 : 0;
      row.label_stride = closed ? label_stride : 1;
      row.y = floor (y);
      y += closed ? pitch : row.height;
      row.height = floor (y) - row.y;
      if (closed)
        row.bar_height
            = row.height - (pitch < THINNEST_WITH_GAP ? 0 : fmax (1, floor (pitch * (pitch > 2 * line ? 0.3 : 0.14))));
      g_array_append_val (rows, row);
    }
  return rows;
}

static int
compare_thread_with_row (const void *thread, const void *item)
{
  const PpRow *row = item;
  return *(const guint *)thread < row->first ? -1 : *(const guint *)thread >= row->first + row->n_threads;
}

const PpRow *
pp_rows_find (const GArray *rows, guint thread)
{
  return bsearch (&thread, rows->data, rows->len, sizeof (PpRow), compare_thread_with_row);
}
