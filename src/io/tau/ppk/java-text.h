/* Java's "modified UTF-8", in which a character past U+FFFF is a pair of surrogates and NUL takes two bytes. */
#pragma once

#include "io/text/span.h"

/* Appends the valid UTF-8 @text in that form. */
void pp_java_text_append (GString *out, PpSpan text);
/* @text as UTF-8, perhaps in @scratch. A NUL becomes a space. */
PpSpan pp_java_text_decode (PpSpan text, GString *scratch);
