#include "views/palette.h"

#define WHITE 0xffffffff
#define BLACK 0x000000ff
/* No reader tells more colours apart. */
#define MAX_DISTINCT 24
/* In RGB, from 0 to 255 each. */
#define DISTINCT_DISTANCE 48

/* They differ in lightness as well as hue, which is what colour-blind readers go by. The first ones are the furthest
 * apart. Strong red is left to the kernel, and grey to "other". */
static const PpColor hues[] = {
  0x3b75afff, /* blue */
  0xee8f3bff, /* orange */
  0x3fa796ff, /* teal */
  0xa8428aff, /* purple */
  0xe3c44aff, /* yellow */
  0x7cc6eaff, /* sky */
  0x2f7d45ff, /* green */
  0xe8788aff, /* rose */
  0x5b4ba8ff, /* indigo */
  0x9db84fff, /* lime */
  0x96643fff, /* brown */
  0xb7a0e0ff, /* lavender */
};

static GRWLock assigned_lock;
static GHashTable *assigned; /* plain name -> PpColor */

PpColor
pp_color_mix (PpColor a, PpColor b, double share)
{
  PpColor mixed = 0;
  share = share > 0 ? MIN (share, 1) : 0;
  for (guint shift = 0; shift < 32; shift += 8)
    mixed |= (PpColor)((a >> shift & 0xff) * (1 - share) + (b >> shift & 0xff) * share + 0.5) << shift;
  return mixed;
}

static double
get_lightness (PpColor color)
{
  return (0.299 * (color >> 24) + 0.587 * (color >> 16 & 0xff) + 0.114 * (color >> 8 & 0xff)) / 255;
}

PpColor
pp_palette_get_ink (PpColor fill)
{
  return get_lightness (fill) > 0.52 ? 0x14171aff : WHITE;
}

PpColor
pp_palette_get_series (const PpTheme *theme, guint index)
{
  PpColor hue = hues[index % G_N_ELEMENTS (hues)];
  return theme->dark && get_lightness (hue) < 0.5 ? pp_color_mix (hue, WHITE, 0.12) : hue;
}

/* FNV-1a, since g_str_hash() may change between releases and colours must not. The seed is one that keeps the usual
 * MPI routines apart. */
static guint
hash_name (const char *name)
{
  guint32 hash = 149111;
  for (const char *at = name; *at != '\0'; at++)
    hash = (hash ^ (guchar)*at) * 16777619U;
  return hash >> 8;
}

PpColor
pp_palette_get_named (const PpTheme *theme, const char *name)
{
  return pp_palette_get_series (theme, hash_name (name));
}

PpColor
pp_palette_get_kernel (const PpTheme *theme)
{
  return theme->dark ? 0xd93a32ff : 0xb81d18ff;
}

PpColor
pp_palette_get_neutral (const PpTheme *theme)
{
  return theme->dark ? 0x5d626aff : 0xc3c8ceff;
}

void
pp_palette_assign (const char *plain_name, PpColor color)
{
  g_rw_lock_writer_lock (&assigned_lock);
  if (assigned == NULL)
    assigned = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_hash_table_insert (assigned, g_strdup (plain_name), GUINT_TO_POINTER (color));
  g_rw_lock_writer_unlock (&assigned_lock);
}

static PpColor
get_assigned (const PpRoutine *routine)
{
  g_rw_lock_reader_lock (&assigned_lock);
  PpColor color = assigned != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (assigned, routine->plain_name)) : 0;
  g_rw_lock_reader_unlock (&assigned_lock);
  return color;
}

PpColor
pp_palette_get_function (const PpTheme *theme, const PpTrial *trial, guint function)
{
  const PpRoutine *routine = pp_trial_get_function (trial, function)->routine;
  PpColor color = get_assigned (routine);
  if (color != 0)
    return color;
  return routine->kind == PP_KIND_KERNEL ? pp_palette_get_kernel (theme)
                                         : pp_palette_get_named (theme, routine->plain_name);
}

PpMarkFlags
pp_palette_get_pattern (const PpTrial *trial, guint function)
{
  return pp_trial_get_function (trial, function)->routine->kind == PP_KIND_KERNEL ? PP_MARK_HATCHED : 0;
}

