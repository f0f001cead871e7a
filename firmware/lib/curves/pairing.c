/* Pairings, and products of them that share squarings and the final exponentiation. */

#include <string.h>

#include "core/loader.h"
#include "core/status.h"
#include "curves/checks.h"

_Static_assert(LP_ENTRY_ACCUMULATE4 - LP_ENTRY_ACCUMULATE1 + 1 == LP_MAX_BATCH,
               "there is one accumulating entry for each size of batch, in order");

lp_status lp_pair_trusted(lp_device *device, const lp_curve *curve, const uint8_t *pair,
                          uint8_t *gt) {
    return lp_run(device, curve, LP_PROGRAM_PAIRING, LP_ENTRY_PAIR, pair, gt);
}

static lp_status check_pair(lp_device *device, const lp_curve *curve, const uint8_t *pair,
                            bool *has_infinity) {
    *has_infinity = false;
    for (lp_group group = LP_G1; group <= LP_G2; pair += LP_WORDS(group++) * curve->field_bytes) {
        if (lp_is_infinity(curve, pair, LP_WORDS(group))) {
            *has_infinity = true;
        } else {
            TRY(lp_check_for_pairing(device, curve, group, pair));
        }
    }
    return LP_OK;
}

static void write_one(const lp_curve *curve, uint8_t *gt, size_t words) {
    memset(gt, 0, words * curve->field_bytes);
    gt[curve->field_bytes - 1] = 1;
}

lp_status lp_pair(lp_device *device, const lp_curve *curve, const uint8_t *pair, uint8_t *gt) {
    bool has_infinity = false;
    if (pair) {
        TRY(lp_require_entry(device, curve, LP_PROGRAM_PAIRING, LP_ENTRY_PAIR));
        TRY(check_pair(device, curve, pair, &has_infinity));
    }
    if (has_infinity) {
        write_one(curve, gt, curve->gt_words);
        return LP_OK;
    }
    return lp_pair_trusted(device, curve, pair ? pair : curve->generators, gt);
}

void lp_product_start(lp_product *product, const lp_curve *curve) {
    product->curve = curve;
    product->waiting = 0;
    product->is_empty = true;
    write_one(curve, product->words, LP_GT_WORDS);
}

static lp_status multiply_waiting_pairs(lp_device *device, lp_product *product) {
    const unsigned entry = LP_ENTRY_ACCUMULATE1 + product->waiting - 1;
    TRY(lp_run(device, product->curve, LP_PROGRAM_PAIRING, entry, product->words, product->words));
    product->waiting = 0;
    return LP_OK;
}

lp_status lp_product_add_trusted(lp_device *device, lp_product *product, const uint8_t *p,
                                 const uint8_t *q) {
    const lp_curve *curve = product->curve;
    if (lp_is_infinity(curve, p, LP_G1_WORDS) || lp_is_infinity(curve, q, LP_G2_WORDS)) {
        return LP_OK; /* Their pairing is one. */
    }
    const lp_program *program = &curve->programs[LP_PROGRAM_PAIRING];
    if (product->waiting == LP_MAX_BATCH ||
        (product->waiting && !lp_has_entry(program, LP_ENTRY_ACCUMULATE1 + product->waiting))) {
        TRY(multiply_waiting_pairs(device, product));
    }
    const size_t size = curve->field_bytes;
    uint8_t *pair = &product->words[(LP_GT_WORDS + product->waiting++ * LP_PAIR_WORDS) * size];
    memcpy(pair, p, LP_G1_WORDS * size);
    memcpy(pair + LP_G1_WORDS * size, q, LP_G2_WORDS * size);
    product->is_empty = false;
    return LP_OK;
}

lp_status lp_product_add(lp_device *device, lp_product *product, const uint8_t *pair) {
    const lp_curve *curve = product->curve;
    bool has_infinity;
    TRY(check_pair(device, curve, pair, &has_infinity));
    return lp_product_add_trusted(device, product, pair, pair + LP_G1_WORDS * curve->field_bytes);
}

lp_status lp_product_finish(lp_device *device, lp_product *product, uint8_t *gt) {
    if (product->is_empty) {
        memmove(gt, product->words, product->curve->gt_words * product->curve->field_bytes);
        return LP_OK;
    }
    if (product->waiting) {
        TRY(multiply_waiting_pairs(device, product));
    }
    return lp_run(device, product->curve, LP_PROGRAM_PAIRING, LP_ENTRY_FINISH, product->words, gt);
}

lp_status lp_product_verify(lp_device *device, lp_product *product) {
    TRY(lp_product_finish(device, product, product->words));
    return lp_is_gt_one(product->curve, product->words) ? LP_OK : LP_INVALID;
}
