/* The check is e(-A, B) e(alpha, beta) e(L, gamma) e(C, delta) = 1, where L weighs IC by the
 * inputs. */

#include "litepair/groth16.h"

#include <string.h>

#include "core/loader.h"
#include "core/scalars.h"
#include "core/status.h"
#include "curves/checks.h"

/* The Miller value, gamma and delta, the proof, and two points and a scalar for L. */
#define ONE_JOB_WORDS (LP_GT_WORDS + 2 * LP_G2_WORDS + LP_GROTH16_PROOF_WORDS + 2 * LP_G1_WORDS + 1)

static lp_status check_inputs(const lp_curve *curve, const uint8_t *inputs, size_t count) {
    const uint8_t *order = curve->order + curve->field_bytes - curve->order_bytes;
    for (size_t i = 0; i < count; i++) {
        if (!lp_is_below(&inputs[i * curve->order_bytes], order, curve->order_bytes)) {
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
        TRY(lp_sum_add_multiple(device, &sum, &inputs[i * curve->order_bytes], points));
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

typedef struct {
    const lp_curve *curve;
    const uint8_t *gamma, *delta, *ic, *proof, *inputs;
    size_t count;
} claim;

static lp_status check_key(lp_device *device, const lp_curve *curve, const uint8_t *key) {
    const size_t g1 = LP_G1_WORDS * curve->field_bytes, g2 = LP_G2_WORDS * curve->field_bytes;
    TRY(check_key_point(device, curve, LP_G1, key));
    for (size_t i = 0; i < 3; i++) {
        TRY(check_key_point(device, curve, LP_G2, key + g1 + i * g2));
    }
    return LP_OK;
}

/* Checks the key's points, apart from IC, and finds the Miller value of alpha and beta. */
static __attribute__((noinline)) lp_status prepare(lp_device *device, const lp_curve *curve,
                                                   const uint8_t *key, uint8_t *miller_value) {
    TRY(check_key(device, curve, key));
    lp_product product;
    lp_product_start(&product, curve);
    TRY(lp_product_add_trusted(device, &product, key, key + LP_G1_WORDS * curve->field_bytes));
    /* A value that a fault had made 1 would let forged proofs pass for as long as it is kept. */
    return LP_GUARDED(device, lp_run(device, curve, LP_PROGRAM_PAIRING, LP_ENTRY_ACCUMULATE1,
                                     product.words, miller_value));
}

static __attribute__((noinline)) lp_status check_in_steps(lp_device *device, const claim *given) {
    const lp_curve *curve = given->curve;
    const size_t size = curve->field_bytes;
    const uint8_t *a = given->proof, *b = a + LP_G1_WORDS * size, *c = b + LP_G2_WORDS * size;
    uint8_t weighed[LP_G1_WORDS * LP_MAX_FIELD_BYTES], minus_a[sizeof weighed];
    TRY(weigh(device, curve, given->ic, given->inputs, given->count, weighed));
    /* A is negated before its check, so that each program is loaded only once. */
    TRY(lp_run(device, curve, LP_PROGRAM_G1SUM, LP_ENTRY_NEGATE, a, minus_a));
    TRY(check_proof_point(device, curve, LP_G1, a));
    TRY(check_proof_point(device, curve, LP_G2, b));
    TRY(check_proof_point(device, curve, LP_G1, c));

    lp_product product;
    lp_product_start(&product, curve);
    memcpy(product.words, device->prepared_key.miller_value, LP_GT_WORDS * size);
    product.is_empty = false;
    TRY(lp_product_add_trusted(device, &product, minus_a, b));
    TRY(lp_product_add_trusted(device, &product, weighed, given->gamma));
    TRY(lp_product_add_trusted(device, &product, c, given->delta));
    return lp_product_verify(device, &product);
}

static uint8_t *append(uint8_t *end, const uint8_t *bytes, size_t length) {
    return (uint8_t *)memcpy(end, bytes, length) + length;
}

/* One job weighs the last input and does all the rest. It declines a bad or an infinite point. */
static __attribute__((noinline)) lp_status check_at_once(lp_device *device, const claim *given,
                                                         bool *is_settled) {
    const lp_curve *curve = given->curve;
    const size_t size = curve->field_bytes, g1 = LP_G1_WORDS * size, count = given->count;
    uint8_t words[ONE_JOB_WORDS * LP_MAX_FIELD_BYTES];
    uint8_t *end = append(words, device->prepared_key.miller_value, LP_GT_WORDS * size);
    end = append(end, given->gamma, 2 * LP_G2_WORDS * size);
    end = append(end, given->proof, LP_GROTH16_PROOF_WORDS * size);
    if (count > 1) {
        TRY(weigh(device, curve, given->ic, given->inputs, count - 1, end));
    } else {
        memcpy(end, given->ic, g1);
    }
    end = append(end + g1, given->ic + count * g1, g1);
    memset(end, 0, size);
    if (count) {
        lp_widen(curve, &given->inputs[(count - 1) * curve->order_bytes], curve->order_bytes, end);
    }
    return lp_verify_at_once(device, curve, LP_PROGRAM_GROTH16, words, is_settled);
}

static lp_status check(lp_device *device, const claim *given) {
    bool is_settled = false;
    if (lp_holds(given->curve, LP_PROGRAM_GROTH16)) {
        TRY(check_at_once(device, given, &is_settled));
    }
    return is_settled ? LP_OK : check_in_steps(device, given);
}

static const uint8_t *ic_of(const lp_curve *curve, const uint8_t *key) {
    return key + (LP_G1_WORDS + 3 * LP_G2_WORDS) * curve->field_bytes;
}

static lp_status verify(lp_device *device, const lp_curve *curve, const uint8_t *key,
                        const uint8_t *ic, const uint8_t *proof, const uint8_t *inputs,
                        size_t count, bool accepts_forgeable_key) {
    TRY(lp_require_entry(device, curve, LP_PROGRAM_G1SUM, LP_ENTRY_TERMS1));
    TRY(lp_require_entry(device, curve, LP_PROGRAM_PAIRING, LP_ENTRY_FINISH));
    TRY(check_inputs(curve, inputs, count));

    const size_t g1 = LP_G1_WORDS * curve->field_bytes, g2 = LP_G2_WORDS * curve->field_bytes;
    const uint8_t *beta = key + g1, *gamma = beta + g2, *delta = gamma + g2;
    struct lp_prepared_key *const prepared = &device->prepared_key;
    if (device->guards || prepared->curve != curve ||
        memcmp(prepared->points, key, g1 + 3 * g2) != 0) {
        prepared->curve = NULL;
        TRY(prepare(device, curve, key, prepared->miller_value));
        memcpy(prepared->points, key, g1 + 3 * g2);
        prepared->curve = curve;
    }
    if (!accepts_forgeable_key && is_forgeable(curve, beta, gamma, delta)) {
        return LP_FORGEABLE_KEY;
    }
    return check(device, &(claim){curve, gamma, delta, ic, proof, inputs, count});
}

lp_status lp_groth16_verify(lp_device *device, const lp_curve *curve, const uint8_t *key,
                            const uint8_t *proof, const uint8_t *inputs, size_t count) {
    return verify(device, curve, key, ic_of(curve, key), proof, inputs, count, false);
}

lp_status lp_groth16_verify_insecure_key(lp_device *device, const lp_curve *curve,
                                         const uint8_t *key, const uint8_t *proof,
                                         const uint8_t *inputs, size_t count) {
    return verify(device, curve, key, ic_of(curve, key), proof, inputs, count, true);
}

lp_status lp_groth16_inputs_start(lp_device *device, lp_groth16_inputs *inputs,
                                  const lp_curve *curve, const uint8_t *key) {
    lp_sum_start(&inputs->sum, curve, LP_G1);
    inputs->key = key;
    TRY(inputs->status = lp_require_entry(device, curve, LP_PROGRAM_G1SUM, LP_ENTRY_TERMS1));
    return inputs->status = lp_sum_add(device, &inputs->sum, ic_of(curve, key), LP_CHECK_SUBGROUP);
}

lp_status lp_groth16_inputs_add(lp_device *device, lp_groth16_inputs *inputs, const uint8_t *point,
                                const uint8_t *input) {
    TRY(inputs->status);
    TRY(inputs->status = check_inputs(inputs->sum.curve, input, 1));
    return inputs->status = lp_sum_add_multiple(device, &inputs->sum, input, point);
}

/* The sum stands in for the IC of a key that has no inputs. */
lp_status lp_groth16_inputs_verify(lp_device *device, lp_groth16_inputs *inputs,
                                   const uint8_t *proof, bool accepts_forgeable_key) {
    uint8_t weighed[LP_G1_WORDS * LP_MAX_FIELD_BYTES];
    TRY(inputs->status);
    inputs->status = LP_INVALID;
    TRY(lp_sum_finish(device, &inputs->sum, weighed));
    return verify(device, inputs->sum.curve, inputs->key, weighed, proof, NULL, 0,
                  accepts_forgeable_key);
}
