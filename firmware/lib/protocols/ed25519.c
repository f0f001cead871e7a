#include "litepair/ed25519.h"

#include <string.h>

#include "core/scalars.h"
#include "core/status.h"
#include "curves/checks.h"
#include "protocols/signing_scheme.h"

#define SIZE LP_SIGNER_BYTES
#define CURVE LP_EDWARDS25519
#define X_IS_ODD 0x80 /* In an encoding's last byte. */

static void encode(const uint8_t *point, uint8_t *encoded) {
    lp_reverse(encoded, point + SIZE, SIZE);
    encoded[SIZE - 1] |= (point[SIZE - 1] & 1) * X_IS_ODD;
}

static lp_status encode_multiple(lp_device *device, const uint8_t *scalar, uint8_t *encoded) {
    uint8_t point[LP_G1_WORDS * SIZE];
    TRY(lp_ecmul(device, CURVE, scalar, NULL, point));
    encode(point, encoded);
    return LP_OK;
}

static void start_challenge(lp_hash *hash, const uint8_t *commitment, const uint8_t *key) {
    lp_sha512_start(hash);
    lp_hash_add(hash, commitment, SIZE);
    lp_hash_add(hash, key, SIZE);
}

static lp_status commit(lp_device *device, lp_signer *signer) {
    TRY(lp_reduce_nonce(device, signer));
    TRY(encode_multiple(device, signer->terms.nonce, signer->commitment));
    start_challenge(&signer->hash, signer->commitment, signer->key);
    return LP_OK;
}

lp_status lp_ed25519_signer_start(lp_device *device, lp_signer *signer, const uint8_t *secret) {
    static const struct lp_signing_scheme scheme = {CURVE, true, commit};
    uint8_t expanded[LP_SHA512_BYTES], *const scalar = signer->terms.secret;
    lp_signer_start(signer, &scheme);
    lp_sha512_start(&signer->hash);
    lp_hash_add(&signer->hash, secret, SIZE);
    lp_hash_finish(&signer->hash, expanded);
    expanded[0] &= 0xf8;
    expanded[SIZE - 1] = (expanded[SIZE - 1] & 0x7f) | 0x40;
    lp_reverse(scalar, expanded, SIZE);
    lp_reduce_scalar(CURVE, scalar, scalar);
    lp_sha512_start(&signer->hash);
    lp_hash_add(&signer->hash, &expanded[SIZE], SIZE);
    return signer->status = encode_multiple(device, scalar, signer->key);
}

lp_status lp_ed25519_public_key(lp_device *device, const uint8_t *secret, uint8_t *key) {
    lp_signer signer;
    TRY(lp_ed25519_signer_start(device, &signer, secret));
    memcpy(key, signer.key, SIZE);
    return LP_OK;
}

lp_status lp_ed25519_sign(lp_device *device, const uint8_t *secret, lp_bytes message,
                          uint8_t *signature) {
    lp_signer signer;
    lp_ed25519_signer_start(device, &signer, secret);
    return lp_sign_whole(device, &signer, message, signature);
}

static lp_status conclude(lp_device *device, lp_verifier *verifier) {
    uint8_t words[2 * SIZE], y[SIZE], commitment[SIZE];
    lp_finish_as_number(&verifier->hash, true, words);
    TRY(lp_run(device, CURVE, LP_PROGRAM_RESPONSE, LP_ENTRY_REDUCE, words, &words[SIZE]));
    lp_reverse(words, &verifier->signature[SIZE], SIZE);
    const bool is_reduced = lp_is_below(words, CURVE->order, SIZE);
    lp_reverse(y, verifier->key, SIZE);
    const bool is_odd = y[0] & X_IS_ODD; /* So it is -A whose x is odd if this is not set. */
    y[0] &= ~X_IS_ODD;
    const lp_status status = lp_combine(device, CURVE, LP_PROGRAM_EDDSA, !is_odd, y, words, words);
    TRY(status == LP_NOT_IN_SUBGROUP ? LP_SMALL_ORDER : status);
    encode(words, commitment);
    return is_reduced && lp_are_equal(commitment, verifier->signature, SIZE) ? LP_OK : LP_INVALID;
}

void lp_ed25519_verifier_start(lp_verifier *verifier, const uint8_t *key,
                               const uint8_t *signature) {
    verifier->conclude = conclude;
    memcpy(verifier->key, key, SIZE);
    memcpy(verifier->signature, signature, LP_SIGNATURE_BYTES);
    start_challenge(&verifier->hash, signature, key);
}

lp_status lp_ed25519_verify(lp_device *device, const uint8_t *key, lp_bytes message,
                            const uint8_t *signature) {
    lp_verifier verifier;
    lp_ed25519_verifier_start(&verifier, key, signature);
    lp_verifier_add(&verifier, message.data, message.length);
    return lp_verifier_finish(device, &verifier);
}

lp_status lp_handle_ed25519_pubkey(lp_device *device, lp_invocation *call) {
    return lp_ed25519_public_key(device, call->values[0].data, lp_answer(call, "pubkey", SIZE, 1));
}

lp_status lp_handle_ed25519_sign(lp_device *device, lp_invocation *call) {
    return lp_ed25519_sign(device, call->values[0].data, call->values[1],
                           lp_answer(call, "signature", LP_SIGNATURE_BYTES, 1));
}

lp_status lp_handle_ed25519_verify(lp_device *device, lp_invocation *call) {
    const lp_bytes *const values = call->values;
    const lp_status status =
        call->state ? lp_verifier_finish(device, call->state)
                    : lp_ed25519_verify(device, values[0].data, values[1], values[2].data);
    return status == LP_SMALL_ORDER
               ? lp_refuse(call, status, "PK has small order, so anyone can sign for it")
               : status;
}

static lp_status start_signing(lp_device *device, lp_invocation *call) {
    return lp_ed25519_signer_start(device, call->state, call->values[0].data);
}

static lp_status start_verifying(lp_device *device, lp_invocation *call) {
    (void)device;
    lp_ed25519_verifier_start(call->state, call->values[0].data, call->values[2].data);
    return LP_OK;
}

const lp_intake lp_ed25519_sign_intake = {start_signing, lp_take_to_sign, lp_finish_signing};
const lp_intake lp_ed25519_verify_intake = {start_verifying, lp_take_into_hash, NULL};
