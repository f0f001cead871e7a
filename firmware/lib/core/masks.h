/* Fresh masks for one use of a secret, for the library's own use. */

#pragma once

#include "litepair/litepair.h"
#include "litepair/sha2.h"

typedef struct {
    lp_hash hash;
    uint32_t key[8];
    uint32_t block[LP_SHA256_BLOCK_BYTES / 4]; /* Its first word counts the outputs. */
    size_t left;                               /* The words of the hash's state not yet given. */
} lp_masks;

/*
 * They depend on the DRBG, on a count of the uses and on the secret. So even with no entropy, they
 * are unknown to anyone who lacks the secret. The device keeps nothing that depends on it.
 */
void lp_masks_start(lp_masks *masks, lp_device *device, const uint32_t *secret, size_t count);

/* Writes a number of so many random bits into `count` words, lowest first. */
void lp_masks_next(lp_masks *masks, uint32_t *words, size_t count, size_t bits);
