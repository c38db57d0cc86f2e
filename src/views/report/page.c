#include "views/report/page.h"

#include "model/text.h"

#define MAX_HALF_TEXT 400

/* The colours are those of the charts' themes. Paper is always light. */
static const char style[]
    = ":root{color-scheme:light dark;--paper:#fff;--ink:#1f2328;--dim:#626a73;--rule:#e1e4e8;--panel:#f5f7f9;"
      "--accent:#1c71d8}\n"
      ".dark{display:none}\n"
      "@media screen and (prefers-color-scheme:dark){:root{--paper:#1e1f22;--ink:#e8eaed;--dim:#a0a6ad;--rule:#3a3d42;"
      "--panel:#282a2e;--accent:#78aeed}.light{display:none}.dark{display:block}}\n"
      "body{max-width:1000px;margin:0 auto;padding:40px 24px;background:var(--paper);color:var(--ink);"
      "font:15px/1.5 system-ui,sans-serif;overflow-wrap:anywhere}\n"
      "h1{margin:0;font-size:30px;line-height:1.25}\n"
      "h2{margin:44px 0 14px;padding-bottom:6px;border-bottom:1px solid var(--rule);font-size:20px}\n"
      "p{margin:6px 0}.note,footer,dt{color:var(--dim)}.note,footer,dt,table{font-size:13px}\n"
      "nav{display:flex;flex-wrap:wrap;gap:4px 22px;margin-top:20px}a{color:var(--accent);text-decoration:none}\n"
      "footer{margin-top:44px;padding-top:10px;border-top:1px solid var(--rule)}\n"
      "dl{display:flex;flex-wrap:wrap;gap:10px;margin:20px 0 0}\n"
      "dl div{flex:1 0 auto;padding:10px 16px;border-radius:8px;background:var(--panel)}\n"
      "dd{margin:0;font-size:22px;font-weight:600}\n"
      "ol{margin:0;padding-left:28px}li{margin:0 0 16px;padding-left:4px}li::marker{color:var(--dim);font-weight:600}\n"
      "li p{margin:2px 0}.headline{font-weight:600}.saving{color:var(--dim);font-style:italic}\n"
      "figure{margin:16px -17px}figure svg,figure img{display:block;width:100%;height:auto}\n"
      ".table{margin:12px 0;overflow-x:auto}table{width:100%;border-collapse:collapse}\n"
      "th,td{padding:4px 10px;border-bottom:1px solid var(--rule);text-align:left;vertical-align:top}\n"
      "th{color:var(--dim);font-weight:600;white-space:nowrap}td{min-width:4em}\n"
      "th:first-child,td:first-child{padding-left:0}th:last-child,td:last-child{padding-right:0}\n"
      ".number{text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}\n"
      "@page{margin:16mm}\n"
      "@media "
      "print{body{padding:0;font-size:10pt}nav{display:none}h2{margin-top:24px}h2{break-after:avoid}footer{display:"
      "none}"
      "figure{margin:8px 0}figure,li,tr{break-inside:avoid}table{font-size:8pt}th,td{padding:2px 6px}"
      "dl div{padding:6px 10px;border:1px solid var(--rule)}dd{font-size:13pt}}\n";

void
pp_page_add_markup (PpPage *self, const char *markup)
{
  g_string_append (self->html, markup);
}

void
pp_page_add_text (PpPage *self, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1), *line = pp_text_dup_printable (valid);
  g_autofree char *public = self->privacy != NULL ? pp_privacy_dup_public (self->privacy, line) : g_strdup (line);
  g_autofree char *ends = pp_text_dup_ends (public, MAX_HALF_TEXT), *escaped = g_markup_escape_text (ends, -1);
  pp_page_add_markup (self, escaped);
}

void
pp_page_add (PpPage *self, const char *tag, const char *text)
{
  if (text == NULL)
    return;
  g_string_append_printf (self->html, "<%s>", tag);
  pp_page_add_text (self, text);
  g_string_append_printf (self->html, "</%.*s>", (int)strcspn (tag, " "), tag);
}

void
pp_page_begin (PpPage *self, const char *title)
{
  self->html = g_string_new ("<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n"
                             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                             "<meta http-equiv=\"Content-Security-Policy\""
                             " content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n");
  pp_page_add (self, "title", title);
  g_string_append_printf (self->html, "\n<style>\n%s</style>\n</head>\n<body>\n", style);
}

GBytes *
pp_page_finish (PpPage *self)
{
  pp_page_add_markup (self, "\n</body>\n</html>\n");
  return g_string_free_to_bytes (g_steal_pointer (&self->html));
}

/* @row PP_NONE is the row of headings. */
static void
add_row (PpPage *self, const PpTable *table, guint row, PpTimeUnit time_unit)
{
  pp_page_add_markup (self, "<tr>");
  for (guint i = 0; i < pp_table_get_n_columns (table); i++)
    {
      const PpTableColumn *column = pp_table_get_column (table, i);
      if (column->flags & PP_TABLE_SCRIPTS)
        continue;
      g_autofree char *text = row != PP_NONE ? pp_table_dup_readable (table, row, i, time_unit) : NULL;
      g_autofree char *tag
          = g_strconcat (row != PP_NONE ? "td" : "th", column->type == PP_CELL_NUMBER ? " class=number" : "", NULL);
      pp_page_add (self, tag, row != PP_NONE ? text : column->title);
    }
  pp_page_add_markup (self, "</tr>\n");
}

void
pp_page_add_table (PpPage *self, const PpTable *table, guint limit, PpTimeUnit time_unit)
{
  guint n_rows = pp_table_get_n_rows (table);
  pp_page_add_markup (self, "<div class=table><table>\n<thead>");
  add_row (self, table, PP_NONE, time_unit);
  pp_page_add_markup (self, "</thead>\n<tbody>\n");
  for (guint row = 0; row < MIN (n_rows, limit); row++)
    add_row (self, table, row, time_unit);
  pp_page_add_markup (self, "</tbody>\n</table></div>\n");

  g_autofree char *count = pp_format_number (n_rows);
  g_autofree char *rest
      = n_rows > limit ? g_strdup_printf (_ ("These are the first %u of %s rows."), limit, count) : NULL;
  pp_page_add (self, "p class=note", rest);
  const GPtrArray *notes = pp_table_get_notes (table);
  for (guint i = 0; i < notes->len; i++)
    pp_page_add (self, "p class=note", notes->pdata[i]);
}
