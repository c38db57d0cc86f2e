/* Messages across the top of the window, each until the user closes it. All text is plain. */
#pragma once

#include "model/base.h"

#include <gtk/gtk.h>

/* A banner has one place for each. */
typedef enum
{
  PP_BANNER_PROBLEMS,
  PP_BANNER_NOTES,
  PP_BANNER_FURTHER,
  PP_BANNER_NEWS,
} PpBannerSlot;
#define PP_N_BANNER_SLOTS 4

GtkWidget *pp_banner_new (void);

/* @details, which are lines that the user can unfold, may be NULL. */
void pp_banner_show (GtkWidget *self, PpBannerSlot slot, const char *text, const GPtrArray *details);
/* Adds a button to the message that was just shown. */
void pp_banner_offer (GtkWidget *self, PpBannerSlot slot, const char *label, const char *action, GVariant *target);
void pp_banner_hide (GtkWidget *self, PpBannerSlot slot);