/* To the nearest of @others. */
static double
get_distance (PpColor color, const PpColor *others, guint n_others)
{
  double least = INFINITY;
  for (guint i = 0; i < n_others; i++)
    {
      double squares = 0;
      for (guint shift = 8; shift < 32; shift += 8)
        squares += pow ((double)(color >> shift & 0xff) - (others[i] >> shift & 0xff), 2);
      least = fmin (least, squares);
    }
  return sqrt (least);
}

PpColor
pp_color_find_free_shade (PpColor color, const PpColor *taken, guint n_taken)
{
  static const double shares[] = { 0, 0.35, -0.3, 0.6, -0.5 };
  PpColor best = color;
  double best_distance = -1;
  for (guint i = 0; i < G_N_ELEMENTS (shares) && best_distance < DISTINCT_DISTANCE; i++)
    {
      PpColor shade = pp_color_mix (color, shares[i] > 0 ? WHITE : BLACK, fabs (shares[i]));
      double distance = get_distance (shade, taken, n_taken);
      if (distance > best_distance)
        {
          best = shade;
          best_distance = distance;
        }
    }
  return best;
}

PpColor
pp_palette_find_free_hue (const PpTheme *theme, PpColor color, const PpColor *taken, guint n_taken)
{
  for (guint i = 0; i < G_N_ELEMENTS (hues) && get_distance (color, taken, n_taken) < DISTINCT_DISTANCE; i++)
    color = pp_palette_get_series (theme, i);
  return color;
}

gboolean
pp_palette_is_assigned (const PpTrial *trial, guint function)
{
  return get_assigned (pp_trial_get_function (trial, function)->routine) != 0;
}

PpColor *
pp_palette_dup_distinct (const PpTheme *theme, const PpTrial *trial, const guint *functions, guint n)
{
  PpColor *colors = g_new (PpColor, n);
  for (guint i = 0; i < n; i++)
    {
      colors[i] = pp_palette_get_function (theme, trial, functions[i]);
      if (!pp_palette_is_assigned (trial, functions[i]))
        colors[i] = pp_color_find_free_shade (colors[i], colors, MIN (i, MAX_DISTINCT));
    }
  return colors;
}

static PpColor
interpolate (const PpColor *stops, guint n_stops, double position)
{
  double at = (position > 0 ? MIN (position, 1) : 0) * (n_stops - 1);
  guint stop = MIN ((guint)at, n_stops - 2);
  return pp_color_mix (stops[stop], stops[stop + 1], at - stop);
}

/* Lightness changes evenly, and the high end is the one that stands out from the background. */
PpColor
pp_palette_get_sequential (const PpTheme *theme, double position)
{
  static const PpColor on_light[] = { 0xf7f0b8ff, 0xa9d9a4ff, 0x4db3b0ff, 0x2c7cb0ff, 0x34428fff, 0x2a1450ff };
  static const PpColor on_dark[] = { 0x352a63ff, 0x36529aff, 0x2b84a5ff, 0x3fb39aff, 0x9fd868ff, 0xfbee6aff };
  return interpolate (theme->dark ? on_dark : on_light, G_N_ELEMENTS (on_light), position);
}

PpColor
pp_palette_get_diverging (const PpTheme *theme, double position)
{
  static const PpColor on_light[] = { 0x2166acff, 0x86b8daff, 0xe2e0dcff, 0xf2a873ff, 0xc2481aff };
  static const PpColor on_dark[] = { 0x6db4f2ff, 0x44729fff, 0x45484eff, 0xa5663cff, 0xfa9550ff };
  return interpolate (theme->dark ? on_dark : on_light, G_N_ELEMENTS (on_light), position);
}

PpColor
pp_palette_get_heat (const PpTheme *theme, double position)
{
  static const PpColor on_light[] = { 0xe6ebf1ff, 0xfcd088ff, 0xe8743bff };
  static const PpColor on_dark[] = { 0x32363dff, 0x8a5522ff, 0xf5a54aff };
  return interpolate (theme->dark ? on_dark : on_light, G_N_ELEMENTS (on_light), position);
}
