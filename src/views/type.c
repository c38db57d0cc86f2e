/* Text is set without kerning or ligatures, so that the width of an ASCII name is a sum of table entries. That is a
 * hundred times faster than shaping it, and a layout measures thousands of names. */
#include "views/type.h"

#include <math.h>

#define N_ASCII 128

typedef struct
{
  char *font;
  PangoLayout *layout;
  double advances[2][N_ASCII]; /* by boldness and character; 0 until measured */
} Ruler;

static void
ruler_free (gpointer data)
{
  Ruler *self = data;
  g_free (self->font);
  g_object_unref (self->layout);
  g_free (self);
}

static PangoLayout *
create_layout (gboolean on_pixels)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, on_pixels ? CAIRO_HINT_STYLE_SLIGHT : CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics (options, on_pixels ? CAIRO_HINT_METRICS_ON : CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  pango_context_set_round_glyph_positions (context, on_pixels);

  PangoLayout *layout = pango_layout_new (context);
  g_object_unref (context);
  PangoAttrList *attributes = pango_attr_list_new ();
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("kern=0,liga=0"));
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  pango_layout_set_attributes (layout, attributes);
  pango_attr_list_unref (attributes);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_auto_dir (layout, FALSE);
  return layout;
}

PangoLayout *
pp_type_create_layout (cairo_t *cr)
{
  cairo_surface_type_t type = cairo_surface_get_type (cairo_get_target (cr));
  return create_layout (type != CAIRO_SURFACE_TYPE_PDF && type != CAIRO_SURFACE_TYPE_PS
                        && type != CAIRO_SURFACE_TYPE_SVG);
}

void
pp_type_set_font (PangoLayout *layout, const char *font, gboolean bold, double scale)
{
  PangoFontDescription *description = pango_font_description_from_string (font);
  if (bold)
    pango_font_description_set_weight (description, PANGO_WEIGHT_BOLD);
  if (scale != 1)
    pango_font_description_set_absolute_size (description,
                                              MAX (1, scale * pango_font_description_get_size (description)));
  pango_layout_set_font_description (layout, description);
  pango_font_description_free (description);
}

/* Pango's objects belong to one thread, so each has its own ruler. */
static Ruler *
get_ruler (const char *font)
{
  static GPrivate key = G_PRIVATE_INIT (ruler_free);
  Ruler *self = g_private_get (&key);
  if (self == NULL || !g_str_equal (self->font, font))
    {
      self = g_new0 (Ruler, 1);
      self->font = g_strdup (font);
      self->layout = create_layout (TRUE);
      g_private_replace (&key, self);
    }
  return self;
}

static PangoRectangle
shape (Ruler *self, const char *text, int length, gboolean bold, double width)
{
  PangoRectangle extents;
  pp_type_set_font (self->layout, self->font, bold, 1);
  pango_layout_set_width (self->layout, width < 0 ? -1 : pango_units_from_double (width));
  pango_layout_set_text (self->layout, text, length);
  pango_layout_get_extents (self->layout, NULL, &extents);
  return extents;
}

static double
measure (Ruler *ruler, const char *text, const char *end, gboolean bold)
{
  double width = 0;
  for (const char *at = text; at < end;)
    {
      guchar c = *at;
      int length = 1;
      if (c >= N_ASCII)
        {
          while (at + length < end && (guchar)at[length] >= N_ASCII)
            length++;
          width += pango_units_to_double (shape (ruler, at, length, bold, -1).width);
        }
      else
        {
          double *advance = &ruler->advances[bold ? 1 : 0][c];
          if (*advance == 0)
            *advance = pango_units_to_double (shape (ruler, g_ascii_iscntrl (c) ? " " : at, 1, bold, -1).width);
          width += *advance;
        }
      at += length;
    }
  return width;
}

double
pp_type_measure_width (const char *font, const char *text, gboolean bold)
{
  return ceil (measure (get_ruler (font), text, text + strlen (text), bold));
}

double
pp_type_measure_height (const char *font, const char *text, double width)
{
  return ceil (pango_units_to_double (shape (get_ruler (font), text, -1, FALSE, width).height));
}

/* The part of @text before @end that gets about half of @room: whole words, if there are any. */
static const char *
find_ending (Ruler *ruler, const char *text, const char *end, gboolean bold, double room)
{
  const char *half = end;
  for (double left = room / 2; half > text && (left -= measure (ruler, g_utf8_prev_char (half), half, bold)) >= 0;)
    half = g_utf8_prev_char (half);
  const char *word = strchr (half, ' ');
  if (word == NULL)
    word = strrchr (text, ' ');
  return word != NULL && measure (ruler, word, end, bold) <= 0.8 * room ? word : half;
}

char *
pp_type_dup_shortened (const char *font, const char *text, gboolean bold, double width, gboolean at_end)
{
  Ruler *ruler = get_ruler (font);
  const char *end = text + strlen (text);
  if (measure (ruler, text, end, bold) <= width)
    return g_strdup (text);

  double room = width - pp_type_measure_width (font, "…", bold);
  if (room < 0)
    return g_strdup ("");
  const char *leaf = at_end ? NULL : g_strrstr (text, "::");
  if (leaf != NULL && measure (ruler, leaf, end, bold) > room)
    {
      /* A plain name that is too long by itself has no room for its module. */
      if (strchr (text, ' ') == NULL)
        return pp_type_dup_shortened (font, leaf + strlen ("::"), bold, width, FALSE);
      leaf = NULL;
    }
  const char *ending = leaf != NULL ? leaf : at_end ? end : find_ending (ruler, text, end, bold, room), *cut = text;
  room -= measure (ruler, ending, end, bold);
  while (cut < ending && (room -= measure (ruler, cut, g_utf8_next_char (cut), bold)) >= 0)
    cut = g_utf8_next_char (cut);
  return g_strdup_printf ("%.*s…%s", (int)(cut - text), text, ending);
}
