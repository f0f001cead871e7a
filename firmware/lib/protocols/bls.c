/* Each check is that the pairings of keys with hashes, and of a generator with -signature, cancel.
 */

#include "litepair/bls.h"

#include <string.h>

#include "core/loader.h"
#include "core/scalars.h"
#include "core/sha2_blocks.h"
#include "core/status.h"
#include "curves/bls_programs.h"
#include "curves/checks.h"
#include "curves/ecmul.h"

#define SIZE LP_BLS12_381_FIELD_BYTES
#define POINT_BYTES LP_BLS12_381_POINT_BYTES(LP_G2)
#define POSSESSION_TAG LP_TEXT("BLS_POP_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_")

static lp_group other_group(lp_group group) { return group == LP_G1 ? LP_G2 : LP_G1; }

bool lp_bls_tag_allows_repeats(lp_bytes tag) {
    const lp_bytes suite = LP_TEXT("BLS12381G2_XMD:SHA-256_SSWU_RO_"), scheme = LP_TEXT("POP");
    for (size_t at = 0; at + suite.length + scheme.length < tag.length; at++) {
        if (memcmp(&tag.data[at], suite.data, suite.length) == 0) {
            const uint8_t *name = &tag.data[at + suite.length], end = name[scheme.length];
            return memcmp(name, scheme.data, scheme.length) == 0 && (end == '_' || end == ':');
        }
    }
    return false;
}

lp_status lp_bls_multiply(lp_device *device, lp_group group, const uint8_t *secret,
                          const uint8_t *point, uint8_t *product) {
    uint8_t scalar[SIZE];
    lp_widen(LP_BLS12_381, secret, LP_BLS_SECRET_BYTES, scalar);
    if (!lp_is_unit(LP_BLS12_381, scalar)) {
        return LP_BAD_SECRET;
    }
    /* Whatever is done with a secret on this curve also hashes. */
    if (!lp_sha256_is_sound()) {
        return LP_FAULT_DETECTED;
    }
    return lp_multiply_confirmed(device, LP_BLS12_381, group, scalar, point, product);
}

lp_status lp_bls_public_key(lp_device *device, const uint8_t *secret, uint8_t *key) {
    uint8_t point[POINT_BYTES];
    TRY(lp_bls_multiply(device, LP_G1, secret, NULL, point));
    lp_compress(LP_G1, point, key);
    return LP_OK;
}

lp_status lp_bls_sign(lp_device *device, const uint8_t *secret, const lp_message *message,
                      lp_bytes tag, uint8_t *signature) {
    uint8_t point[POINT_BYTES];
    TRY(LP_GUARDED(device, lp_hash_to_group(device, LP_G2, message, tag, point)));
    TRY(lp_bls_multiply(device, LP_G2, secret, point, point));
    lp_compress(LP_G2, point, signature);
    return LP_OK;
}

/* `signed_point` is in the group of the signatures, and `key` in the other. */
static lp_status add_pair(lp_device *device, lp_product *product, lp_group signatures,
                          const uint8_t *key, const uint8_t *signed_point) {
    return signatures == LP_G2 ? lp_product_add_trusted(device, product, key, signed_point)
                               : lp_product_add_trusted(device, product, signed_point, key);
}

static lp_status add_message(lp_device *device, lp_product *product, lp_group signatures,
                             const uint8_t *key, const lp_message *message, lp_bytes tag) {
    uint8_t hashed[POINT_BYTES];
    TRY(lp_hash_to_group(device, signatures, message, tag, hashed));
    return add_pair(device, product, signatures, key, hashed);
}

static lp_status add_signer(lp_device *device, lp_product *product, lp_group signatures,
                            const uint8_t *compressed_key, const lp_message *message,
                            lp_bytes tag) {
    uint8_t key[POINT_BYTES];
    TRY(lp_decompress_key(device, other_group(signatures), compressed_key, key));
    return add_message(device, product, signatures, key, message, tag);
}

static lp_status conclude(lp_device *device, lp_product *product, lp_group signatures,
                          const uint8_t *signature) {
    uint8_t negated[LP_BLS_SIGNATURE_BYTES], point[POINT_BYTES];
    memcpy(negated, signature, LP_COMPRESSED_BYTES(signatures));
    negated[0] ^= negated[0] & LP_INFINITY_FLAG ? 0 : LP_SIGN_FLAG;
    TRY(lp_as_verdict(lp_decompress(device, signatures, negated, point)));
    const uint8_t *generator = lp_generator(LP_BLS12_381, other_group(signatures));
    TRY(add_pair(device, product, signatures, generator, point));
    return lp_product_verify(device, product);
}

