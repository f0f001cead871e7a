/* RFC 6979's generator of nonces, which is SP 800-90A's HMAC_DRBG, for the library's own use. */

#pragma once

#include "litepair/litepair.h"
#include "litepair/sha2.h"

typedef struct {
    lp_hash hash;
    /* The states that HMAC's two hashes have past the block of the key, and before it. */
    lp_hash_state inner, outer, initial;
    /* V, padded as the second block of a hash. A digest for the outer hash has the same length. */
    uint8_t value[LP_SHA512_BLOCK_BYTES];
    bool is_fresh;
} lp_nonces;

/* The seed is the secret and then the reduced digest. False if no SHA-2 has `digest_bytes`. */
bool lp_nonces_start(lp_nonces *nonces, size_t digest_bytes, lp_bytes seed);

/*
 * Writes the next candidate, which the caller shortens to the order's bits and may refuse. False if
 * a fault in the hashing may have spoiled it.
 */
bool lp_nonces_next(lp_nonces *nonces, uint8_t *bytes, size_t length);

/* HMAC_DRBG's update, which with some bytes is also its reseeding. */
void lp_nonces_update(lp_nonces *nonces, lp_bytes bytes);

/* These keep a generator on SHA-256 between uses. Its outputs so far do not follow from the state.
 */
void lp_nonces_suspend(lp_nonces *nonces, struct lp_drbg *state);
void lp_nonces_resume(lp_nonces *nonces, const struct lp_drbg *state);
