#include "cli/commands.h"
#include "cli/view-choice.h"
#include "io/output.h"

#define MIN_SIDE 200
#define MAX_SIDE 16000

static gboolean
read_size (const char *text, PpImageRequest *request, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (text, "x", -1);
  guint64 width, height;
  if (g_strv_length (sides) != 2 || !g_ascii_string_to_unsigned (sides[0], 10, MIN_SIDE, MAX_SIDE, &width, NULL)
      || !g_ascii_string_to_unsigned (sides[1], 10, MIN_SIDE, MAX_SIDE, &height, NULL))
    return pp_fail (error, PP_ERROR_USAGE, _ ("--size takes a width and a height from %d to %d, such as 1200x800."),
                    MIN_SIDE, MAX_SIDE);
  request->width = width;
  request->height = height;
  return TRUE;
}

/* Without --view, the chart that shows what the user picked. */
static const char *
choose_view (const PpConsole *console)
{
  if (pp_arguments_has (console->arguments, "view"))
    return pp_arguments_get (console->arguments, "view");
  static const char *const answers[] = { "findings", "diff", "scaling", NULL };
  guint asked = pp_arguments_find_last (console->arguments, answers);
  if (asked != PP_NONE)
    return answers[asked];
  if (console->choices.function != NULL)
    return "function";
  return console->choices.thread != NULL ? "routines" : "overview";
}

static gboolean
read_request (const PpConsole *console, PpImageRequest *request, GError **error)
{
  *request = (PpImageRequest){ .view = choose_view (console), .dark = pp_arguments_has (console->arguments, "dark") };
  const char *size = pp_arguments_get (console->arguments, "size");
  return size == NULL || read_size (size, request, error);
}

static gboolean
write_image (PpConsole *console, const PpSelection *selection, const char *path, const PpSaveOptions *options,
             GError **error)
{
  PpImageRequest request;
  g_autoptr (PpOutput) output = read_request (console, &request, error) ? pp_save_open (path, options, error) : NULL;
  g_autoptr (GBytes) image = output != NULL ? pp_view_choice_draw (console, &request, path, error) : NULL;
  if (image == NULL)
    return FALSE;
  return pp_output_finish (output, g_bytes_get_data (image, NULL), g_bytes_get_size (image), error);
}

static gboolean
run (PpConsole *console, const char *path, GError **error)
{
  return pp_view_choice_check_image (path, error) && pp_console_write_runs (console, path, write_image, error);
}

static const PpOption options[] = {
  { "size", 0, "WxH", N_ ("In pixels, or in points for PDF") },
  { "dark", 0, NULL, N_ ("On a dark background") },
  { NULL },
};

const PpCommand pp_command_image = {
  { "image", 0, "FILE", N_ ("Draw a view as .png, .svg or .pdf") },
  options,
  PP_COMMAND_WRITES_FILES,
  run,
};
