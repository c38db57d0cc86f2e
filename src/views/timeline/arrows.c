/* Messages. While there are few in sight each has an arrow; past that, each thread has one in each slot of time. */
#include "model/trace/index.h"
#include "views/timeline/sheet.h"

#define PIXELS_PER_ARROW 1800
#define MIN_ARROWS 160
#define MAX_ARROWS 260
/* How many ends on either side of the picture are looked at for messages that cross it. */
#define OUTSIDE 16
#define LEAST_BAR_HEIGHT 4
/* From the middle of a bar, as a share of its height. */
#define ANCHOR_OFFSET 0.25

typedef struct
{
  const PpSheet *sheet;
  gint64 from, until;
  PpIndex drawn; /* the thread above the position of the send */
  guint64 n_drawn;
} Arrows;

typedef struct
{
  int thread; /* PP_THREAD_NONE if it is not among those shown */
  const PpMessageEnd *end;
} Side;

static Side
get_other_side (const PpTimeline *timeline, PpDirection direction, const PpMessageEnd *end)
{
  guint track;
  const PpMessageEnd *other = pp_trace_get_partner (timeline->trace, direction, end, &track);
  return (Side){ other != NULL ? pp_trial_find_thread (timeline->trial, timeline->trace->tracks[track]->id)
                               : PP_THREAD_NONE,
                 other };
}

/* Near the edge of the bar that faces the other side, which keeps clear of labels and of arrows going the other way. */
static PpPoint
place (const PpSheet *sheet, Side side, Side other)
{
  const PpRow *row = pp_rows_find (sheet->rows, side.thread);
  double offset = row->bar_height * ANCHOR_OFFSET * (other.thread < side.thread ? -1 : 1);
  return (PpPoint){ pp_sheet_place (sheet, side.end->time), sheet->top + row->y + row->bar_height / 2 + offset };
}

/* Moves @point along the line from @other until it is near the plot: cairo's coordinates have only 24 bits. */
static PpPoint
crop (cairo_rectangle_t plot, PpPoint point, PpPoint other)
{
  const double slack = 32;
  double x = CLAMP (point.x, plot.x - slack, plot.x + plot.width + slack);
  if (x != point.x && other.x != point.x)
    point = (PpPoint){ x, other.y + (point.y - other.y) * (x - other.x) / (point.x - other.x) };
  double y = CLAMP (point.y, plot.y - slack, plot.y + plot.height + slack);
  if (y != point.y && other.y != point.y)
    point = (PpPoint){ other.x + (point.x - other.x) * (y - other.y) / (point.y - other.y), y };
  return point;
}

static void
add_arrow (Arrows *self, guint thread, PpDirection direction, const PpMessageEnd *end)
{
  const PpSheet *sheet = self->sheet;
  Side sides[2];
  sides[direction] = (Side){ thread, end };
  sides[!direction] = get_other_side (sheet->timeline, direction, end);
  if (sides[!direction].thread == PP_THREAD_NONE || MAX (end->time, sides[!direction].end->time) < self->from
      || MIN (end->time, sides[!direction].end->time) >= self->until)
    return;
  Side send = sides[PP_SENDS];
  gsize position = send.end - sheet->timeline->threads[send.thread].track->messages[PP_SENDS].ends;
  guint n_before = self->drawn.n;
  if (pp_index_intern (&self->drawn, pp_index_key (send.thread, position)) < n_before)
    return;
  self->n_drawn += direction == PP_SENDS && end->time >= self->from && end->time < self->until;

  PpPoint start = place (sheet, send, sides[PP_RECEIVES]), tip = place (sheet, sides[PP_RECEIVES], send);
  PpPoint points[] = { crop (sheet->plot, start, tip), crop (sheet->plot, tip, start) };
  PpMark *mark = pp_scene_add_line (sheet->scene, points, 2, (sheet->scene->theme->text & ~0xffu) | 0xc8, 1);
  mark->flags = PP_MARK_CLIPPED | PP_MARK_ARROW;
  mark->thread = send.thread;
  mark->item = PP_ITEM (PP_ITEM_MESSAGE, position);
}

static const PpMessageList *
get_list (const Arrows *self, guint thread, PpDirection direction)
{
  return &self->sheet->timeline->threads[thread].track->messages[direction];
}

static guint64
count (const Arrows *self, guint thread, PpDirection direction)
{
  const PpMessageList *list = get_list (self, thread, direction);
  return pp_message_list_seek (list, self->until) - pp_message_list_seek (list, self->from);
}

