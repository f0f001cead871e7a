/* Squares and square roots, with a byte shuffle as sixteen look-ups in a table of nibbles. */

#include "vectors.h"

INLINE vector low_nibbles(vector bytes) { return bytes & _mm_set1_epi8(15); }

INLINE vector high_nibbles(vector bytes) { return low_nibbles(_mm_srli_epi64(bytes, 4)); }

INLINE vector interleave_nibbles(vector even, vector odd) {
    const vector spread = _mm_setr_epi8(0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85);
    return _mm_shuffle_epi8(spread, even) | _mm_shuffle_epi8(_mm_slli_epi64(spread, 1), odd);
}

void shuffled_square(element *square, const element *a) {
    vector even[HALF], odd[HALF];
    bits_of_square(even, odd, a);
    UNROLLED for (int i = 0; i < HALF; i++) {
        vector low = interleave_nibbles(low_nibbles(even[i]), low_nibbles(odd[i]));
        vector high = interleave_nibbles(high_nibbles(even[i]), high_nibbles(odd[i]));
        store(square, 2 * i, _mm_unpacklo_epi8(low, high));
        store(square, 2 * i + 1, _mm_unpackhi_epi8(low, high));
    }
}

/* Puts each byte's even bits in its low nibble, and the even bytes in the low word. */
INLINE vector sort_by_parity(vector bytes) {
    const vector bits = _mm_setr_epi8(0, 1, 16, 17, 2, 3, 18, 19, 32, 33, 48, 49, 34, 35, 50, 51);
    const vector order = _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15);
    vector sorted = _mm_shuffle_epi8(bits, low_nibbles(bytes)) |
                    _mm_shuffle_epi8(_mm_slli_epi64(bits, 2), high_nibbles(bytes));
    return _mm_shuffle_epi8(sorted, order);
}

/* The even bits, plus the odd bits times the root of z, which is z^612 + z^128. */
void shuffled_root(element *root, const element *a) {
    vector even[HALF], odd[HALF];
    UNROLLED for (int i = 0; i < HALF; i++) {
        vector low = sort_by_parity(vectors_of(a)[2 * i]);
        vector high = sort_by_parity(vectors_of(a)[2 * i + 1]);
        vector first = _mm_unpacklo_epi64(low, high), second = _mm_unpackhi_epi64(low, high);
        vector exchanged = low_nibbles(_mm_srli_epi64(first, 4) ^ second);
        even[i] = first ^ _mm_slli_epi64(exchanged, 4);
        odd[i] = second ^ exchanged;
    }
    UNROLLED for (int i = 0; i < VECTORS; i++) {
        vector sum = padded(even, HALF, i) ^ padded(odd, HALF, i - 1);
        if (i >= HALF - 1) {
            sum ^= _mm_slli_epi64(BYTES_UP(odd, HALF, i - 4, 8), 36) ^
                   _mm_srli_epi64(padded(odd, HALF, i - 5), 28);
        }
        store(root, i, sum);
    }
}
