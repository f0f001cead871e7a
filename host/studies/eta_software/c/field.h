/* GF(2^1223) = GF(2)[z] / (z^1223 + z^255 + 1). Nothing here takes constant time. */

#pragma once

#include <stdint.h>

enum { DEGREE = 1223, WORDS = 20, TOP_WORD_BITS = DEGREE % 64 };

/* Loops over words are short and fixed, and only when unrolled do their arrays fit registers. */
#define UNROLLED _Pragma("GCC unroll 20")

/* Bit i of word j is the coefficient of z^(64j + i). Those of z^1223 and above are zero. */
typedef struct {
    _Alignas(16) uint64_t words[WORDS];
} element;

/* One implementation of the field. Here and in the tower, a result may overwrite an operand. */
typedef struct {
    void (*multiply)(element *product, const element *a, const element *b);
    void (*square)(element *square, const element *a);
    void (*root)(element *root, const element *a);
} arithmetic;

extern const arithmetic portable_arithmetic, ssse3_arithmetic, clmul_arithmetic;

static inline void add(element *sum, const element *a, const element *b) {
#pragma omp simd
    for (int i = 0; i < WORDS; i++) {
        sum->words[i] = a->words[i] ^ b->words[i];
    }
}

/* Maps 0 to 0. */
void invert(const arithmetic *field, element *inverse, const element *a);
