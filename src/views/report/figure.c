/* A chart as part of a page. */
#include "views/export.h"
#include "views/report/page.h"

/* The page's width, and the margins that a chart has of its own. */
#define WIDTH 1034
#define PNG_SCALE 1.5
/* For the tables and sentences that follow the last chart. */
#define TEXT_RESERVE 700000

/* Returns the texts that the marks now point to. */
static GPtrArray *
make_public (const PpPage *self, PpScene *scene)
{
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; self->privacy != NULL && i < scene->marks->len; i++)
    {
      PpMark *mark = &g_array_index (scene->marks, PpMark, i);
      if (mark->shape != PP_MARK_TEXT)
        continue;
      g_ptr_array_add (texts, pp_privacy_dup_public (self->privacy, mark->text));
      mark->text = texts->pdata[texts->len - 1];
    }
  return texts;
}

/* A chart of few rows leaves the foot of its scene empty. */
static void
trim (PpScene *scene)
{
  double bottom = 0;
  for (guint i = 0; i < scene->marks->len; i++)
    {
      const PpMark *mark = &g_array_index (scene->marks, PpMark, i);
      bottom = MAX (bottom, mark->box.y + mark->box.height);
    }
  scene->height = MIN (scene->height, ceil (bottom + scene->theme->line_height / 2));
}

/* cairo numbers the glyphs and clips of each image from the start, but ids are the whole page's. It draws text as
 * outlines, so no name from a profile is in this markup. */
static GString *
dup_inline_svg (GBytes *svg, guint number)
{
  g_autofree char *text = g_strndup (g_bytes_get_data (svg, NULL), g_bytes_get_size (svg));
  g_autoptr (GRegex) reference = g_regex_new (" id=\"|href=\"#|url\\(#", G_REGEX_RAW, 0, NULL);
  g_autofree char *prefixed = g_strdup_printf ("\\0i%u-", number);
  g_autofree char *unique = g_regex_replace (reference, strstr (text, "<svg"), -1, 0, prefixed, 0, NULL);
  return g_string_new (unique);
}

static gsize
get_room (const PpPage *self)
{
  return PP_PAGE_MAX_SIZE - TEXT_RESERVE - MIN (self->html->len, PP_PAGE_MAX_SIZE - TEXT_RESERVE);
}

/* A chart of very many marks is smaller as pixels. Its two versions may take two thirds of the room that is left. */
static GString *
dup_image (PpPage *self, const PpScene *scene, GError **error)
{
  g_autoptr (GBytes) svg = pp_scene_export (scene, PP_IMAGE_SVG, 1, error);
  if (svg == NULL || g_bytes_get_size (svg) <= get_room (self) / 3)
    return svg != NULL ? dup_inline_svg (svg, self->n_images++) : NULL;

  g_autoptr (GBytes) png = pp_scene_export (scene, PP_IMAGE_PNG, PNG_SCALE, error);
  if (png == NULL)
    return NULL;
  g_autofree char *encoded = g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png));
  GString *image = g_string_new (NULL);
  g_string_printf (image, "<img alt=\"\" src=\"data:image/png;base64,%s\">", encoded);
  return image;
}

static GString *
draw (PpPage *self, const PpView *view, gconstpointer data, const PpSelection *selection, double height, gboolean dark,
      GError **error)
{
  g_autoptr (PpTheme) theme = pp_theme_new (dark, NULL);
  g_autoptr (PpScene) scene = pp_scene_new (theme, WIDTH, height);
  view->layout (data, selection, &(PpViewport){ .zoom = 1, .export = TRUE }, scene);
  g_autoptr (GPtrArray) texts = make_public (self, scene);
  trim (scene);
  return dup_image (self, scene, error);
}

static gboolean
add_figure (PpPage *self, const PpView *view, const PpSelection *selection, double height, GError **error)
{
  gpointer data = view->prepare (selection, NULL, error);
  if (data == NULL)
    return FALSE;
  g_autoptr (GString) light = draw (self, view, data, selection, height, FALSE, error);
  g_autoptr (GString) dark = light != NULL ? draw (self, view, data, selection, height, TRUE, error) : NULL;
  view->free (data);
  if (dark == NULL)
    return FALSE;
  if (light->len + dark->len > get_room (self))
    return pp_fail (error, PP_ERROR_FAILED, _ ("A chart is left out here, to keep this file small enough to send."));

  pp_page_add_markup (self, "\n<figure role=img aria-label=\"");
  pp_page_add_text (self, _ (view->title));
  g_string_append_printf (self->html, "\">\n<div class=light>%s</div>\n<div class=dark>%s</div>\n</figure>\n",
                          light->str, dark->str);
  return TRUE;
}

void
pp_page_add_chart (PpPage *self, const char *view, const PpSelection *selection, double height)
{
  g_autoptr (GError) error = NULL;
  if (!add_figure (self, pp_view_find (view, NULL), selection, height, &error))
    pp_page_add (self, "p class=note", error->message);
}
