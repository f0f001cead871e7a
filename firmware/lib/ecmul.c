/* Point multiplication and addition. */

#include <string.h>

#include "checks.h"

/* Subtracts order << shift from k if that leaves it non-negative, with no branch on k. */
static void subtract_if_possible(uint8_t *k, const uint8_t *order, size_t length, unsigned shift) {
    uint8_t difference[LP_MAX_FIELD_BYTES];
    uint32_t shifted = 0, borrow = 0;
    for (size_t i = length; i-- > 0;) {
        shifted = shifted >> 8 | (uint32_t)order[i] << shift;
        const uint32_t digit = k[i] - (shifted & 0xff) - borrow;
        difference[i] = (uint8_t)digit;
        borrow = digit >> 31;
    }
    const uint32_t take = borrow - 1;
    for (size_t i = 0; i < length; i++) {
        k[i] ^= (k[i] ^ difference[i]) & take;
    }
}

/* With z leading zeros in the order's top byte, k < 2^(z+1) * order: z + 1 halvings suffice. */
static void reduce_scalar(const lp_curve *curve, uint8_t *scalar) {
    const size_t padding = curve->field_bytes - curve->order_bytes;
    const uint8_t *order = curve->order + padding;
    for (unsigned shift = 8; shift-- > 0;) {
        if (order[0] << shift <= 0xff) {
            subtract_if_possible(scalar + padding, order, curve->order_bytes, shift);
        }
    }
}

static lp_status multiply(lp_device *device, const lp_curve *curve, unsigned program,
                          const uint8_t *generator, const uint8_t *scalar, const uint8_t *point,
                          uint8_t *product) {
    if (curve->programs[program].absence) {
        return LP_UNSUPPORTED;
    }
    const lp_status status =
        point ? lp_run_check(device, curve, program, LP_ENTRY_CHECK, point) : LP_OK;
    if (status != LP_OK) {
        return status;
    }
    const size_t size = curve->field_bytes;
    const size_t words = curve->programs[program].entries[LP_ENTRY_MULTIPLY].outputs;
    uint8_t inputs[(1 + LP_G2_WORDS) * LP_MAX_FIELD_BYTES];
    memcpy(inputs, scalar, size);
    memcpy(inputs + size, point ? point : generator, words * size);
    reduce_scalar(curve, inputs);
    return lp_run(device, curve, program, LP_ENTRY_MULTIPLY, inputs, product);
}

lp_status lp_ecmul(lp_device *device, const lp_curve *curve, const uint8_t *scalar,
                   const uint8_t *point, uint8_t *product) {
    return multiply(device, curve, LP_PROGRAM_ECMUL, curve->generators, scalar, point, product);
}

lp_status lp_g2mul(lp_device *device, const lp_curve *curve, const uint8_t *scalar,
                   const uint8_t *point, uint8_t *product) {
    const uint8_t *generator = curve->generators + LP_G1_WORDS * curve->field_bytes;
    return multiply(device, curve, LP_PROGRAM_G2MUL, generator, scalar, point, product);
}

lp_status lp_ecadd(lp_device *device, const lp_curve *curve, const uint8_t *points, uint8_t *sum) {
    for (size_t i = 0; i < 2; i++) {
        const uint8_t *point = points + i * LP_G1_WORDS * curve->field_bytes;
        if (!lp_is_infinity(curve, point, LP_G1_WORDS)) {
            const lp_status status = lp_check_point(device, curve, point);
            if (status != LP_OK) {
                return status;
            }
        }
    }
    return lp_run(device, curve, LP_PROGRAM_ECMUL, LP_ENTRY_ADD, points, sum);
}
