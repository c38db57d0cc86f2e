/* Names from a profile as cells of CSV and JSON, where they must stay text. */
#pragma once

#include "model/base.h"

/* Quoted where CSV needs it, with spaces for control characters, and with an apostrophe ahead of what
 * a spreadsheet would take for a formula. */
void pp_append_csv_text (GString *out, const char *text);

/* A JSON string that holds all of @text, and no raw control character. */
void pp_append_json_text (GString *out, const char *text);

/* @text on one line and never a formula, but not quoted: for tab-separated files. */
char *pp_dup_spreadsheet_text (const char *text);
