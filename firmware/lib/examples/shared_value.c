#include "shared_value.h"

#define SECRET_TAG LP_TEXT("LITEPAIR-EXAMPLES-V1-SECRET")

lp_status lp_hash_pairing(lp_device *device, const uint8_t *pair, uint8_t *shared) {
    uint8_t gt[LP_GT_WORDS * LP_BLS12_381_FIELD_BYTES];
    TRY(LP_GUARDED(device, lp_pair_trusted(device, LP_BLS12_381, pair, gt)));
    lp_sha256(gt, sizeof gt, shared);
    return LP_OK;
}

lp_status lp_commit(lp_device *device, const uint8_t *seed, lp_bytes context, uint8_t *r,
                    uint8_t *commitment) {
    lp_message message;
    lp_expansion expansion;
    lp_message_of(&message, (lp_bytes){seed, LP_SEED_BYTES});
    lp_message_add(&message, context.data, context.length);
    TRY(lp_expansion_start(&expansion, &message, SECRET_TAG, LP_BLS_SECRET_BYTES));
    lp_expansion_read(&expansion, r, LP_BLS_SECRET_BYTES);
    r[0] &= 0x3f;
    return lp_bls_public_key(device, r, commitment);
}

lp_status lp_decompress_guarded(lp_device *device, lp_group group, const uint8_t *compressed,
                                uint8_t *point) {
    return LP_GUARDED(device, lp_decompress_key(device, group, compressed, point));
}

lp_status lp_share_with(lp_device *device, const uint8_t *key, lp_bytes name, lp_bytes tag,
                        const uint8_t *r, uint8_t *shared) {
    uint8_t pair[PAIR_BYTES];
    lp_message message;
    TRY(lp_decompress_guarded(device, LP_G1, key, pair));
    TRY(lp_bls_multiply(device, LP_G1, r, pair, pair));
    lp_message_of(&message, name);
    TRY(LP_GUARDED(device, lp_hash_to_group(device, LP_G2, &message, tag, pair + G1_BYTES)));
    return lp_hash_pairing(device, pair, shared);
}

lp_status lp_recover_share(lp_device *device, const uint8_t *name_key, const uint8_t *commitment,
                           uint8_t *shared) {
    uint8_t pair[PAIR_BYTES];
    TRY(lp_decompress_guarded(device, LP_G2, name_key, pair + G1_BYTES));
    /* An infinite commitment would share the value 1 with every key. */
    const lp_status status = lp_decompress_guarded(device, LP_G1, commitment, pair);
    TRY(status == LP_INFINITE_KEY ? LP_INVALID : lp_as_verdict(status));
    return lp_hash_pairing(device, pair, shared);
}

lp_status lp_expect_same(const uint8_t *a, const uint8_t *b, size_t length) {
    uint8_t difference = 0;
    for (size_t i = 0; i < length; i++) {
        difference |= a[i] ^ b[i];
    }
    return difference == 0 ? LP_OK : LP_INVALID;
}
