/*
 * Random bytes from an HMAC_DRBG (NIST SP 800-90A), which also keys the masks against power
 * analysis. No board has qualified its entropy source, so add a seed of your own after each reset.
 */

#pragma once

#include "litepair/litepair.h"

typedef enum {
    LP_ENTROPY_NONE, /* A SoC of your own has no source. Your seeds are all that the DRBG gets. */
    LP_ENTROPY_SIMULATED, /* It gives the same samples after every reset. */
    LP_ENTROPY_UNQUALIFIED,
    LP_ENTROPY_FAILED, /* A health test has failed since the last reset. */
} lp_entropy_state;

#define LP_MAX_SEED_BYTES 256

lp_entropy_state lp_entropy(void);

/* Writes consecutive raw samples, eight to a byte, for an assessment. They seed nothing. */
void lp_entropy_samples(uint8_t *bytes, size_t length);

/*
 * Reseeds from the source and from the seed, which may be empty. LP_ENTROPY_FAULT if the source has
 * failed, though the seed then still counts.
 */
lp_status lp_add_seed(lp_device *device, lp_bytes seed);

/* LP_ENTROPY_FAULT if the source has failed, or if there is none and no seed has been added. */
lp_status lp_random(lp_device *device, uint8_t *bytes, size_t length);
