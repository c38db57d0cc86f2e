/* Results that are computed once for a set of threads, by whichever worker first asks. */
#pragma once

#include "model/cube/trial-private.h"
#include "model/text.h"

PpCache *pp_cache_new (void);
PpCache *pp_cache_ref (PpCache *self);
void pp_cache_unref (PpCache *self);

/* What @compute gave when @question was first asked about @subject. The cache frees it with g_free().
 * Only workers that want the same result wait for it. */
gconstpointer pp_cache_get (PpCache *self, PpSpan question, PpSpan subject, GThreadFunc compute, gpointer data);

/* The same for a @question about the trial as a whole, whose answer may depend on its labels, groups and metadata. */
gconstpointer pp_trial_remember (const PpTrial *self, const char *question, GThreadFunc compute);
