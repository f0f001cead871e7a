/* The field with the carry-less multiplier. Karatsuba's method leaves 135 products of words. */

#include <wmmintrin.h>

#include "vectors.h"

enum { COLUMNS = 2 * HALF - 1 };

INLINE vector product_of_words(vector pair) { return _mm_clmulepi64_si128(pair, pair, 0x01); }

/* Five words by five in 15 products, by ai bj + aj bi = (ai + aj)(bi + bj) + ai bi + aj bj.
 * Pair i holds ai and bi, so that one addition makes both factors. */
INLINE void convolve(vector columns[COLUMNS], const vector pairs[HALF]) {
    vector diagonal[HALF], window = {0}; /* The sum of ai bi over each i that column k uses. */
    UNROLLED for (int k = 0; k < COLUMNS; k++) {
        if (k < HALF) {
            diagonal[k] = product_of_words(pairs[k]);
        }
        window ^= diagonal[k % HALF];
        vector column = window;
        UNROLLED for (int i = 0; i < HALF; i++) {
            if (i < k - i && k - i < HALF) {
                column ^= product_of_words(pairs[i] ^ pairs[k - i]);
            }
        }
        PIN(column);
        columns[k] = column;
    }
}

/* Karatsuba on the vectors' low and high words. Inlined, it spills more and is slower. */
static __attribute__((noinline)) void multiply_halves(vector product[restrict VECTORS],
                                                      const vector *a, const vector *b) {
    vector low_words[HALF], high_words[HALF], sums[HALF];
    UNROLLED for (int i = 0; i < HALF; i++) {
        low_words[i] = _mm_unpacklo_epi64(a[i], b[i]);
        high_words[i] = _mm_unpackhi_epi64(a[i], b[i]);
        sums[i] = low_words[i] ^ high_words[i];
    }
    vector low[COLUMNS], high[COLUMNS], middle[COLUMNS];
    convolve(low, low_words);
    convolve(high, high_words);
    convolve(middle, sums);
    UNROLLED for (int i = 0; i < COLUMNS; i++) { middle[i] ^= low[i] ^ high[i]; }
    UNROLLED for (int i = 0; i < VECTORS; i++) {
        product[i] = padded(low, COLUMNS, i) ^ BYTES_UP(middle, COLUMNS, i, 8) ^
                     padded(high, COLUMNS, i - 1);
    }
}

static void multiply(element *product, const element *a, const element *b) {
    const vector *x = vectors_of(a), *y = vectors_of(b);
    vector wide[2 * VECTORS], middle[VECTORS], x_sum[HALF], y_sum[HALF];
    UNROLLED for (int i = 0; i < HALF; i++) {
        x_sum[i] = x[i] ^ x[HALF + i];
        y_sum[i] = y[i] ^ y[HALF + i];
    }
    multiply_halves(middle, x_sum, y_sum);
    multiply_halves(wide, x, y);
    multiply_halves(wide + VECTORS, x + HALF, y + HALF);
    UNROLLED for (int i = 0; i < HALF; i++) {
        vector shared = wide[HALF + i] ^ wide[VECTORS + i];
        wide[HALF + i] = shared ^ middle[i] ^ wide[i];
        wide[VECTORS + i] = shared ^ middle[HALF + i] ^ wide[VECTORS + HALF + i];
    }
    reduce(product, wide);
}

static void square(element *result, const element *a) {
    vector even[HALF], odd[HALF];
    bits_of_square(even, odd, a);
    UNROLLED for (int i = 0; i < HALF; i++) {
        vector low = _mm_slli_epi64(_mm_clmulepi64_si128(odd[i], odd[i], 0x00), 1);
        vector high = _mm_slli_epi64(_mm_clmulepi64_si128(odd[i], odd[i], 0x11), 1);
        store(result, 2 * i, low ^ _mm_clmulepi64_si128(even[i], even[i], 0x00));
        store(result, 2 * i + 1, high ^ _mm_clmulepi64_si128(even[i], even[i], 0x11));
    }
}

const arithmetic clmul_arithmetic = {multiply, square, shuffled_root};
