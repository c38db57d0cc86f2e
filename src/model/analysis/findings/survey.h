/* What the rules know of a run, and how they report. Times are exclusive and in microseconds.
 * A new rule is one function and one row in rules.h. */
#pragma once

#include "model/analysis/findings/activity.h"
#include "model/analysis/findings/findings.h"

/* A smaller share of the run time is not worth the reader's attention. */
#define PP_LEAST_SAVING 0.02

/* Threads with the same job: all main threads or all workers, and busy in much the same routines. */
typedef struct
{
  PpTrial *trial;  /* only these threads, so its summaries are over them */
  GArray *threads; /* their indices in the whole run; none in a summary-only run */
  gboolean workers;
  gboolean mixed;   /* what was left over when the others were formed */
  gboolean helpers; /* workers that share no work with the main threads, such as MPI's progress threads */
  double useful;    /* the mean time in the program's own work */
} PpPeers;

typedef struct
{
  const PpTrial *trial;
  PpMeasure time;
  PpUnit unit;
  guint8 *activities; /* PpActivity, by function */
  PpTrial *mains;     /* only the first thread of each process */
  double *main_means; /* their mean time, by function */

  double runtime; /* of the longest thread */
  double active;  /* the same without MPI's start-up */
  /* By thread: the time in the program's own work, and in MPI apart from start-up and files. */
  double *useful, *mpi;
  GArray *peers; /* PpPeers, the main threads' first */
  PpEfficiency efficiency;

  GArray *findings;  /* PpFinding: those of the rules so far */
  GPtrArray *memory; /* what they point to */
} PpSurvey;

/* Time, else the first measured metric that adds up, else PP_NONE. */
guint pp_survey_find_metric (const PpTrial *trial);

PpSurvey *pp_survey_new (const PpTrial *trial);
void pp_survey_free (PpSurvey *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpSurvey, pp_survey_free)

/* The main threads' mean time in the activities whose PP_ACTIVITY_BIT is in @activities. */
double pp_survey_sum (const PpSurvey *self, guint activities);
/* The sum of the savings found so far. */
double pp_survey_get_explained (const PpSurvey *self);
/* Of @times, which are indexed by function: the largest above 0, or PP_NONE. */
guint pp_survey_find_heaviest (const PpSurvey *self, const double *times);
/* Sets those of @times to 0 that are not useful work or not positive. Returns the sum of the rest. */
double pp_survey_keep_useful (const PpSurvey *self, double *times, gboolean on_worker);
/* Sets those of @times to 0 that are not in @layer. */
void pp_survey_keep_layer (const PpSurvey *self, double *times, PpLayer layer);

/* peers.c: sorts the threads into PpPeers. */
GArray *pp_peers_list (const PpSurvey *survey);
/* efficiency.c */
PpEfficiency pp_efficiency_compute (const PpSurvey *survey);

/* report.c: adds a finding that leads to the heat map and has no estimate, to be filled in until the next is added.
 * Its texts must be static or the survey's. */
PpFinding *pp_survey_report (PpSurvey *self, const char *kind);
void pp_survey_set_threads (PpSurvey *self, PpFinding *finding, const GArray *threads);
/* Adds a sentence to the finding's evidence. */
void pp_survey_add_evidence (PpSurvey *self, PpFinding *finding, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Words for a finding. They belong to the survey. */
const char *pp_say (PpSurvey *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
const char *pp_say_time (PpSurvey *self, double time);
const char *pp_say_number (PpSurvey *self, double number);
/* "42 %" for 0.42. */
const char *pp_say_share (PpSurvey *self, double share);
const char *pp_say_function (PpSurvey *self, guint function);
const char *pp_say_thread (PpSurvey *self, int thread);
/* "node 3", "nodes 0-3, 8" or "94 threads (nodes 2, 5, 8 …)". */
const char *pp_say_threads (PpSurvey *self, const GArray *threads);
/* "solve (3 s), pack (1 s)": the functions with the largest @times, which are indexed by function. */
const char *pp_say_heaviest (PpSurvey *self, const double *times);

/* "0-3,8": the nodes of @threads, as far as @max_ranges go. Returns whether that was all. */
gboolean pp_append_nodes (GString *out, const PpTrial *trial, const guint *threads, guint n_threads,
                          const char *separator, guint max_ranges);
