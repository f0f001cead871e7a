/* RFC 6979's generator of nonces, for the library's own use. */

#pragma once

#include "litepair/litepair.h"
#include "litepair/sha2.h"

typedef struct {
    void (*start_hash)(lp_hash *);
    size_t size;   /* Of a digest. */
    lp_hash inner; /* HMAC's two hashes, each past the block that holds the key. */
    lp_hash outer;
    uint8_t value[LP_SHA512_BYTES];
    bool is_fresh;
} lp_nonces;

/* The secret and the reduced digest are `size` bytes each. False if no SHA-2 has `digest_bytes`. */
bool lp_nonces_start(lp_nonces *nonces, size_t digest_bytes, const uint8_t *secret,
                     const uint8_t *reduced_digest, size_t size);

/* Writes the next candidate, which the caller shortens to the order's bits and may refuse. */
void lp_nonces_next(lp_nonces *nonces, uint8_t *bytes, size_t length);
