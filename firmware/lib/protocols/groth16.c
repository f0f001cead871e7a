/* The check is e(-A, B) e(alpha, beta) e(L, gamma) e(C, delta) = 1, where L weighs IC by the
 * inputs. */

#include "litepair/groth16.h"

#include <string.h>

#include "core/invocation.h"
#include "core/scalars.h"
#include "core/status.h"
#include "curves/checks.h"

static lp_status check_inputs(const lp_curve *curve, const uint8_t *inputs, size_t count) {
    const uint8_t *order = curve->order + curve->field_bytes - LP_GROTH16_INPUT_BYTES;
    for (size_t i = 0; i < count; i++) {
        if (!lp_is_below(&inputs[i * LP_GROTH16_INPUT_BYTES], order, LP_GROTH16_INPUT_BYTES)) {
            return LP_BAD_PUBLIC_INPUT;
        }
    }
    return LP_OK;
}

static lp_status weigh(lp_device *device, const lp_curve *curve, const uint8_t *points,
                       const uint8_t *inputs, size_t count, uint8_t *total) {
    lp_sum sum;
    lp_sum_start(&sum, curve, LP_G1);
    TRY(lp_sum_add(device, &sum, points, LP_CHECK_SUBGROUP));
    for (size_t i = 0; i < count; i++) {
        points += LP_G1_WORDS * curve->field_bytes;
        TRY(lp_sum_add_multiple(device, &sum, &inputs[i * LP_GROTH16_INPUT_BYTES], points));
    }
    return lp_sum_finish(device, &sum, total);
}

/* An infinite one would take its pairing out of the check. */
static lp_status check_key_point(lp_device *device, const lp_curve *curve, lp_group group,
                                 const uint8_t *point) {
    return lp_is_infinity(curve, point, LP_WORDS(group))
               ? LP_INFINITE_KEY
               : lp_check_for_pairing(device, curve, group, point);
}

static lp_status check_proof_point(lp_device *device, const lp_curve *curve, lp_group group,
                                   const uint8_t *point) {
    return lp_is_infinity(curve, point, LP_WORDS(group))
               ? LP_OK
               : lp_as_verdict(lp_check_for_pairing(device, curve, group, point));
}

/* Of two checked points of G2, which have only one spelling. */
static bool are_equal_or_opposite(const lp_curve *curve, const uint8_t *p, const uint8_t *q) {
    return memcmp(p, q, LP_G2 * curve->field_bytes) == 0;
}

/* Two of the key's three pairings would merge, and a forger's A, B and C could cancel the rest. */
static bool is_forgeable(const lp_curve *curve, const uint8_t *beta, const uint8_t *gamma,
                         const uint8_t *delta) {
    return are_equal_or_opposite(curve, gamma, delta) ||
           are_equal_or_opposite(curve, beta, gamma) || are_equal_or_opposite(curve, beta, delta);
}

static lp_status verify(lp_device *device, const lp_curve *curve, const uint8_t *key,
                        const uint8_t *proof, const uint8_t *inputs, size_t count,
                        bool accepts_forgeable_key) {
    TRY(lp_require_entry(device, curve, LP_PROGRAM_G1SUM, LP_ENTRY_TERMS1));
    TRY(lp_require_entry(device, curve, LP_PROGRAM_PAIRING, LP_ENTRY_FINISH));
    TRY(check_inputs(curve, inputs, count));

    const size_t g1 = LP_G1_WORDS * curve->field_bytes, g2 = LP_G2_WORDS * curve->field_bytes;
    const uint8_t *alpha = key, *beta = alpha + g1, *gamma = beta + g2, *delta = gamma + g2;
    const uint8_t *a = proof, *b = a + g1, *c = b + g2;
    uint8_t weighed[LP_G1_WORDS * LP_MAX_FIELD_BYTES], minus_a[sizeof weighed];
    TRY(weigh(device, curve, delta + g2, inputs, count, weighed));
    /* A is negated before its check, so that each program is loaded only once. */
    TRY(lp_run(device, curve, LP_PROGRAM_G1SUM, LP_ENTRY_NEGATE, a, minus_a));

    TRY(check_key_point(device, curve, LP_G1, alpha));
    for (const uint8_t *point = beta; point <= delta; point += g2) {
        TRY(check_key_point(device, curve, LP_G2, point));
    }
    if (!accepts_forgeable_key && is_forgeable(curve, beta, gamma, delta)) {
        return LP_FORGEABLE_KEY;
    }
    TRY(check_proof_point(device, curve, LP_G1, a));
    TRY(check_proof_point(device, curve, LP_G2, b));
    TRY(check_proof_point(device, curve, LP_G1, c));

    lp_product product;
    lp_product_start(&product, curve);
    TRY(lp_product_add_trusted(device, &product, minus_a, b));
    TRY(lp_product_add_trusted(device, &product, alpha, beta));
    TRY(lp_product_add_trusted(device, &product, weighed, gamma));
    TRY(lp_product_add_trusted(device, &product, c, delta));
    return lp_product_verify(device, &product);
}

lp_status lp_groth16_verify(lp_device *device, const lp_curve *curve, const uint8_t *key,
                            const uint8_t *proof, const uint8_t *inputs, size_t count) {
    return verify(device, curve, key, proof, inputs, count, false);
}

lp_status lp_groth16_verify_insecure_key(lp_device *device, const lp_curve *curve,
                                         const uint8_t *key, const uint8_t *proof,
                                         const uint8_t *inputs, size_t count) {
    return verify(device, curve, key, proof, inputs, count, true);
}

lp_status lp_handle_groth16(lp_device *device, lp_invocation *call) {
    const lp_bytes key = call->values[1], proof = call->values[2], inputs = call->values[3];
    const size_t size = call->curve->field_bytes, count = inputs.length / LP_GROTH16_INPUT_BYTES;
    if (inputs.length % LP_GROTH16_INPUT_BYTES != 0) {
        return lp_refuse(call, LP_BAD_LENGTH, "INPUTS must be numbers of 32 bytes each");
    }
    if (proof.length != LP_GROTH16_PROOF_WORDS * size) {
        return lp_refuse(call, LP_BAD_LENGTH, "PROOF must be A, B and C: 8 field elements");
    }
    if (key.length != LP_GROTH16_KEY_WORDS(count) * size) {
        return lp_refuse(call, LP_BAD_LENGTH,
                         "KEY must be alpha, beta, gamma, delta and IC, which has one point more "
                         "than there are INPUTS");
    }
    const bool is_insecure = call->values[4].length != 0;
    return (is_insecure ? lp_groth16_verify_insecure_key : lp_groth16_verify)(
        device, call->curve, key.data, proof.data, inputs.data, count);
}
