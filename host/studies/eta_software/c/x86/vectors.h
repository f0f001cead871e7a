/* Polynomials in 128-bit vectors, lowest first, and their reduction. It needs SSSE3. */

#pragma once

#include <tmmintrin.h>

#include "../field.h"

typedef __m128i vector;

enum { VECTORS = WORDS / 2, HALF = VECTORS / 2 };

#define INLINE static inline __attribute__((always_inline))

/* Holds a value in its register. Else the compiler regroups the sums, and runs out of registers. */
#define PIN(value) __asm__ volatile("" : "+x"(value))

INLINE const vector *vectors_of(const element *a) { return (const vector *)a->words; }

INLINE void store(element *a, int index, vector value) { ((vector *)a->words)[index] = value; }

/* A polynomial is zero beyond its ends. In an unrolled loop, the test costs nothing. */
INLINE vector padded(const vector *polynomial, int length, int index) {
    return 0 <= index && index < length ? polynomial[index] : _mm_setzero_si128();
}

/* One vector of a polynomial that is moved up by 1 to 15 bytes. The count must be a literal. */
#define BYTES_UP(polynomial, length, index, bytes)                                                 \
    _mm_alignr_epi8(padded(polynomial, length, index), padded(polynomial, length, (index) - 1),    \
                    16 - (bytes))

/* Takes a product, of degree at most 2444, and overwrites it. */
INLINE void reduce(element *result, vector wide[2 * VECTORS]) {
    /* z^1280 = z^312 + z^57, and 312 bits are two vectors and seven bytes. */
    vector *high = wide + VECTORS;
    high[0] ^= BYTES_UP(high, VECTORS, 8, 7);
    high[1] ^= BYTES_UP(high, VECTORS, 9, 7);
    UNROLLED for (int i = 0; i < VECTORS; i++) {
        wide[i] ^= _mm_slli_epi64(high[i], 57) ^ _mm_srli_epi64(BYTES_UP(high, VECTORS, i, 8), 7);
        if (i >= 2) {
            wide[i] ^= BYTES_UP(high, VECTORS, i - 2, 7);
        }
    }
    /* z^1223 = z^255 + 1 folds what is left of the top word. */
    vector excess = _mm_srli_epi64(_mm_srli_si128(wide[VECTORS - 1], 8), TOP_WORD_BITS);
    wide[VECTORS - 1] &= _mm_set_epi64x((1 << TOP_WORD_BITS) - 1, -1);
    wide[2] ^= _mm_srli_epi64(excess, 1);
    wide[1] ^= _mm_slli_si128(_mm_slli_epi64(excess, 63), 8);
    wide[0] ^= excess;
    UNROLLED for (int i = 0; i < VECTORS; i++) { store(result, i, wide[i]); }
}

/* Gives the even and the odd bits of a^2, so that a square is reduced before it doubles in length.
 * With a = low + z^612 high and z^1224 = z^256 + z, a^2 = (low + z^128 high)^2 + z high^2.
 * What z^128 high has from z^612 up is a / z^1096, and folds once more in the same way. */
INLINE void bits_of_square(vector even[HALF], vector odd[HALF], const element *a) {
    const vector *in = vectors_of(a);
    UNROLLED for (int i = 0; i < HALF; i++) {
        odd[i] = _mm_srli_epi64(BYTES_UP(in, VECTORS, HALF + i, 8), 36) ^
                 _mm_slli_epi64(in[HALF + i], 28);
    }
    odd[0] ^= _mm_alignr_epi8(in[9], in[8], 9);
    UNROLLED for (int i = 0; i < HALF; i++) { even[i] = in[i] ^ padded(odd, HALF, i - 1); }
    even[HALF - 1] &= _mm_set_epi64x((1LL << 36) - 1, -1);
}

void shuffled_square(element *square, const element *a);
void shuffled_root(element *root, const element *a);
