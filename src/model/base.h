/* What every layer shares: the error domain, the "no index" value and gettext. */
#pragma once

#include "config.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <math.h>

/* Stands for "none" wherever a function, metric, group, event or row is named by its index. */
#define PP_NONE G_MAXUINT

#define PP_ERROR (pp_error_quark ())

typedef enum
{
  PP_ERROR_FAILED,  /* the work could not be done */
  PP_ERROR_DAMAGED, /* input that breaks its format, or is past a limit */
  PP_ERROR_USAGE,   /* a name or value that the user gave is wrong */
  PP_ERROR_NO_DATA, /* the run was not measured for this question; the message says how to measure it */
} PpError;

GQuark pp_error_quark (void);

/* Sets @error in the PP_ERROR domain and returns FALSE. */
gboolean pp_fail (GError **error, PpError code, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* A missing value is NAN everywhere. This adds to a sum that is missing until its first term. */
static inline void
pp_accumulate (double *sum, double term)
{
  if (!isnan (term))
    *sum = isnan (*sum) ? term : *sum + term;
}

/* @n doubles, all missing. */
double *pp_missing_new (gsize n);
/* @n indices, all PP_NONE. */
guint *pp_none_new (gsize n);
/* The indices from 0 up to @n. */
guint *pp_indices_new (gsize n);
