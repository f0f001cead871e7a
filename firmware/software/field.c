#include "field.h"

/* Unrolled, these loops keep their limbs in registers and the modulus in the instructions. */
#define EACH_LIMB(i) _Pragma("GCC unroll 32") for (unsigned i = 0; i < FP_LIMBS; i++)

static const fp modulus = FP_MODULUS;

/* Stores value + top * 2^(32 * FP_LIMBS), less the modulus if it is at least that. */
static inline __attribute__((always_inline)) void reduce_once(fp *result, const uint32_t *value,
                                                              uint32_t top) {
    uint32_t less[FP_LIMBS], borrow = 0;
    EACH_LIMB(i) {
        const uint32_t difference = value[i] - modulus.limb[i];
        less[i] = difference - borrow;
        borrow = (value[i] < modulus.limb[i]) | (difference < borrow);
    }
    const uint32_t keep = top - borrow;
    EACH_LIMB(i) { result->limb[i] = less[i] ^ ((less[i] ^ value[i]) & keep); }
}

void fp_add(fp *sum, const fp *a, const fp *b) {
    uint32_t total[FP_LIMBS], carry = 0;
    EACH_LIMB(i) {
        const uint64_t column = (uint64_t)a->limb[i] + b->limb[i] + carry;
        total[i] = (uint32_t)column;
        carry = column >> 32;
    }
    reduce_once(sum, total, carry);
}

void fp_subtract(fp *difference, const fp *a, const fp *b) {
    uint32_t raw[FP_LIMBS], borrow = 0, carry = 0;
    EACH_LIMB(i) {
        const uint32_t column = a->limb[i] - b->limb[i];
        raw[i] = column - borrow;
        borrow = (a->limb[i] < b->limb[i]) | (column < borrow);
    }
    EACH_LIMB(i) {
        const uint64_t column = (uint64_t)raw[i] + (modulus.limb[i] & -borrow) + carry;
        difference->limb[i] = (uint32_t)column;
        carry = column >> 32;
    }
}

void fp_negate(fp *negative, const fp *a) {
    static const fp zero;
    fp_subtract(negative, &zero, a);
}

/* One pass per limb of a, which adds a multiple of b and of the modulus together. */
void fp_multiply(fp *product, const fp *a, const fp *b) {
    uint32_t total[FP_LIMBS] = {0}, top = 0;
    for (unsigned pass = 0; pass < FP_LIMBS; pass++) {
        const uint32_t digit = a->limb[pass];
        const uint32_t q = (total[0] + digit * b->limb[0]) * FP_INVERSE;
        uint32_t carry = 0, reduction_carry = 0;
        EACH_LIMB(i) {
            const uint64_t column = (uint64_t)digit * b->limb[i] + total[i] + carry;
            const uint64_t reduced =
                (uint64_t)q * modulus.limb[i] + (uint32_t)column + reduction_carry;
            carry = column >> 32;
            reduction_carry = reduced >> 32;
            if (i > 0) {
                total[i - 1] = (uint32_t)reduced;
            }
        }
        const uint64_t last = (uint64_t)top + carry + reduction_carry;
        total[FP_LIMBS - 1] = (uint32_t)last;
        top = last >> 32;
    }
    reduce_once(product, total, top);
}

void fp_scale(fp *scaled, const fp *a, unsigned shift) {
    for (; shift > 0; shift--, a = scaled) {
        fp_add(scaled, a, a);
    }
}

void fp_add_scaled(fp *sum, const fp *a, const fp *b, unsigned shift) {
    fp scaled;
    fp_scale(&scaled, a, shift);
    fp_add(sum, &scaled, b);
}

void fp_subtract_scaled(fp *difference, const fp *a, const fp *b, unsigned shift) {
    fp scaled;
    fp_scale(&scaled, a, shift);
    fp_subtract(difference, &scaled, b);
}

void fp_select(fp *chosen, const fp *if_true, const fp *if_false, const fp *flag) {
    const uint32_t mask = -(flag->limb[FP_LIMBS - 1] >> 31);
    EACH_LIMB(i) {
        chosen->limb[i] = if_false->limb[i] ^ ((if_false->limb[i] ^ if_true->limb[i]) & mask);
    }
}

void fp_is_below(fp *flag, const fp *a, const fp *b) {
    uint32_t borrow = 0;
    EACH_LIMB(i) { borrow = (a->limb[i] < b->limb[i]) | (a->limb[i] - b->limb[i] < borrow); }
    EACH_LIMB(i) { flag->limb[i] = -borrow; }
}

void fp_shift_bits(fp *shifted, const fp *bits, unsigned shift) {
    uint32_t below = 0;
    EACH_LIMB(i) {
        const uint32_t limb = bits->limb[i];
        shifted->limb[i] = limb << shift | below;
        below = limb >> (32 - shift);
    }
}
