/* Arithmetic on 32-bit words, lowest first. None of it branches on a number or indexes by it. */

#pragma once

#include "core/words.h"
#include "litepair/litepair.h"

#define LP_MAX_WORDS LP_WORDS_FOR(LP_MAX_FIELD_BYTES)

/* Every number beside it has its count of words, which hold one of a curve's field elements. */
typedef struct {
    size_t count;
    const uint32_t *words;
} lp_modulus;

static inline lp_modulus lp_order_of(const lp_curve *curve) {
    return (lp_modulus){LP_WORDS_FOR(curve->field_bytes), curve->order_words};
}

/* Reads a big-endian number of `field_bytes` bytes. */
void lp_read_number(const lp_curve *curve, uint32_t *words, const uint8_t *number);

/* Subtracts the modulus from k, which has `carry` above it, unless that would be negative. */
void lp_subtract_if_possible(uint32_t *k, uint32_t carry, const lp_modulus *modulus);

void lp_add_modulo(uint32_t *sum, const uint32_t *addend, const lp_modulus *modulus);

/* Adds factor * number to `count` words, and returns the word that is carried out. */
uint32_t lp_add_product(uint32_t *sum, const uint32_t *number, size_t count, uint32_t factor);

/* Replaces a reduced k by Montgomery's product, k * factor / 2^(32 * factor_words). */
void lp_multiply_modulo(uint32_t *k, const uint32_t *factor, size_t factor_words,
                        const lp_modulus *modulus);
