/* Point multiplication and addition, and ECDH. */

#include <string.h>

#include "checks.h"
#include "scalars.h"

static unsigned multiplier_of(lp_group group) {
    return group == LP_G1 ? LP_PROGRAM_ECMUL : LP_PROGRAM_G2MUL;
}

lp_status lp_multiply_trusted(lp_device *device, const lp_curve *curve, lp_group group,
                              const uint8_t *scalar, const uint8_t *point, uint8_t *product) {
    const unsigned program = multiplier_of(group);
    /* Only a curve that has the program is sure to have the generator. */
    TRY(lp_require_entry(device, curve, program, LP_ENTRY_MULTIPLY));
    const size_t size = curve->field_bytes;
    uint8_t inputs[(1 + LP_G2_WORDS) * LP_MAX_FIELD_BYTES];
    memcpy(inputs, scalar, size);
    memcpy(inputs + size, point ? point : lp_generator(curve, group), LP_WORDS(group) * size);
    lp_reduce_scalar(curve, inputs);
    return lp_run(device, curve, program, LP_ENTRY_MULTIPLY, inputs, product);
}

static lp_status multiply(lp_device *device, const lp_curve *curve, lp_group group,
                          const uint8_t *scalar, const uint8_t *point, uint8_t *product) {
    if (point) {
        TRY(lp_run_check(device, curve, multiplier_of(group), LP_ENTRY_CHECK, point));
    }
    return lp_multiply_trusted(device, curve, group, scalar, point, product);
}

lp_status lp_ecmul(lp_device *device, const lp_curve *curve, const uint8_t *scalar,
                   const uint8_t *point, uint8_t *product) {
    return LP_GUARDED(device, multiply(device, curve, LP_G1, scalar, point, product));
}

lp_status lp_g2mul(lp_device *device, const lp_curve *curve, const uint8_t *scalar,
                   const uint8_t *point, uint8_t *product) {
    return LP_GUARDED(device, multiply(device, curve, LP_G2, scalar, point, product));
}

lp_status lp_ecadd(lp_device *device, const lp_curve *curve, const uint8_t *points, uint8_t *sum) {
    for (size_t i = 0; i < 2; i++) {
        const uint8_t *point = points + i * LP_G1_WORDS * curve->field_bytes;
        if (!lp_is_infinity(curve, point, LP_G1_WORDS)) {
            TRY(lp_check_point(device, curve, point));
        }
    }
    return lp_run(device, curve, LP_PROGRAM_ECMUL, LP_ENTRY_ADD, points, sum);
}

lp_status lp_ecdh(lp_device *device, const lp_curve *curve, const uint8_t *secret,
                  const uint8_t *peer, uint8_t *shared) {
    if (curve == LP_CP256_K4) {
        device->cause = "cp256_k4 is too weak for a key, and is here for comparison only";
        return LP_UNSUPPORTED;
    }
    if (!lp_is_unit(curve, secret)) {
        return LP_BAD_SECRET;
    }
    uint8_t scalar[LP_MAX_FIELD_BYTES], product[LP_G1_WORDS * LP_MAX_FIELD_BYTES];
    lp_times_cofactor(curve, secret, scalar);
    TRY(lp_ecmul(device, curve, scalar, peer, product));
    memcpy(shared, product, curve->field_bytes);
    return LP_OK;
}
