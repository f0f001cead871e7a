/* Point multiplications that hide their scalars from a power meter, for the library's own use. */

#pragma once

#include "core/modular.h"

typedef struct {
    unsigned program;     /* A ladder, or the masked comb. */
    const uint8_t *point; /* Not used by the comb. */
    bool is_on_twist;     /* Only X25519 takes such a point. */
    uint32_t scalars[2][LP_MAX_WORDS];
} lp_multiples;

/* Writes both products, one after the other, which are still to be confirmed. */
lp_status lp_multiply_blinded(lp_device *device, const lp_curve *curve, const lp_multiples *wanted,
                              uint8_t *products);
