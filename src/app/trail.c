#include "app/trail.h"

#define MAX_STEPS 200

struct PpTrail
{
  GArray *steps; /* PpStep */
  guint current;
};

static void
clear_step (gpointer step)
{
  pp_selection_free (((PpStep *)step)->selection);
}

PpTrail *
pp_trail_new (void)
{
  PpTrail *self = g_new0 (PpTrail, 1);
  self->steps = g_array_new (FALSE, FALSE, sizeof (PpStep));
  g_array_set_clear_func (self->steps, clear_step);
  return self;
}

void
pp_trail_free (PpTrail *self)
{
  g_array_unref (self->steps);
  g_free (self);
}

PpStep *
pp_trail_get_current (const PpTrail *self)
{
  return self->steps->len > 0 ? &g_array_index (self->steps, PpStep, self->current) : NULL;
}

void
pp_trail_push (PpTrail *self, PpSelection *selection, const char *view)
{
  PpStep step = { selection, g_intern_string (view) };
  if (self->steps->len > 0)
    g_array_set_size (self->steps, self->current + 1);
  if (self->steps->len == MAX_STEPS)
    g_array_remove_index (self->steps, 0);
  self->current = self->steps->len;
  g_array_append_val (self->steps, step);
}

gboolean
pp_trail_can_go (const PpTrail *self, int offset)
{
  int target = (int)self->current + offset;
  return target >= 0 && target < (int)self->steps->len;
}

void
pp_trail_go (PpTrail *self, int offset)
{
  if (pp_trail_can_go (self, offset))
    self->current += offset;
}

static void
replace_run (PpSelection *selection, const PpTrial *old, const PpTrial *replacement)
{
  if (selection->runs == NULL || !g_ptr_array_find (selection->runs, old, NULL))
    return;
  g_autoptr (GPtrArray) runs = selection->runs;
  selection->runs = g_ptr_array_new_with_free_func ((GDestroyNotify)pp_trial_unref);
  for (guint i = 0; i < runs->len; i++)
    {
      const PpTrial *run = runs->pdata[i] == old ? replacement : runs->pdata[i];
      if (run != NULL)
        g_ptr_array_add (selection->runs, pp_trial_ref (run));
    }
}

void
pp_trail_replace_trial (PpTrail *self, const PpTrial *old, const PpTrial *replacement)
{
  for (guint i = self->steps->len; i-- > 0;)
    {
      PpSelection *selection = g_array_index (self->steps, PpStep, i).selection;
      replace_run (selection, old, replacement);
      if (selection->whole != old)
        continue;
      if (replacement != NULL)
        pp_selection_set_trial (selection, replacement);
      else
        {
          g_array_remove_index (self->steps, i);
          if (self->current >= i && self->current > 0)
            self->current--;
        }
    }
}
