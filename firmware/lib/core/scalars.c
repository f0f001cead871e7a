#include "core/scalars.h"

#include <string.h>

bool lp_is_zero(const uint8_t *bytes, size_t length) {
    uint8_t any = 0;
    for (size_t i = 0; i < length; i++) {
        any |= bytes[i];
    }
    return any == 0;
}

bool lp_are_equal(const uint8_t *a, const uint8_t *b, size_t length) {
    uint8_t difference = 0;
    for (size_t i = 0; i < length; i++) {
        difference |= a[i] ^ b[i];
    }
    return difference == 0;
}

bool lp_is_below(const uint8_t *number, const uint8_t *limit, size_t length) {
    uint32_t borrow = 0;
    for (size_t i = length; i-- > 0;) {
        borrow = ((uint32_t)number[i] - limit[i] - borrow) >> 31;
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

bool lp_is_unit(const lp_curve *curve, const uint8_t *scalar) {
    const size_t size = curve->field_bytes;
    return lp_is_below(scalar, curve->order, size) & !lp_is_zero(scalar, size);
}

/* Subtracts order << shift from k, which has `carry` above it, unless that would be negative. */
static void subtract_if_possible(uint8_t *k, uint32_t carry, const uint8_t *order, size_t length,
                                 unsigned shift) {
    uint8_t difference[LP_MAX_FIELD_BYTES];
    uint32_t shifted = 0, borrow = 0;
    for (size_t i = length; i-- > 0;) {
        shifted = shifted >> 8 | (uint32_t)order[i] << shift;
        const uint32_t digit = k[i] - (shifted & 0xff) - borrow;
        difference[i] = (uint8_t)digit;
        borrow = digit >> 31;
    }
    const uint32_t take = (borrow & ~carry) - 1;
    for (size_t i = 0; i < length; i++) {
        k[i] ^= (k[i] ^ difference[i]) & take;
    }
}

/* With z leading zeros in the order's top byte, k < 2^(z+1) * order: z + 1 halvings suffice. */
void lp_reduce_scalar(const lp_curve *curve, uint8_t *scalar) {
    const size_t padding = curve->field_bytes - curve->order_bytes;
    const uint8_t *order = curve->order + padding;
    for (unsigned shift = 8; shift-- > 0;) {
        if (order[0] << shift <= 0xff) {
            subtract_if_possible(scalar + padding, 0, order, curve->order_bytes, shift);
        }
    }
}

static void add_scalar(const lp_curve *curve, uint8_t *sum, const uint8_t *addend) {
    uint32_t carry = 0;
    for (size_t i = curve->field_bytes; i-- > 0; carry >>= 8) {
        carry += sum[i] + addend[i];
        sum[i] = (uint8_t)carry;
    }
    subtract_if_possible(sum, carry, curve->order, curve->field_bytes, 0);
}

void lp_relate_scalar(const lp_curve *curve, uint8_t *scalar) {
    add_scalar(curve, scalar, scalar);
    uint32_t borrow = 1;
    for (size_t i = curve->field_bytes; i-- > 0;) {
        const uint32_t digit = (uint32_t)curve->order[i] - scalar[i] - borrow;
        scalar[i] = (uint8_t)digit;
        borrow = digit >> 31;
    }
}

/* A design for a binary curve has no engine for integers, and most cofactors are 1, 2 or 4. */
void lp_times_cofactor(const lp_curve *curve, const uint8_t *scalar, uint8_t *product) {
    memcpy(product, scalar, curve->field_bytes);
    for (size_t bit = curve->cofactor_bits - 1; bit-- > 0;) {
        add_scalar(curve, product, product);
        if (curve->cofactor[curve->field_bytes - 1 - bit / 8] >> bit % 8 & 1) {
            add_scalar(curve, product, scalar);
        }
    }
}

void lp_widen(const lp_curve *curve, const uint8_t *number, size_t length, uint8_t *word) {
    const size_t padding = curve->field_bytes - length;
    memset(word, 0, padding);
    memcpy(word + padding, number, length);
}
