#include "core/scalars.h"

#include <string.h>

#include "core/modular.h"

bool lp_is_zero(const uint8_t *bytes, size_t length) {
    uint32_t any = 0;
    for (; lp_is_aligned(bytes) && length >= 4; bytes += 4, length -= 4) {
        any |= *(const lp_four_bytes *)bytes;
    }
    for (; length != 0; length--) {
        any |= *bytes++;
    }
    return any == 0;
}

bool lp_are_equal(const uint8_t *a, const uint8_t *b, size_t length) {
    uint32_t difference = 0;
    for (; lp_is_aligned(a) && lp_is_aligned(b) && length >= 4; a += 4, b += 4, length -= 4) {
        difference |= *(const lp_four_bytes *)a ^ *(const lp_four_bytes *)b;
    }
    for (; length != 0; length--) {
        difference |= *a++ ^ *b++;
    }
    return difference == 0;
}

bool lp_is_below(const uint8_t *number, const uint8_t *limit, size_t length) {
    uint32_t borrow = 0;
    for (; length >= 4; length -= 4) {
        const uint32_t x = lp_read_word(&number[length - 4]), y = lp_read_word(&limit[length - 4]);
        borrow = (x < y) | (x - y < borrow);
    }
    while (length-- > 0) {
        borrow = ((uint32_t)number[length] - limit[length] - borrow) >> 31;
    }
    return borrow;
}

unsigned lp_halve_less(uint8_t *number, size_t length, unsigned less) {
    for (size_t i = length; i-- > 0;) {
        number[i] = (uint8_t)(((i ? number[i - 1] << 8 : 0) | number[i]) >> 1);
    }
    const unsigned taken = less & -(unsigned)!lp_is_zero(number, length);
    uint32_t borrow = taken;
    for (size_t i = length; i-- > 0;) {
        const uint32_t digit = number[i] - borrow;
        number[i] = (uint8_t)digit;
        borrow = digit >> 31;
    }
    return taken;
}

void lp_negate_if(bool is_wanted, uint8_t *number, const uint8_t *modulus, size_t length) {
    const uint32_t take = -(uint32_t)(is_wanted & !lp_is_zero(number, length));
    for (uint32_t borrow = 0; length-- > 0;) {
        const uint32_t digit = modulus[length] - number[length] - borrow;
        number[length] ^= (number[length] ^ digit) & take;
        borrow = digit >> 31;
    }
}

void lp_reverse(uint8_t *target, const uint8_t *source, size_t length) {
    for (size_t i = 0; i < length; i++) {
        target[i] = source[length - 1 - i];
    }
}

bool lp_is_unit(const lp_curve *curve, const uint8_t *scalar) {
    const size_t size = curve->field_bytes;
    return lp_is_below(scalar, curve->order, size) & !lp_is_zero(scalar, size);
}

/* With z leading zeros in the order's top byte, k < 2^(z+1) * order: z + 1 halvings suffice. */
void lp_reduce_scalar(const lp_curve *curve, const uint8_t *number, uint8_t *scalar) {
    const lp_modulus order = lp_order_of(curve);
    uint32_t k[LP_MAX_WORDS];
    lp_read_number(curve, k, number);
    for (unsigned shift = 8 * curve->order_bytes - curve->order_bits; shift > 0; shift--) {
        uint32_t multiple[LP_MAX_WORDS] = {0};
        lp_add_product(multiple, order.words, order.count, 1u << shift);
        lp_subtract_if_possible(k, 0, &(lp_modulus){order.count, multiple});
    }
    lp_subtract_if_possible(k, 0, &order);
    lp_from_words(scalar, curve->field_bytes, k);
}

void lp_add_scalar(const lp_curve *curve, uint8_t *sum, const uint8_t *addend) {
    const lp_modulus order = lp_order_of(curve);
    uint32_t total[LP_MAX_WORDS], k[LP_MAX_WORDS];
    lp_read_number(curve, total, sum);
    lp_read_number(curve, k, addend);
    lp_add_modulo(total, k, &order);
    lp_from_words(sum, curve->field_bytes, total);
}

void lp_relate_scalar(const lp_curve *curve, uint32_t *k) {
    static const uint32_t one[LP_MAX_WORDS] = {1}, scale = 1u << (32 - 8);
    const lp_modulus order = lp_order_of(curve);
    uint32_t borrow = 1;
    lp_add_modulo(k, one, &order);
    for (size_t i = 0; i < order.count; i++) {
        const uint32_t partial = order.words[i] - k[i], underflow = order.words[i] < k[i];
        k[i] = partial - borrow;
        borrow = underflow | (partial < borrow);
    }
    lp_multiply_modulo(k, &scale, 1, &order);
}

/* A design for a binary curve has no engine for integers, and most cofactors are 1, 2 or 4. */
void lp_times_cofactor(const lp_curve *curve, const uint8_t *scalar, uint8_t *product) {
    const lp_modulus order = lp_order_of(curve);
    uint32_t k[LP_MAX_WORDS], total[LP_MAX_WORDS];
    lp_read_number(curve, k, scalar);
    lp_read_number(curve, total, scalar);
    for (size_t bit = curve->cofactor_bits - 1; bit-- > 0;) {
        lp_add_modulo(total, total, &order);
        if (curve->cofactor[curve->field_bytes - 1 - bit / 8] >> bit % 8 & 1) {
            lp_add_modulo(total, k, &order);
        }
    }
    lp_from_words(product, curve->field_bytes, total);
}

void lp_widen(const lp_curve *curve, const uint8_t *number, size_t length, uint8_t *word) {
    const size_t padding = curve->field_bytes - length;
    memset(word, 0, padding);
    memcpy(word + padding, number, length);
}
