/* Pairings, and products of them that share squarings and the final exponentiation. */

#include <string.h>

#include "checks.h"

_Static_assert(LP_ENTRY_ACCUMULATE4 - LP_ENTRY_ACCUMULATE1 + 1 == LP_MAX_BATCH,
               "there is one accumulating entry for each size of batch, in order");

static lp_status check_g1(lp_device *device, const lp_curve *curve, const uint8_t *point) {
    return lp_run_check(device, curve, LP_PROGRAM_PAIRING, LP_ENTRY_CHECK, point);
}

static lp_status check_g2(lp_device *device, const lp_curve *curve, const uint8_t *point) {
    return lp_run_check(device, curve, LP_PROGRAM_PAIRING, LP_ENTRY_CHECK_G2, point);
}

lp_status lp_pair(lp_device *device, const lp_curve *curve, const uint8_t *pair, uint8_t *gt) {
    lp_status status = pair ? check_g1(device, curve, pair) : LP_OK;
    if (pair && status == LP_OK) {
        status = check_g2(device, curve, pair + LP_G1_WORDS * curve->field_bytes);
    }
    if (status != LP_OK) {
        return status;
    }
    return lp_run(device, curve, LP_PROGRAM_PAIRING, LP_ENTRY_PAIR, pair ? pair : curve->generators,
                  gt);
}

void lp_product_start(lp_product *product, const lp_curve *curve) {
    *product = (lp_product){.curve = curve, .is_empty = true};
    product->words[curve->field_bytes - 1] = 1;
}

static lp_status multiply_waiting_pairs(lp_device *device, lp_product *product) {
    const unsigned entry = LP_ENTRY_ACCUMULATE1 + product->waiting - 1;
    const lp_status status =
        lp_run(device, product->curve, LP_PROGRAM_PAIRING, entry, product->words, product->words);
    if (status == LP_OK) {
        product->waiting = 0;
    }
    return status;
}

lp_status lp_product_add(lp_device *device, lp_product *product, const uint8_t *pair) {
    const lp_curve *curve = product->curve;
    const size_t size = curve->field_bytes;
    const uint8_t *p = pair, *q = pair + LP_G1_WORDS * size;
    const bool p_is_finite = !lp_is_infinity(curve, p, LP_G1_WORDS);
    const bool q_is_finite = !lp_is_infinity(curve, q, LP_G2_WORDS);

    lp_status status = p_is_finite ? check_g1(device, curve, p) : LP_OK;
    if (status == LP_OK && q_is_finite) {
        status = check_g2(device, curve, q);
    }
    /* A pairing with infinity is one. */
    if (status != LP_OK || !p_is_finite || !q_is_finite) {
        return status;
    }
    if (product->waiting == LP_MAX_BATCH) {
        status = multiply_waiting_pairs(device, product);
    }
    if (status == LP_OK) {
        const size_t word = LP_GT_WORDS + product->waiting++ * LP_PAIR_WORDS;
        memcpy(&product->words[word * size], pair, LP_PAIR_WORDS * size);
        product->is_empty = false;
    }
    return status;
}

lp_status lp_product_finish(lp_device *device, lp_product *product, uint8_t *gt) {
    if (product->is_empty) {
        memcpy(gt, product->words, LP_GT_WORDS * product->curve->field_bytes);
        return LP_OK;
    }
    const lp_status status = product->waiting ? multiply_waiting_pairs(device, product) : LP_OK;
    if (status != LP_OK) {
        return status;
    }
    return lp_run(device, product->curve, LP_PROGRAM_PAIRING, LP_ENTRY_FINISH, product->words, gt);
}
