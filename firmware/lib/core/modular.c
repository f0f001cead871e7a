#include "core/modular.h"

void lp_read_number(const lp_curve *curve, uint32_t *words, const uint8_t *number) {
    lp_to_words(words, LP_WORDS_FOR(curve->field_bytes), number, curve->field_bytes);
}

void lp_subtract_if_possible(uint32_t *k, uint32_t carry, const lp_modulus *modulus) {
    const uint32_t *const words = modulus->words;
    const size_t count = modulus->count;
    uint32_t difference[LP_MAX_WORDS], borrow = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t partial = k[i] - words[i];
        difference[i] = partial - borrow;
        borrow = (k[i] < words[i]) | (partial < borrow);
    }
    const uint32_t take = (borrow & ~carry) - 1;
    for (size_t i = 0; i < count; i++) {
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
    lp_subtract_if_possible(sum, carry, modulus);
}

uint32_t lp_add_product(uint32_t *sum, const uint32_t *number, size_t count, uint32_t factor) {
    uint32_t carry = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t total = (uint64_t)number[i] * factor + sum[i] + carry;
        sum[i] = (uint32_t)total, carry = (uint32_t)(total >> 32);
    }
    return carry;
}

void lp_multiply_modulo(uint32_t *k, const uint32_t *factor, size_t factor_words,
                        const lp_modulus *modulus) {
    const size_t count = modulus->count;
    const uint32_t *const prime = modulus->words;
    uint32_t total[LP_MAX_WORDS + 1] = {0}, top = 0, inverse = prime[0];
    for (unsigned right_bits = 3; right_bits < 32; right_bits *= 2) { /* Newton's method. */
        inverse *= 2 - prime[0] * inverse;
    }
    uint32_t *const sum = &total[1]; /* Each pass moves it down a word, and drops a zero. */
    for (const uint32_t *word = factor; word < &factor[factor_words]; word++) {
        const uint32_t digit = *word, quotient = -(sum[0] + k[0] * digit) * inverse;
        uint64_t product = 0, reduced = 0;
        for (size_t i = 0; i < count; i++) {
            product = (uint64_t)k[i] * digit + sum[i] + (product >> 32);
            reduced = (uint64_t)prime[i] * quotient + (uint32_t)product + (reduced >> 32);
            total[i] = (uint32_t)reduced;
        }
        const uint64_t carried = (product >> 32) + (reduced >> 32) + top;
        total[count] = (uint32_t)carried, top = (uint32_t)(carried >> 32);
    }
    for (size_t i = 0; i < count; i++) {
        k[i] = sum[i];
    }
    lp_subtract_if_possible(k, top, modulus);
}