/* One job does it all. If that settles nothing, the steps apart find what is wrong. */
static __attribute__((noinline)) lp_status verify_at_once(lp_device *device, const uint8_t *key,
                                                          const lp_message *message, lp_bytes tag,
                                                          const uint8_t *signature,
                                                          bool *is_settled) {
    _Alignas(4) struct {
        uint8_t key[(1 + LP_G1) * SIZE], signature[(1 + LP_G2) * SIZE];
        uint8_t hashed[HASHED_WORDS(LP_G2) * SIZE];
    } job;
    if (!lp_holds(LP_BLS12_381, LP_PROGRAM_BLS) || !lp_is_finite_encoding(key) ||
        !lp_is_finite_encoding(signature) ||
        lp_hashed_words(LP_G2, message, tag, job.hashed) != LP_OK) {
        return LP_OK;
    }
    lp_sign_and_x(LP_G1, key, job.key);
    lp_sign_and_x(LP_G2, signature, job.signature);
    return lp_verify_at_once(device, LP_BLS12_381, LP_PROGRAM_BLS, (uint8_t *)&job, is_settled);
}

static lp_status verify_in_steps(lp_device *device, lp_group signatures, const uint8_t *key,
                                 const lp_message *message, lp_bytes tag,
                                 const uint8_t *signature) {
    lp_product product;
    lp_product_start(&product, LP_BLS12_381);
    TRY(add_signer(device, &product, signatures, key, message, tag));
    return conclude(device, &product, signatures, signature);
}

lp_status lp_bls_verify(lp_device *device, const uint8_t *key, const lp_message *message,
                        lp_bytes tag, const uint8_t *signature) {
    bool is_settled = false;
    TRY(verify_at_once(device, key, message, tag, signature, &is_settled));
    return is_settled ? LP_OK : verify_in_steps(device, LP_G2, key, message, tag, signature);
}

lp_status lp_bls_verify_short(lp_device *device, const uint8_t *key, const lp_message *message,
                              lp_bytes tag, const uint8_t *signature) {
    return verify_in_steps(device, LP_G1, key, message, tag, signature);
}

lp_status lp_bls_pop_prove(lp_device *device, const uint8_t *secret, uint8_t *proof) {
    uint8_t key[LP_BLS_KEY_BYTES];
    lp_message message;
    TRY(lp_bls_public_key(device, secret, key));
    lp_message_of(&message, (lp_bytes){key, sizeof key});
    return lp_bls_sign(device, secret, &message, POSSESSION_TAG, proof);
}

lp_status lp_bls_pop_verify(lp_device *device, const uint8_t *key, const uint8_t *proof) {
    lp_message message;
    lp_message_of(&message, (lp_bytes){key, LP_BLS_KEY_BYTES});
    return lp_bls_verify(device, key, &message, POSSESSION_TAG, proof);
}

/* A list's status is LP_EMPTY_LIST until its first item. */
static bool is_open(lp_status status) { return status == LP_OK || status == LP_EMPTY_LIST; }

void lp_bls_aggregate_start(lp_bls_aggregate *aggregate, lp_group group) {
    lp_sum_start(&aggregate->sum, LP_BLS12_381, group);
    /* The program that decompresses can add too, so the engine keeps it from point to point. */
    aggregate->sum.program = bls_program(group);
    aggregate->status = LP_EMPTY_LIST;
}

static lp_status add_compressed(lp_device *device, lp_sum *sum, const uint8_t *compressed) {
    uint8_t point[POINT_BYTES];
    const lp_group group = sum->group;
    TRY((group == LP_G1 ? lp_decompress_key : lp_decompress)(device, group, compressed, point));
    return lp_sum_add(device, sum, point, LP_CHECK_NOTHING);
}

lp_status lp_bls_aggregate_add(lp_device *device, lp_bls_aggregate *aggregate,
                               const uint8_t *compressed) {
    if (is_open(aggregate->status)) {
        aggregate->has_several = aggregate->status == LP_OK;
        aggregate->status = add_compressed(device, &aggregate->sum, compressed);
    }
    return aggregate->status;
}

lp_status lp_bls_aggregate_finish(lp_device *device, lp_bls_aggregate *aggregate,
                                  uint8_t *compressed) {
    uint8_t point[POINT_BYTES];
    TRY(aggregate->status);
    TRY(lp_sum_finish(device, &aggregate->sum, point));
    lp_compress(aggregate->sum.group, point, compressed);
    return LP_OK;
}

