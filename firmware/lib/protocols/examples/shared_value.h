/* What the examples have in common: a value that two sides reach by different pairings. */

#pragma once

#include "curves/checks.h"
#include "litepair/examples.h"

#define G1_BYTES LP_BLS12_381_POINT_BYTES(LP_G1)
#define PAIR_BYTES (G1_BYTES + LP_BLS12_381_POINT_BYTES(LP_G2))

/* Writes the SHA-256 of the pairing of two trusted, finite points. */
lp_status lp_hash_pairing(lp_device *device, const uint8_t *pair, uint8_t *shared);

/* Derives a secret r of 254 bits from a seed and its context, and commits to it as r * G1. */
lp_status lp_commit(lp_device *device, const uint8_t *seed, lp_bytes context, uint8_t *r,
                    uint8_t *commitment);

/* The sender's side: e(r * key, H(name)). */
lp_status lp_share_with(lp_device *device, const uint8_t *key, lp_bytes name, lp_bytes tag,
                        const uint8_t *r, uint8_t *shared);

/* The receiver's: e(commitment, name_key), where name_key is the BLS signature of the name. */
lp_status lp_recover_share(lp_device *device, const uint8_t *name_key, const uint8_t *commitment,
                           uint8_t *shared);

/* Compares in a time that does not show where the difference is. */
lp_status lp_expect_same(const uint8_t *a, const uint8_t *b, size_t length);

/* lp_decompress_key, for a point that is a secret or will meet one. */
lp_status lp_decompress_confirmed(lp_device *device, lp_group group, const uint8_t *compressed,
                                  uint8_t *point);
