/* Which program holds BLS12-381's decompression and hashing, for the library's own use. */

#pragma once

#include "litepair/bls12_381.h"

static inline unsigned bls_program(lp_group group) {
    return group == LP_G1 ? LP_PROGRAM_G1BLS : LP_PROGRAM_G2BLS;
}

/* The numbers from which a program finishes a hash. Each of its two elements takes two a part. */
#define HASHED_WORDS(group) (4 * (group))

/* Expands a message to those numbers. */
lp_status lp_hashed_words(lp_group group, const lp_message *message, lp_bytes tag, uint8_t *words);

/* Whether a compressed point's flags are those of a finite one. */
bool lp_is_finite_encoding(const uint8_t *compressed);

/* Writes the 1 + `group` numbers from which a program recovers such a point. */
void lp_sign_and_x(lp_group group, const uint8_t *compressed, uint8_t *words);