lp_status lp_bls_fast_aggregate_verify(lp_device *device, lp_bls_aggregate *keys,
                                       const lp_message *message, lp_bytes tag,
                                       const uint8_t *signature) {
    uint8_t key[POINT_BYTES];
    TRY(keys->status);
    if (keys->has_several && !lp_bls_tag_allows_repeats(tag)) {
        return LP_INVALID;
    }
    TRY(lp_sum_finish(device, &keys->sum, key));
    /* Keys that cancel would accept the infinite signature for every message. */
    if (keys->sum.group != LP_G1 || lp_is_infinity(LP_BLS12_381, key, LP_G1_WORDS)) {
        return LP_INVALID;
    }
    lp_product product;
    lp_product_start(&product, LP_BLS12_381);
    TRY(add_message(device, &product, LP_G2, key, message, tag));
    return conclude(device, &product, LP_G2, signature);
}

void lp_bls_signers_start_in(lp_bls_signers *signers, lp_bls_fingerprint *room, size_t capacity) {
    lp_product_start(&signers->product, LP_BLS12_381);
    signers->status = LP_EMPTY_LIST;
    signers->count = 0;
    signers->capacity = capacity;
    signers->room = room;
    signers->last = (lp_bls_fingerprint){0};
}

void lp_bls_signers_start(lp_bls_signers *signers) {
    lp_bls_signers_start_in(signers, NULL, LP_BLS_OWN_FINGERPRINTS);
}

/* A fingerprint is the low end of the hashed point's first number. */
static lp_status remember(lp_bls_signers *signers, const uint8_t *hashed) {
    lp_bls_fingerprint *const seen = signers->room ? signers->room : signers->own_room;
    const uint8_t *const fingerprint = hashed + SIZE - sizeof *seen;
    for (size_t i = 0; i < signers->count; i++) {
        if (memcmp(&seen[i], fingerprint, sizeof *seen) == 0) {
            return LP_INVALID;
        }
    }
    if (signers->count == signers->capacity) {
        return LP_LIST_TOO_LONG;
    }
    memcpy(&seen[signers->count++], fingerprint, sizeof *seen);
    return LP_OK;
}

static lp_status add_remembered(lp_device *device, lp_bls_signers *signers,
                                const uint8_t *compressed_key, const lp_message *message,
                                lp_bytes tag) {
    uint8_t key[LP_BLS12_381_POINT_BYTES(LP_G1)], hashed[POINT_BYTES];
    TRY(lp_decompress_key(device, LP_G1, compressed_key, key));
    TRY(lp_hash_to_group(device, LP_G2, message, tag, hashed));
    TRY(remember(signers, hashed));
    return add_pair(device, &signers->product, LP_G2, key, hashed);
}

lp_status lp_bls_signers_add(lp_device *device, lp_bls_signers *signers, const uint8_t *key,
                             const lp_message *message, lp_bytes tag) {
    if (lp_bls_tag_allows_repeats(tag)) {
        return lp_bls_signers_add_distinct(device, signers, key, message, tag);
    }
    if (is_open(signers->status)) {
        signers->status = add_remembered(device, signers, key, message, tag);
    }
    return signers->status;
}

lp_status lp_bls_signers_add_in_order(lp_device *device, lp_bls_signers *signers,
                                      const uint8_t *key, const lp_message *message, lp_bytes tag) {
    if (is_open(signers->status) && !lp_bls_tag_allows_repeats(tag)) {
        lp_hash hash = message->hash;
        uint8_t digest[LP_SHA256_BYTES];
        lp_hash_finish(&hash, digest);
        const int order = memcmp(digest, &signers->last, sizeof signers->last);
        memcpy(&signers->last, digest, sizeof signers->last);
        if (order <= 0) {
            signers->status = order == 0 ? LP_INVALID : LP_BAD_PIECE;
        }
    }
    return lp_bls_signers_add_distinct(device, signers, key, message, tag);
}

lp_status lp_bls_signers_add_distinct(lp_device *device, lp_bls_signers *signers,
                                      const uint8_t *key, const lp_message *message, lp_bytes tag) {
    if (is_open(signers->status)) {
        signers->status = add_signer(device, &signers->product, LP_G2, key, message, tag);
    }
    return signers->status;
}

lp_status lp_bls_aggregate_verify(lp_device *device, lp_bls_signers *signers,
                                  const uint8_t *signature) {
    TRY(signers->status);
    /* What is left of the product could pass a second check by itself. */
    signers->status = LP_INVALID;
    return conclude(device, &signers->product, LP_G2, signature);
}
