/* What to look at first in a run, in plain sentences. docs/findings.md gives each rule and its threshold. */
#pragma once

#include "model/table/table.h"

typedef struct
{
  const char *kind;     /* for scripts: "imbalance" */
  const char *headline; /* one translated sentence */
  const char *evidence; /* further sentences */
  double saving;        /* microseconds of run time that a fix could save at most; NAN if there is no estimate */

  /* Where to see it. */
  const char *view;
  guint function;         /* or PP_NONE */
  int thread;             /* or PP_THREAD_NONE */
  PpValue value;          /* of the time metric */
  const char *definition; /* a derived metric to show instead of time, or NULL */

  const guint *threads; /* those that it is about, ascending */
  guint n_threads;
  gboolean is_set; /* following it narrows all views to @threads */
} PpFinding;

/* The metrics of the POP Centre of Excellence, from 0 to 1. NAN where there is nothing to compare. */
typedef struct
{
  double load_balance, communication, parallel;
} PpEfficiency;

typedef struct
{
  double runtime; /* of the longest thread, in microseconds */
  PpUnit unit;    /* of that and of the savings: in a run that measured no time, its first counter stands in */
  PpEfficiency efficiency;
  guint n;
  PpFinding items[]; /* largest saving first */
} PpFindings;

/* They belong to @trial. The first call makes a few passes over its cells: on a large trial, make it on a worker.
 * A run with no metric that adds up is a PP_ERROR_NO_DATA. */
const PpFindings *pp_trial_get_findings (const PpTrial *trial, GError **error);

/* Changes @selection, whose trial has the finding, to what shows it. Returns the view to go to. */
const char *pp_finding_follow (const PpFinding *self, PpSelection *selection);

/* "Could save up to 2 s, 25 % of the run."; NULL if that finding has no estimate. */
char *pp_findings_describe_saving (const PpFindings *self, guint index, PpTimeUnit time_unit);
/* What goes under the list: that it is empty, and the efficiencies unless a finding has them. NULL for nothing. */
char *pp_findings_summarize (const PpFindings *self);

/* Columns kind, function, thread, saving, message, percent and nodes. */
PpTable *pp_findings_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
