#include "model/cube/building/fingerprint.h"

#define MIN_LENGTH 128
#define BLOCK 16

void
pp_fingerprint_key_init (PpFingerprintKey *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->words); i++)
    self->words[i] = (guint64)g_random_int () << 32 | g_random_int ();
}

static inline __uint128_t
hash_block (const char *bytes, const guint64 *key)
{
  guint64 words[2];
  memcpy (words, bytes, BLOCK);
  return (__uint128_t)(words[0] + key[0]) * (words[1] + key[1]);
}

PpSpan
pp_fingerprint_take (const PpFingerprintKey *key, PpSpan name, PpFingerprint *fingerprint)
{
  if (name.length < MIN_LENGTH || name.length > PP_FINGERPRINT_MAX_LENGTH)
    return name;

  /* The last block ends with the name, and so overlaps the one before. */
  gsize last = (name.length - 1) / BLOCK;
  __uint128_t sum = hash_block (name.data + name.length - BLOCK, key->words + 2 * last);
  for (gsize block = 0; block < last; block++)
    sum += hash_block (name.data + BLOCK * block, key->words + 2 * block);
  *fingerprint = (PpFingerprint){ (guint64)sum, (guint64)(sum >> 64), name.length };
  return (PpSpan){ (const char *)fingerprint, sizeof *fingerprint };
}
