/* Short stand-ins for long names, to look them up by. The call paths of a run can fill a gigabyte, and comparing
 * each with a stored copy would spend the load waiting for memory.
 *
 * It is the NH hash of UMAC under a random key: whatever two different names are, they get the same fingerprint
 * with a chance of at most 2^-64. */
#pragma once

#include "model/text.h"

#define PP_FINGERPRINT_MAX_LENGTH 4096

typedef struct
{
  guint64 words[PP_FINGERPRINT_MAX_LENGTH / 8];
} PpFingerprintKey;

typedef struct
{
  guint64 low, high, length;
} PpFingerprint;

void pp_fingerprint_key_init (PpFingerprintKey *self);
/* The bytes of @fingerprint, filled in; or @name itself if it is too short to gain, or too long for the key. */
PpSpan pp_fingerprint_take (const PpFingerprintKey *key, PpSpan name, PpFingerprint *fingerprint);
