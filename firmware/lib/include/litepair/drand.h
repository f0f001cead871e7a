/* The beacons of drand, the League of Entropy's randomness service. */

#pragma once

#include "litepair/bls.h"

#define LP_DRAND_RANDOMNESS_BYTES LP_SHA256_BYTES

typedef enum {
    LP_DRAND_CHAINED,      /* pedersen-bls-chained: a key of 48 bytes, and signatures of 96. */
    LP_DRAND_UNCHAINED,    /* pedersen-bls-unchained: the same. */
    LP_DRAND_UNCHAINED_G1, /* bls-unchained-g1-rfc9380: a key of 96 bytes, and signatures of 48. */
    LP_DRAND_FASTNET,      /* bls-unchained-on-g1: the same. */
    LP_DRAND_EVMNET, /* bls-bn254-unchained-on-g1: a key of 128 bytes, and signatures of 64. */
} lp_drand_scheme;

typedef struct {
    uint64_t round;
    lp_bytes signature;
    lp_bytes previous; /* The last round's signature. Only the chained scheme reads it. */
} lp_beacon;

/* Returns as lp_bls_verify does. Only a valid beacon has its randomness written. */
lp_status lp_drand_verify(lp_device *device, lp_drand_scheme scheme, lp_bytes key,
                          const lp_beacon *beacon, uint8_t *randomness);