static void
add_all (Arrows *self, guint thread, PpDirection direction)
{
  const PpMessageList *list = get_list (self, thread, direction);
  gsize first = pp_message_list_seek (list, self->from), end = pp_message_list_seek (list, self->until);
  for (gsize i = first - MIN (first, OUTSIDE); i < MIN (end + OUTSIDE, list->n); i++)
    add_arrow (self, thread, direction, &list->ends[i]);
}

/* The slots lie still while the picture is panned. Always taking the first of a slot would show only one direction of
 * an exchange. */
static void
add_some (Arrows *self, guint thread, PpDirection direction, gint64 slot)
{
  const PpMessageList *list = get_list (self, thread, direction);
  for (gint64 s = self->from / slot; s * slot < self->until; s++)
    {
      gsize first = pp_message_list_seek (list, s * slot), n = pp_message_list_seek (list, (s + 1) * slot) - first;
      double choice = (guint32)((guint64)s * 0x9e3779b9u + thread * 0xc13fa9a9u) / 0x1p32;
      if (n > 0)
        add_arrow (self, thread, direction, &list->ends[first + (gsize)(choice * n)]);
    }
}

guint64
pp_sheet_add_arrows (const PpSheet *sheet, guint64 *n_drawn)
{
  PpPixels pixels = sheet->pixels;
  Arrows self = { sheet, (gint64)ceil (pixels.from), (gint64)(pixels.from + pixels.n * pixels.tick_width) + 1 };
  guint64 n[2] = { 0 };
  for (guint r = sheet->first_row; r < sheet->end_row; r++)
    for (PpDirection d = PP_SENDS; d <= PP_RECEIVES; d++)
      for (guint t = 0; t < pp_sheet_get_row (sheet, r)->n_threads; t++)
        n[d] += count (&self, pp_sheet_get_row (sheet, r)->first + t, d);

  double budget = CLAMP (sheet->plot.width * sheet->plot.height / PIXELS_PER_ARROW, MIN_ARROWS, MAX_ARROWS);
  double slot
      = exp2 (ceil (log2 ((double)(self.until - self.from + 1) * (sheet->end_row - sheet->first_row) / budget)));
  for (PpDirection d = PP_SENDS; d <= PP_RECEIVES; d++)
    for (guint r = sheet->first_row; r < sheet->end_row; r++)
      {
        const PpRow *row = pp_sheet_get_row (sheet, r);
        if (row->bar_height < LEAST_BAR_HEIGHT)
          continue;
        if (MAX (n[PP_SENDS], n[PP_RECEIVES]) <= budget)
          add_all (&self, row->thread, d);
        else if (d == (n[PP_SENDS] >= budget / 2 ? PP_SENDS : PP_RECEIVES))
          add_some (&self, row->thread, d, (gint64)CLAMP (slot, 1, 0x1p60));
      }
  pp_index_clear (&self.drawn);
  *n_drawn = self.n_drawn;
  return n[PP_SENDS];
}

char *
pp_timeline_describe_message (const PpTimeline *timeline, guint thread, gsize position)
{
  const PpTrack *track = timeline->threads[thread].track;
  const PpMessageEnd *send = &track->messages[PP_SENDS].ends[position];
  Side receive = get_other_side (timeline, PP_SENDS, send);
  g_assert (receive.end != NULL);
  g_autofree char *sender
      = pp_trial_dup_thread_label (timeline->trial, thread),
      *receiver = pp_trial_dup_thread_label (timeline->trial, receive.thread),
      *size = pp_unit_format (&pp_unit_bytes, send->size, PP_TIME_AUTO),
      *sent = pp_trace_format_time (timeline->trace, send->time),
      *received = pp_trace_format_time (timeline->trace, receive.end->time),
      *duration = pp_unit_format (
          &pp_unit_time, pp_trace_to_microseconds (timeline->trace, receive.end->time - send->time), PP_TIME_AUTO);
  GString *text = g_string_new (NULL);
  g_string_printf (text, _ ("Message from %s to %s\n%s with tag %u\n%s, from %s to %s"), sender, receiver, size,
                   track->channels[send->channel].tag, duration, sent, received);
  if (receive.end->time < send->time)
    pp_tooltip_add_line (text, "%s", _ ("It arrives before it is sent: the two clocks disagree."));
  return g_string_free (text, FALSE);
}
