/* The communication matrix, from the "Message size sent to node K" and "received from node K" events. It is sparse:
 * only pairs of ranks that exchanged messages take memory. */
#pragma once

#include "model/table/table.h"

typedef struct PpComm PpComm;

typedef struct
{
  gint32 sender, receiver; /* node numbers */
  PpSamples sizes;         /* in bytes; the count is the number of messages */
} PpLink;

/* A run without such events is a PP_ERROR_NO_DATA. */
PpComm *pp_comm_new (const PpTrial *trial, GError **error);
void pp_comm_free (PpComm *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpComm, pp_comm_free)

/* Layer 0, "All Paths", has every message. Each other, in order of name, has those under one function. */
guint pp_comm_get_n_layers (const PpComm *self);
const char *pp_comm_get_layer_name (const PpComm *self, guint layer);
/* PpLinks, by sender and then receiver. A message that both ends recorded counts once. */
GArray *pp_comm_dup_links (const PpComm *self, guint layer);
/* The links of the layer that the option "comm-path" names, or of all paths. @layer_name may be NULL. */
GArray *pp_comm_dup_selected_links (const PpSelection *selection, char **layer_name, GError **error);
/* The link of a pair among those of pp_comm_dup_links(), or NULL. */
const PpLink *pp_links_find (const GArray *links, gint32 sender, gint32 receiver);

/* Columns sender, receiver, messages, volume, min, max, mean, stddev. */
PpTable *pp_comm_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
