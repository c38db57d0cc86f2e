/* The options that are not a command's own. */
#include "cli/console.h"

static const PpOption showing[] = {
  { "metric", 0, "NAME", N_ ("The metric; the wall clock at first") },
  { "derive", 0, "NAME=EXPR", N_ ("Define a metric and select it; may be repeated") },
  { "value", 0, "WHICH", N_ ("exclusive, inclusive, exclusive-per-call, inclusive-per-call, calls or children") },
  { "thread", 0, "WHICH", N_ ("mean, total, min, max, stddev, N or N,C,T") },
  { "function", 0, "NAME", N_ ("The function, by its name or a part of it") },
  { "layer", 0, "WHICH", N_ ("timers, samples, kernel, paths or all") },
  { "filter", 0, "TEXT", N_ ("Only names that contain this text") },
  { "group", 0, "NAME", N_ ("Only the members of this group") },
  { "from", 0, "TIME", N_ ("Of a trace, only what happens from this time on: 1.5s, 250ms or 80us") },
  { "to", 0, "TIME", N_ ("Of a trace, only what happens before this time") },
  { "view", 0, "NAME", N_ ("The view for --table, --image or the window") },
  { "set", 0, "KEY=VALUE", N_ ("A setting of the view; may be repeated") },
  { NULL },
};

static const PpOption tables[] = {
  { "format", 0, "WHICH", N_ ("text, csv or json") },
  { "top", 0, "N", N_ ("Only N rows; 0 for all") },
  { "sort", 0, "COLUMN", N_ ("Sort by a column, named as in the CSV header") },
  { "reverse", 0, NULL, N_ ("Sort the other way round") },
  { "units", 0, "WHICH", N_ ("Times in text and images: auto, s, ms, us or clock") },
  { NULL },
};

static const PpOption files[] = {
  { "filetype", 'f', "TYPE", N_ ("The input's format, if its content is not to decide") },
  { "range", 'n', "RANKS", N_ ("Read only these ranks, such as 0-3:8") },
  { "keep-going", 0, NULL, N_ ("Take what is readable of damaged input, and list the rest") },
  { "monitor", 'm', NULL, N_ ("Read the input again whenever it changes") },
  { "overwrite", 'w', NULL, N_ ("Replace existing output") },
  { "db", 0, "FILE", N_ ("The trial library to use instead of your own") },
  { "jobs", 0, "N", N_ ("Use N cores") },
  { NULL },
};

/* Those without help are the Java program's, and have no effect here. */
static const PpOption others[] = {
  { "summary", 's', NULL, N_ ("With --oss, only the summaries") },
  { "suppressmetrics", 'x', NULL, N_ ("With -q, no child calls and no exclusive values") },
  { "help", 'h', NULL, N_ ("The common tasks") },
  { "help-all", 0, NULL, N_ ("Every option") },
  { "version", 0, NULL, N_ ("The version and the features of this build") },
  { "fixnames", 'i' },
  { "control", 'y' },
  { "configfile", 'g', "FILE" },
  { "tauhome", 'j', "FOLDER" },
  { "tauarch", 'c', "FOLDER" },
  { NULL },
};

const PpOptionGroup pp_option_groups[] = {
  { N_ ("What to show:"), showing },
  { N_ ("Tables:"), tables },
  { N_ ("Input and output:"), files },
  { N_ ("Others:"), others },
  { NULL },
};
