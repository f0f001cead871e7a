#include "shared_value.h"

#include "core/loader.h"
#include "core/scalars.h"
#include "core/status.h"
#include "curves/bls_programs.h"
#include "curves/checks.h"
#include "curves/ecmul.h"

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

/* A refusal stands only if fresh microcode repeats it, and takes the generator. */
static lp_status confirm_refusal(lp_device *device, lp_group group, const uint8_t *compressed,
                                 lp_status refusal) {
    const lp_program *program = &LP_BLS12_381->programs[bls_program(group)];
    uint8_t generator[LP_COMPRESSED_BYTES(LP_G2)], point[LP_BLS12_381_POINT_BYTES(LP_G2)];
    lp_compress(group, lp_generator(LP_BLS12_381, group), generator);
    lp_unload(device, program);
    TRY(lp_expect(device, program,
                  lp_decompress_key(device, group, generator, point) == LP_OK &&
                      lp_decompress_key(device, group, compressed, point) == refusal));
    return refusal;
}

/* Only one point of the group compresses to the given bytes. */
lp_status lp_decompress_confirmed(lp_device *device, lp_group group, const uint8_t *compressed,
                                  uint8_t *point) {
    const lp_program *program = &LP_BLS12_381->programs[bls_program(group)];
    lp_unload(device, program);
    const lp_status status = lp_decompress_key(device, group, compressed, point);
    TRY(lp_is_bad_point(status) ? confirm_refusal(device, group, compressed, status) : status);
    uint8_t again[LP_COMPRESSED_BYTES(LP_G2)];
    lp_compress(group, point, again);
    TRY(lp_expect(device, program, lp_are_equal(again, compressed, LP_COMPRESSED_BYTES(group))));
    return lp_expect_in_group(device, LP_BLS12_381, group, point);
}

lp_status lp_share_with(lp_device *device, const uint8_t *key, lp_bytes name, lp_bytes tag,
                        const uint8_t *r, uint8_t *shared) {
    uint8_t pair[PAIR_BYTES];
    lp_message message;
    TRY(lp_decompress_confirmed(device, LP_G1, key, pair));
    TRY(lp_bls_multiply(device, LP_G1, r, pair, pair));
    lp_message_of(&message, name);
    TRY(LP_GUARDED(device, lp_hash_to_group(device, LP_G2, &message, tag, pair + G1_BYTES)));
    TRY(lp_expect_in_group(device, LP_BLS12_381, LP_G2, pair + G1_BYTES));
    return lp_hash_pairing(device, pair, shared);
}

lp_status lp_recover_share(lp_device *device, const uint8_t *name_key, const uint8_t *commitment,
                           uint8_t *shared) {
    uint8_t pair[PAIR_BYTES];
    TRY(lp_decompress_confirmed(device, LP_G2, name_key, pair + G1_BYTES));
    /* An infinite commitment would share the value 1 with every key. */
    const lp_status status = lp_decompress_confirmed(device, LP_G1, commitment, pair);
    TRY(status == LP_INFINITE_KEY ? LP_INVALID : lp_as_verdict(status));
    return lp_hash_pairing(device, pair, shared);
}

lp_status lp_expect_same(const uint8_t *a, const uint8_t *b, size_t length) {
    return lp_are_equal(a, b, length) ? LP_OK : LP_INVALID;
}
