/* Reads folded stacks. They name no unit, and have neither calls nor threads. Names may hold spaces. */
#include "io/other/folded.h"

#include "io/other/common/parts.h"
#include "io/text/number.h"

typedef struct
{
  PpStacks *stacks;
  GArray *samples;
} Reader;

static gboolean
split_line (PpSpan line, PpSpan *stack, double *value)
{
  *stack = line;
  PpSpan last = pp_span_take_last_word (stack);
  return stack->length > 0 && pp_take_number (&last, value) && isfinite (*value);
}

static guint
intern_frame (PpStacks *stacks, PpSpan name)
{
  gboolean is_kernel = pp_span_ends_with (name, PP_FOLDED_KERNEL_MARK);
  name.length -= is_kernel ? strlen (PP_FOLDED_KERNEL_MARK) : 0;
  return pp_routines_intern (&stacks->routines, name.length > 0 ? name : pp_span ("[unknown]"),
                             pp_span (is_kernel ? PP_GROUP_LINUX_KERNEL : "TAU_DEFAULT"));
}

static gboolean
take_line (gpointer data, PpSpan line, GError **error)
{
  Reader *self = data;
  if (line.data == NULL)
    return self->samples->len > 0 || pp_fail (error, PP_ERROR_NO_DATA, _ ("The file holds no stacks"));
  if (pp_span_trim (line).length == 0 || pp_span_starts_with (line, "# "))
    return TRUE;

  PpSpan stack;
  PpStackSample sample = { PP_NONE };
  if (!split_line (line, &stack, &sample.value))
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("This line is not a stack and a number, such as “main;solve 12”"));
  for (const char *at = stack.data, *end = pp_span_end (stack), *next; at != NULL; at = next != NULL ? next + 1 : NULL)
    {
      next = memchr (at, ';', end - at);
      guint routine = intern_frame (self->stacks, pp_span_between (at, next != NULL ? next : end));
      sample.node = pp_stacks_descend (self->stacks, sample.node, routine);
    }
  g_array_append_val (self->samples, sample);
  return TRUE;
}

static gboolean
read_part (PpPart *part, PpInput *input, GError **error)
{
  pp_part_intern_metric (part, pp_span ("Samples"), NULL, NULL);
  Reader reader = { part->stacks, pp_part_add_thread (part, 0, FALSE)->samples };
  return pp_part_read_lines (part, input, take_line, &reader, error) || pp_input_prefix_error (input, error);
}

static gboolean
read_run (PpReading *reading, GError **error)
{
  return pp_parts_read (reading, read_part, error);
}

static gboolean
sniff (PpSpan head)
{
  gboolean is_whole = head.length < PP_HEAD_SIZE;
  if (pp_span_find (head, ";") == NULL || memchr (head.data, '\0', head.length) != NULL)
    return FALSE;
  for (PpSpan line, stack; head.length > 0;)
    {
      double value;
      line = pp_span_take_line (&head);
      gboolean is_cut = head.length == 0 && !is_whole;
      if (!is_cut && line.length > 0 && !pp_span_starts_with (line, "# ") && !split_line (line, &stack, &value))
        return FALSE;
    }
  return TRUE;
}

const PpFormat pp_format_folded = {
  .names = PP_NAMES ("folded", "collapsed"),
  .patterns = PP_PATTERNS ({ "*.folded", 4 }, { "*.collapsed", 4 }),
  .join = PP_JOIN_SHAPE,
  .profiler = "folded stacks",
  .sniff = sniff,
  .read = read_run,
};
