/* The field in plain C, on 64-bit words. */

#include "field.h"

enum { HALF = WORDS / 2, ROW_WORDS = HALF + 1 };

/* López and Dahab's comb, four bits of each word of a at a time. */
static void multiply_halves(uint64_t product[restrict WORDS], const uint64_t *a,
                            const uint64_t *b) {
    uint64_t multiples[16][ROW_WORDS];
    UNROLLED for (int i = 0; i < ROW_WORDS; i++) {
        uint64_t word = i < HALF ? b[i] : 0, below = i ? b[i - 1] : 0;
        multiples[0][i] = 0;
        UNROLLED for (int bit = 0; bit < 4; bit++) {
            uint64_t shifted = bit ? word << bit | below >> (64 - bit) : word;
            int weight = 1 << bit;
            UNROLLED for (int digit = 0; digit < weight; digit++) {
                multiples[weight + digit][i] = multiples[digit][i] ^ shifted;
            }
        }
    }
    for (int i = 0; i < WORDS; i++) {
        product[i] = 0;
    }
    for (int shift = 60; shift >= 0; shift -= 4) {
        const uint64_t *rows[HALF];
        UNROLLED for (int j = 0; j < HALF; j++) { rows[j] = multiples[a[j] >> shift & 15]; }
        UNROLLED for (int i = WORDS - 1; i >= 0; i--) {
            uint64_t column = product[i] << 4 | (i ? product[i - 1] >> 60 : 0);
            UNROLLED for (int j = 0; j < HALF; j++) {
                column ^= j <= i && i - j < ROW_WORDS ? rows[j][i - j] : 0;
            }
            product[i] = column;
        }
    }
}

/* Whole words fold by z^1280 = z^312 + z^57, and the rest by z^1223 = z^255 + 1. */
static void reduce(element *result, uint64_t wide[2 * WORDS]) {
    UNROLLED for (int i = WORDS - 1; i >= 0; i--) {
        uint64_t word = wide[WORDS + i];
        wide[i + 5] ^= word >> 8;
        wide[i + 4] ^= word << 56;
        wide[i + 1] ^= word >> 7;
        wide[i] ^= word << 57;
    }
    uint64_t excess = wide[WORDS - 1] >> TOP_WORD_BITS;
    wide[WORDS - 1] ^= excess << TOP_WORD_BITS;
    wide[4] ^= excess >> 1;
    wide[3] ^= excess << 63;
    wide[0] ^= excess;
    UNROLLED for (int i = 0; i < WORDS; i++) { result->words[i] = wide[i]; }
}

static void multiply(element *product, const element *a, const element *b) {
    uint64_t wide[2 * WORDS], middle[WORDS], a_sum[HALF], b_sum[HALF];
    for (int i = 0; i < HALF; i++) {
        a_sum[i] = a->words[i] ^ a->words[HALF + i];
        b_sum[i] = b->words[i] ^ b->words[HALF + i];
    }
    multiply_halves(wide, a->words, b->words);
    multiply_halves(wide + WORDS, a->words + HALF, b->words + HALF);
    multiply_halves(middle, a_sum, b_sum);
    for (int i = 0; i < HALF; i++) {
        uint64_t shared = wide[HALF + i] ^ wide[WORDS + i];
        wide[HALF + i] = shared ^ middle[i] ^ wide[i];
        wide[WORDS + i] = shared ^ middle[HALF + i] ^ wide[WORDS + HALF + i];
    }
    reduce(product, wide);
}

/* Mask i keeps every other group of 2^i bits. */
static const uint64_t group_masks[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                       0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};

/* Moves bit i of the low half to bit 2i. */
static uint64_t spread(uint64_t word) {
    word &= group_masks[5];
    UNROLLED for (int i = 4; i >= 0; i--) { word = (word | word << (1 << i)) & group_masks[i]; }
    return word;
}

/* Moves bit 2i to bit i. */
static uint64_t gather(uint64_t word) {
    word &= group_masks[0];
    UNROLLED for (int i = 0; i < 5; i++) { word = (word | word >> (1 << i)) & group_masks[i + 1]; }
    return word;
}

static void square(element *result, const element *a) {
    uint64_t wide[2 * WORDS];
    for (int i = 0; i < WORDS; i++) {
        wide[2 * i] = spread(a->words[i]);
        wide[2 * i + 1] = spread(a->words[i] >> 32);
    }
    reduce(result, wide);
}

/* The even bits, plus the odd bits times the root of z, which is z^612 + z^128. */
static void root(element *result, const element *a) {
    element sum = {{0}};
    UNROLLED for (int i = 0; i < HALF; i++) {
        uint64_t low = a->words[2 * i], high = a->words[2 * i + 1];
        uint64_t odd = gather(low >> 1) | gather(high >> 1) << 32;
        sum.words[i] ^= gather(low) | gather(high) << 32;
        sum.words[i + 2] ^= odd;
        sum.words[i + 9] ^= odd << 36;
        sum.words[i + 10] ^= odd >> 28;
    }
    *result = sum;
}

const arithmetic portable_arithmetic = {multiply, square, root};
