/* The paper's multiplication: one level of Karatsuba over López and Dahab's comb. */

#include "vectors.h"

/* Halves of 77 bytes leave room in five vectors for a multiple by one more byte. */
enum { HALF_BYTES = 77 };

/* The multiples of a half by each low nibble, and by each high nibble. */
typedef struct {
    vector low[16][HALF], high[16][HALF];
} multiples;

INLINE void tabulate(vector rows[16][HALF], int index, vector b, vector word_below, int first_bit) {
    rows[0][index] = _mm_setzero_si128();
    vector shifted[4], sum = _mm_setzero_si128();
    UNROLLED for (int i = 0; i < 4; i++) {
        int bit = first_bit + i;
        shifted[i] = _mm_slli_epi64(b, bit) ^ _mm_srli_epi64(word_below, 64 - bit);
    }
    /* In the order of a Gray code, each row is one addition from the last. */
    UNROLLED for (int i = 1; i < 16; i++) {
        sum ^= shifted[__builtin_ctz(i)];
        rows[i ^ i >> 1][index] = sum;
    }
}

static void multiply_halves(vector product[VECTORS], const vector a[HALF], const vector b[HALF]) {
    multiples table;
    /* Where each nibble's row starts, in words, which an address can scale at no cost. */
    _Alignas(vector) uint8_t low_rows[16 * HALF], high_rows[16 * HALF];
    const vector starts = _mm_set_epi64x(0x968c82786e645a50, 0x463c32281e140a00);
    const vector nibble = _mm_set1_epi8(15);
    UNROLLED for (int i = 0; i < HALF; i++) {
        ((vector *)low_rows)[i] = _mm_shuffle_epi8(starts, a[i] & nibble);
        ((vector *)high_rows)[i] = _mm_shuffle_epi8(starts, _mm_srli_epi64(a[i], 4) & nibble);
        vector word_below = BYTES_UP(b, HALF, i, 8);
        tabulate(table.low, i, b[i], word_below, 0);
        tabulate(table.high, i, b[i], word_below, 4);
    }

    vector sum[VECTORS] = {0};
    for (int byte = 15; byte >= 0; byte--) {
        UNROLLED for (int i = VECTORS - 1; i >= 0; i--) { sum[i] = BYTES_UP(sum, VECTORS, i, 1); }
        UNROLLED for (int j = 0; j < HALF; j++) {
            if (j == HALF - 1 && 16 * j + byte >= HALF_BYTES) {
                break;
            }
            const vector *low = (vector *)((uint64_t *)table.low + low_rows[16 * j + byte]);
            const vector *high = (vector *)((uint64_t *)table.high + high_rows[16 * j + byte]);
            UNROLLED for (int i = 0; i < HALF; i++) {
                sum[j + i] ^= low[i];
                PIN(sum[j + i]);
                sum[j + i] ^= high[i];
                PIN(sum[j + i]);
            }
        }
    }
    UNROLLED for (int i = 0; i < VECTORS; i++) { product[i] = sum[i]; }
}

typedef struct {
    vector low[HALF], high[HALF], sum[HALF];
} halves;

INLINE void split(halves *parts, const element *a) {
    const vector *in = vectors_of(a);
    UNROLLED for (int i = 0; i < HALF; i++) {
        parts->low[i] = in[i] & _mm_set_epi64x(i < HALF - 1 ? -1 : (1LL << 40) - 1, -1);
        parts->high[i] = BYTES_UP(in, VECTORS, HALF + i, 3);
        parts->sum[i] = parts->low[i] ^ parts->high[i];
    }
}

/* One vector of a polynomial times x = z^616, which is four vectors and thirteen bytes. */
INLINE vector times_x(const vector *polynomial, int length, int index) {
    return index < 4 ? _mm_setzero_si128() : BYTES_UP(polynomial, length, index - 4, 13);
}

/* With outer = low + x high, the product is outer + x (outer + middle). */
static void multiply(element *product, const element *a, const element *b) {
    halves a_parts, b_parts;
    split(&a_parts, a);
    split(&b_parts, b);
    vector low[VECTORS], high[VECTORS], middle[VECTORS];
    multiply_halves(low, a_parts.low, b_parts.low);
    multiply_halves(high, a_parts.high, b_parts.high);
    multiply_halves(middle, a_parts.sum, b_parts.sum);

    vector outer[3 * HALF], inner[3 * HALF], wide[2 * VECTORS];
    UNROLLED for (int i = 0; i < 3 * HALF; i++) {
        outer[i] = padded(low, VECTORS, i) ^ times_x(high, VECTORS, i);
        inner[i] = outer[i] ^ padded(middle, VECTORS, i);
    }
    UNROLLED for (int i = 0; i < 2 * VECTORS; i++) {
        wide[i] = padded(outer, 3 * HALF, i) ^ times_x(inner, 3 * HALF, i);
    }
    reduce(product, wide);
}

const arithmetic ssse3_arithmetic = {multiply, shuffled_square, shuffled_root};
