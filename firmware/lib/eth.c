#include "litepair/eth.h"

#include <string.h>

#define WORD LP_ETH_WORD_BYTES

static const lp_curve *bn254(void) { return lp_find_curve("bn254", strlen("bn254")); }

static void pad_or_trim(uint8_t *target, size_t wanted, const uint8_t *input, size_t length) {
    memset(target, 0, wanted);
    memcpy(target, input, length < wanted ? length : wanted);
}

lp_status lp_eth_bn254_add(lp_device *device, const uint8_t *input, size_t length,
                           uint8_t *output) {
    uint8_t points[2 * LP_G1_WORDS * WORD];
    pad_or_trim(points, sizeof points, input, length);
    return lp_ecadd(device, bn254(), points, output);
}

lp_status lp_eth_bn254_mul(lp_device *device, const uint8_t *input, size_t length,
                           uint8_t *output) {
    const lp_curve *curve = bn254();
    uint8_t point_and_scalar[(LP_G1_WORDS + 1) * WORD];
    pad_or_trim(point_and_scalar, sizeof point_and_scalar, input, length);
    if (lp_is_infinity(curve, point_and_scalar, LP_G1_WORDS)) {
        memset(output, 0, LP_G1_WORDS * WORD);
        return LP_OK;
    }
    return lp_ecmul(device, curve, &point_and_scalar[LP_G1_WORDS * WORD], point_and_scalar, output);
}

lp_status lp_eth_bn254_pairing(lp_device *device, const uint8_t *input, size_t length,
                               uint8_t *output) {
    /* EIP-197 puts the imaginary part of each Fp2 value first. */
    static const uint8_t source_word[LP_PAIR_WORDS] = {0, 1, 3, 2, 5, 4};
    uint8_t pair[LP_PAIR_WORDS * WORD], gt[LP_GT_WORDS * WORD];
    if (length % sizeof pair != 0) {
        return LP_BAD_LENGTH;
    }

    lp_product product;
    lp_product_start(&product, bn254());
    lp_status status = LP_OK;
    for (size_t at = 0; status == LP_OK && at < length; at += sizeof pair) {
        for (size_t word = 0; word < LP_PAIR_WORDS; word++) {
            memcpy(&pair[word * WORD], &input[at + source_word[word] * WORD], WORD);
        }
        status = lp_product_add(device, &product, pair);
    }
    status = status == LP_OK ? lp_product_finish(device, &product, gt) : status;
    if (status == LP_OK) {
        memset(output, 0, WORD);
        output[WORD - 1] = lp_is_gt_one(product.curve, gt);
    }
    return status;
}
