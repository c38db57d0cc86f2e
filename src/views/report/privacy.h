/* Takes folders and user names out of text that is to leave the user's hands. */
#pragma once

#include "model/cube/trial.h"

typedef struct PpPrivacy PpPrivacy;

PpPrivacy *pp_privacy_new (void);
void pp_privacy_free (PpPrivacy *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpPrivacy, pp_privacy_free)

/* Learns from the metadata of @trial who ran it, and where. */
void pp_privacy_learn (PpPrivacy *self, const PpTrial *trial);
/* @text, which is valid UTF-8, with each path cut down to its file name and with "user" for each user's name. */
char *pp_privacy_dup_public (const PpPrivacy *self, const char *text);
