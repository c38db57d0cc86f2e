/* TAU's dialect of XML. It holds raw control bytes, stray bytes between many roots and unescaped markup, so no XML
 * parser takes it. This scanner knows no DTD and never opens anything. */
#pragma once

#include "io/text/span.h"

typedef struct
{
  PpSpan name;       /* "/name" for an end tag */
  PpSpan attributes; /* as they stand */
} PpTag;

/* Takes all up to the end of the next tag off @text. FALSE if there is none. */
gboolean pp_markup_take_tag (PpSpan *text, PpTag *tag);
/* Empty if the tag has no such attribute. */
PpSpan pp_tag_get_attribute (const PpTag *self, const char *name);

/* The first @tag in @text that is not inside CDATA, or NULL. */
const char *pp_markup_find (PpSpan text, const char *tag);
/* Takes all up to and with @end_tag off @text and returns it decoded and trimmed, perhaps in @scratch. */
PpSpan pp_markup_take_text (PpSpan *text, const char *end_tag, GString *scratch);

typedef void (*PpAttributeFunc) (PpSpan key, PpSpan value, gpointer data);

/* Takes what follows "<metadata>" off @text, up to and with its end tag. Whatever is ill-formed is passed over. */
void pp_markup_take_metadata (PpSpan *text, PpAttributeFunc func, gpointer data);
/* Appends one attribute of such metadata, on one line. */
void pp_markup_append_attribute (GString *out, const char *key, const char *value);
