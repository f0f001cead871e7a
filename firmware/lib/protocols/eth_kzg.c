/*
 * The precompile point_evaluation. With the commitment C and the proof P, the check is
 * e(C + z * P - y * G1, G2) e(-P, tau * G2) = 1, which multiplies in G1 alone.
 */

#include "core/scalars.h"
#include "core/status.h"
#include "litepair/bls12_381.h"
#include "protocols/eth_words.h"

#define CURVE LP_BLS12_381
#define POINT_BYTES LP_BLS12_381_POINT_BYTES(LP_G1)
#define HASH_VERSION 1
#define BLOB_ELEMENTS 4096

typedef struct {
    uint8_t versioned_hash[WORD], z[WORD], y[WORD];
    uint8_t commitment[LP_COMPRESSED_BYTES(LP_G1)], proof[LP_COMPRESSED_BYTES(LP_G1)];
} claim;

/* From c-kzg-4844's copy of Ethereum's trusted setup. */
static const uint8_t tau_g2[] = {
    0x18, 0x5c, 0xbf, 0xee, 0x53, 0x49, 0x27, 0x14, 0x73, 0x44, 0x29, 0xb7, 0xb3, 0x86, 0x08, 0xe2,
    0x39, 0x26, 0xc9, 0x11, 0xcc, 0xec, 0xea, 0xc9, 0xa3, 0x68, 0x51, 0x47, 0x7b, 0xa4, 0xc6, 0x0b,
    0x08, 0x70, 0x41, 0xde, 0x62, 0x10, 0x00, 0xed, 0xc9, 0x8e, 0xda, 0xda, 0x20, 0xc1, 0xde, 0xf2,
    0x15, 0xbf, 0xd7, 0xdd, 0x8c, 0xde, 0xb1, 0x28, 0x84, 0x3b, 0xc2, 0x87, 0x23, 0x0a, 0xf3, 0x89,
    0x26, 0x18, 0x70, 0x75, 0xcb, 0xfb, 0xef, 0xa8, 0x10, 0x09, 0xa2, 0xce, 0x61, 0x5a, 0xc5, 0x3d,
    0x29, 0x14, 0xe5, 0x87, 0x0c, 0xb4, 0x52, 0xd2, 0xaf, 0xaa, 0xab, 0x24, 0xf3, 0x49, 0x9f, 0x72,
    0x01, 0x43, 0x53, 0xbd, 0xb9, 0x6b, 0x62, 0x6d, 0xd7, 0xd5, 0xee, 0x85, 0x99, 0xd1, 0xfc, 0xa2,
    0x13, 0x15, 0x69, 0x49, 0x0e, 0x28, 0xde, 0x18, 0xe8, 0x24, 0x51, 0xa4, 0x96, 0xa9, 0xc9, 0x79,
    0x4c, 0xe2, 0x6d, 0x10, 0x59, 0x41, 0xf3, 0x83, 0xee, 0x68, 0x9b, 0xfb, 0xbb, 0x83, 0x2a, 0x99,
    0x16, 0x66, 0xc5, 0x4b, 0x0a, 0x32, 0x52, 0x95, 0x03, 0x43, 0x2f, 0xca, 0xe0, 0x18, 0x1b, 0x4b,
    0xef, 0x79, 0xde, 0x09, 0xfc, 0x63, 0x67, 0x1f, 0xda, 0x5e, 0xd1, 0xba, 0x9b, 0xfa, 0x07, 0x89,
    0x94, 0x95, 0x34, 0x6f, 0x3d, 0x7a, 0xc9, 0xcd, 0x23, 0x04, 0x8e, 0xf3, 0x0d, 0x0a, 0x15, 0x4f};

/* Turns the claim's z, y and proof into their negatives. */
static lp_status negate(claim *given, const uint8_t *order) {
    if (!lp_is_below(given->z, order, WORD) || !lp_is_below(given->y, order, WORD)) {
        return LP_BAD_PUBLIC_INPUT;
    }
    lp_negate_if(true, given->z, order, WORD);
    lp_negate_if(true, given->y, order, WORD);
    given->proof[0] ^= given->proof[0] & LP_INFINITY_FLAG ? 0 : LP_SIGN_FLAG;
    return LP_OK;
}

static lp_status weigh(lp_device *device, const claim *negated, uint8_t *total, uint8_t *proof) {
    lp_sum sum;
    TRY(lp_decompress(device, LP_G1, negated->commitment, total));
    TRY(lp_decompress(device, LP_G1, negated->proof, proof));
    lp_sum_start(&sum, CURVE, LP_G1);
    TRY(lp_sum_add(device, &sum, total, LP_CHECK_NOTHING));
    TRY(lp_sum_add_multiple(device, &sum, negated->z, proof));
    TRY(lp_sum_add_multiple(device, &sum, negated->y, lp_generator(CURVE, LP_G1)));
    return lp_sum_finish(device, &sum, total);
}

static lp_status check(lp_device *device, const claim *negated) {
    uint8_t total[POINT_BYTES], proof[POINT_BYTES];
    TRY(weigh(device, negated, total, proof));
    lp_product product;
    lp_product_start(&product, CURVE);
    TRY(lp_product_add_trusted(device, &product, total, lp_generator(CURVE, LP_G2)));
    TRY(lp_product_add_trusted(device, &product, proof, tau_g2));
    const lp_status status = lp_product_verify(device, &product);
    return status == LP_INVALID ? LP_WRONG_PROOF : status;
}

lp_status lp_eth_point_evaluation(lp_device *device, const uint8_t *input, size_t length,
                                  uint8_t *output) {
    const uint8_t *const order = CURVE->order + CURVE->field_bytes - WORD;
    claim given;
    uint8_t digest[LP_SHA256_BYTES];
    if (length != sizeof given) {
        return LP_BAD_LENGTH;
    }
    memcpy(&given, input, sizeof given);
    lp_sha256(given.commitment, sizeof given.commitment, digest);
    digest[0] = HASH_VERSION;
    if (memcmp(digest, given.versioned_hash, sizeof digest) != 0) {
        return LP_WRONG_HASH;
    }
    TRY(negate(&given, order));
    TRY(check(device, &given));
    memset(output, 0, WORD);
    output[WORD - 2] = BLOB_ELEMENTS >> 8;
    memcpy(output + WORD, order, WORD);
    return LP_OK;
}
