/* What the user is looking at. Every table and chart is a function of one selection, in the window and on
 * the console. It is a plain value: copy it to change it, to keep it in a history or to hand it to a worker. */
#pragma once

#include "model/query/filter.h"
#include "model/query/values.h"

typedef enum
{
  PP_SORT_VALUE, /* largest first */
  PP_SORT_NAME,  /* functions by name, threads by id */
  PP_SORT_IMBALANCE,
} PpSort;

typedef struct
{
  PpTrial *trial;  /* what views show: @whole, or the part of it that @scope describes */
  PpTrial *whole;  /* the run as the side bar lists it */
  char *scope;     /* "12 chosen threads", "Phase: solve, 1 chosen thread"; NULL when @trial is @whole */
  char *part_name; /* the scope apart from its threads, or NULL */
  GPtrArray *runs; /* the PpTrials to compare or to chart as a series, never changed in place; or NULL */
  PpMeasure measure;
  int thread;
  int other_thread; /* to compare @thread with, or PP_THREAD_NONE */
  guint function;   /* or PP_NONE */
  PpLayer layers;   /* those whose rows are listed: the timers with the kernel's routines, at first */
  PpFilter *filter;
  char *search; /* a literal part of a name, or NULL */
  PpSort sort;
  gboolean reverse;
  gboolean percent;
  PpTimeUnit time_unit;
  GHashTable *options; /* the settings of single views, text by key: "bins" is "20" */
} PpSelection;

/* Exclusive time on the mean thread. */
PpSelection *pp_selection_new (const PpTrial *trial);
PpSelection *pp_selection_copy (const PpSelection *self);
void pp_selection_free (PpSelection *self);
gboolean pp_selection_equal (const PpSelection *a, const PpSelection *b);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpSelection, pp_selection_free)

/* Moves to another run, keeping the metric, thread and function where it has them by the same name. */
void pp_selection_set_trial (PpSelection *self, const PpTrial *whole);
/* The same for a part of the run. @name says which, apart from its threads: a phase, an interval. A NULL @part, or one
 * with all threads and no name, returns to the whole. */
void pp_selection_set_scope (PpSelection *self, const PpTrial *part, const char *name);
/* Narrows the scope to @threads, which ascend. */
void pp_selection_focus_threads (PpSelection *self, const GArray *threads);
/* A copy that is on the whole run, and has the same metric even if only the scope had it. */
PpSelection *pp_selection_dup_whole (const PpSelection *self);
/* Defines a metric on the whole run and its part, and selects it. */
gboolean pp_selection_derive (PpSelection *self, const char *definition, GError **error);

/* NULL removes the option. */
void pp_selection_set_option (PpSelection *self, const char *key, const char *value);
const char *pp_selection_get_option (const PpSelection *self, const char *key, const char *fallback);
double pp_selection_get_number (const PpSelection *self, const char *key, double fallback);

gboolean pp_selection_is_searching (const PpSelection *self);
PpUnit pp_selection_get_unit (const PpSelection *self);
/* The layer among @layers whose rows may be stacked, or two as pp_trial_widen_layer() allows. */
PpLayer pp_selection_get_stacked_layer (const PpSelection *self);
/* Whether that is the samples', so that call trees and graphs go down into them. */
gboolean pp_selection_follows_samples (const PpSelection *self);
/* The selected metric and thread if their values add up, else time and the mean. */
guint pp_selection_get_additive_metric (const PpSelection *self);
int pp_selection_get_additive_thread (const PpSelection *self);

/* The start of a selection, in the words of the command line. NULL leaves a default. */
typedef struct
{
  char **derive; /* definitions; the last is selected unless @metric says otherwise */
  char *metric;
  char *value;    /* exclusive, inclusive, exclusive-per-call, inclusive-per-call, calls, children */
  char *thread;   /* as pp_trial_parse_thread() */
  char *function; /* a whole name, else a part of one: the match with the most inclusive time */
  char *layer;    /* timers, samples, kernel, paths, all */
  char *filter;   /* becomes the search */
  char *group;
  char *from, *to; /* a time range of a trace: "1.5", "250ms" */
  char **options;  /* KEY=VALUE */
} PpChoices;

/* A wrong name is a PP_ERROR_USAGE that suggests the nearest right one. */
gboolean pp_selection_choose (PpSelection *self, const PpChoices *choices, GError **error);
