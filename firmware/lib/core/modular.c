#include "core/modular.h"

void lp_read_number(const lp_curve *curve, uint32_t *words, const uint8_t *number) {
    lp_to_words(words, LP_WORDS_FOR(curve->field_bytes), number, curve->field_bytes);
}

void lp_read_modulus(const lp_curve *curve, lp_modulus *modulus, const uint8_t *number) {
    modulus->count = LP_WORDS_FOR(curve->field_bytes);
    lp_read_number(curve, modulus->words, number);
}

void lp_subtract_if_possible(uint32_t *k, uint32_t carry, const lp_modulus *modulus,
                             unsigned shift) {
    uint32_t difference[LP_MAX_WORDS], below = 0, borrow = 0;
    for (size_t i = 0; i < modulus->count; below = modulus->words[i++]) {
        const uint32_t shifted = modulus->words[i] << shift | below >> 1 >> (31 - shift);
        const uint32_t partial = k[i] - shifted;
        difference[i] = partial - borrow;
        borrow = (k[i] < shifted) | (partial < borrow);
    }
    const uint32_t take = (borrow & ~carry) - 1;
    for (size_t i = 0; i < modulus->count; i++) {
        k[i] ^= (k[i] ^ difference[i]) & take;
    }
}

void lp_add_modulo(uint32_t *sum, const uint32_t *addend, const lp_modulus *modulus) {
    uint32_t carry = 0;
    for (size_t i = 0; i < modulus->count; i++) {
        const uint32_t partial = sum[i] + addend[i], overflow = partial < addend[i];
        sum[i] = partial + carry;
        carry = overflow | (sum[i] < carry);
    }
    lp_subtract_if_possible(sum, carry, modulus, 0);
}

uint32_t lp_add_product(uint32_t *sum, const uint32_t *number, size_t count, uint32_t factor) {
    uint32_t carry = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t total = (uint64_t)number[i] * factor + sum[i] + carry;
        sum[i] = (uint32_t)total, carry = (uint32_t)(total >> 32);
    }
    return carry;
}

void lp_multiply_modulo(uint32_t *k, const uint32_t *factor, const lp_modulus *modulus) {
    const size_t count = modulus->count;
    uint32_t total[2 * LP_MAX_WORDS], carry = 0, inverse = modulus->words[0];
    for (unsigned right_bits = 3; right_bits < 32; right_bits *= 2) { /* Newton's method. */
        inverse *= 2 - modulus->words[0] * inverse;
    }
    for (size_t i = 0; i < count; i++) {
        total[i] = 0;
    }
    for (uint32_t *low = total; low < &total[count]; low++) {
        uint64_t top = (uint64_t)carry + lp_add_product(low, k, count, *factor++);
        top += lp_add_product(low, modulus->words, count, -*low * inverse);
        low[count] = (uint32_t)top, carry = (uint32_t)(top >> 32);
    }
    for (size_t i = 0; i < count; i++) {
        k[i] = total[count + i];
    }
    lp_subtract_if_possible(k, carry, modulus, 0);
}
