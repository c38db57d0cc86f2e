/* File → Export Report. */
#pragma once

#include "app/session.h"

/* Asks what to include and where to write it, suggesting the file @name. Takes over @inputs, the paths that must
 * not be replaced. */
void pp_report_dialog_show (PpSession *session, GtkWidget *parent, const char *name, GPtrArray *inputs);
