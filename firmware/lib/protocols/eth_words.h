/* Ethereum's layouts of numbers, for the library's own use. */

#pragma once

#include <string.h>

#include "litepair/eth.h"

#define WORD LP_ETH_WORD_BYTES

static inline void pad_or_trim(uint8_t *target, size_t wanted, const uint8_t *input,
                               size_t length) {
    memset(target, 0, wanted);
    memcpy(target, input, length < wanted ? length : wanted);
}

static inline void write_truth(uint8_t *output, bool truth) {
    memset(output, 0, WORD);
    output[WORD - 1] = truth;
}

/* EIP-197 puts the imaginary part of each Fp2 value first. */
static inline void read_bn254_g2(const uint8_t *input, uint8_t *point) {
    for (size_t word = 0; word < LP_G2_WORDS; word++) {
        memcpy(&point[word * WORD], &input[(word ^ 1) * WORD], WORD);
    }
}
