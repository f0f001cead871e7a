/*
 * Signing hashes on the CPU. A fault in the SHA-256 unit could give one nonce two challenges, which
 * would show the key.
 */

#include "litepair/schnorr.h"

#include <string.h>

#include "core/scalars.h"
#include "core/sha2_blocks.h"
#include "core/status.h"
#include "curves/checks.h"
#include "protocols/signing_scheme.h"

#define SIZE LP_SIGNER_BYTES

static void start_tagged(lp_hash *hash, void (*start)(lp_hash *), lp_bytes tag) {
    uint8_t digest[LP_SHA256_BYTES];
    start(hash);
    lp_hash_add(hash, tag.data, tag.length);
    lp_hash_finish(hash, digest);
    start(hash);
    lp_hash_add(hash, digest, sizeof digest);
    lp_hash_add(hash, digest, sizeof digest);
}

static void start_challenge(lp_hash *hash, void (*start)(lp_hash *), const uint8_t *commitment,
                            const uint8_t *key) {
    start_tagged(hash, start, LP_TEXT("BIP0340/challenge"));
    lp_hash_add(hash, commitment, SIZE);
    lp_hash_add(hash, key, SIZE);
}

/* Writes the x of scalar * G, and negates the scalar if that makes the point's y even. */
static lp_status take_even_multiple(lp_device *device, uint8_t *scalar, uint8_t *x) {
    uint8_t point[LP_G1_WORDS * SIZE];
    if (!lp_is_unit(LP_SECP256K1, scalar)) {
        return LP_BAD_SECRET;
    }
    TRY(lp_ecmul(device, LP_SECP256K1, scalar, NULL, point));
    lp_negate_if(point[sizeof point - 1] & 1, scalar, LP_SECP256K1->order, SIZE);
    memcpy(x, point, SIZE);
    return LP_OK;
}

lp_status lp_schnorr_public_key(lp_device *device, const uint8_t *secret, uint8_t *key) {
    uint8_t scalar[SIZE];
    return take_even_multiple(device, memcpy(scalar, secret, SIZE), key);
}

static lp_status commit(lp_device *device, lp_signer *signer) {
    uint8_t *const nonce = signer->terms.nonce, *const hashed = &signer->terms.nonce_hash[SIZE];
    lp_reduce_scalar(LP_SECP256K1, hashed, nonce);
    TRY(take_even_multiple(device, nonce, signer->commitment));
    memcpy(hashed, nonce, SIZE); /* The response takes the nonce from its hash. */
    start_challenge(&signer->hash, lp_sha256_start_on_cpu, signer->commitment, signer->key);
    return LP_OK;
}

lp_status lp_schnorr_signer_start(lp_device *device, lp_signer *signer, const uint8_t *secret,
                                  const uint8_t *aux) {
    static const struct lp_signing_scheme scheme = {LP_SECP256K1, false, commit};
    lp_signer_start(signer, &scheme);
    memcpy(signer->terms.secret, secret, SIZE);
    TRY(signer->status = take_even_multiple(device, signer->terms.secret, signer->key));
    uint8_t masked[SIZE];
    start_tagged(&signer->hash, lp_sha256_start_on_cpu, LP_TEXT("BIP0340/aux"));
    lp_hash_add(&signer->hash, aux, SIZE);
    lp_hash_finish(&signer->hash, masked);
    for (size_t i = 0; i < SIZE; i++) {
        masked[i] ^= signer->terms.secret[i];
    }
    start_tagged(&signer->hash, lp_sha256_start_on_cpu, LP_TEXT("BIP0340/nonce"));
    lp_hash_add(&signer->hash, masked, SIZE);
    lp_hash_add(&signer->hash, signer->key, SIZE);
    return LP_OK;
}

lp_status lp_schnorr_sign(lp_device *device, const uint8_t *secret, lp_bytes message,
                          const uint8_t *aux, uint8_t *signature) {
    lp_signer signer;
    lp_schnorr_signer_start(device, &signer, secret, aux);
    return lp_sign_whole(device, &signer, message, signature);
}

/* The commitment must be s * G + challenge * -P, and -P is the point whose y is odd. */
static lp_status conclude(lp_device *device, lp_verifier *verifier) {
    const lp_curve *const curve = LP_SECP256K1;
    const uint8_t *const r = verifier->signature, *const s = r + SIZE;
    uint8_t words[2 * SIZE], *const second = &words[SIZE];
    memcpy(words, s, SIZE);
    lp_hash_finish(&verifier->hash, second);
    lp_reduce_scalar(curve, second, second);
    TRY(lp_combine(device, curve, LP_PROGRAM_ECDSA, true, verifier->key, words, words));
    const bool is_valid = lp_is_below(s, curve->order, SIZE) && lp_are_equal(words, r, SIZE) &&
                          !(second[SIZE - 1] & 1) && !lp_is_infinity(curve, words, LP_G1_WORDS);
    return is_valid ? LP_OK : LP_INVALID;
}

void lp_schnorr_verifier_start(lp_verifier *verifier, const uint8_t *key,
                               const uint8_t *signature) {
    verifier->conclude = conclude;
    memcpy(verifier->key, key, SIZE);
    memcpy(verifier->signature, signature, LP_SIGNATURE_BYTES);
    start_challenge(&verifier->hash, lp_sha256_start, signature, key);
}

lp_status lp_schnorr_verify(lp_device *device, const uint8_t *key, lp_bytes message,
                            const uint8_t *signature) {
    lp_verifier verifier;
    lp_schnorr_verifier_start(&verifier, key, signature);
    lp_verifier_add(&verifier, message.data, message.length);
    return lp_verifier_finish(device, &verifier);
}

lp_status lp_handle_schnorr_pubkey(lp_device *device, lp_invocation *call) {
    return lp_schnorr_public_key(device, call->values[0].data, lp_answer(call, "pubkey", SIZE, 1));
}

lp_status lp_handle_schnorr_sign(lp_device *device, lp_invocation *call) {
    return lp_schnorr_sign(device, call->values[0].data, call->values[1], call->values[2].data,
                           lp_answer(call, "signature", LP_SIGNATURE_BYTES, 1));
}

lp_status lp_handle_schnorr_verify(lp_device *device, lp_invocation *call) {
    const lp_bytes *const values = call->values;
    return call->state ? lp_verifier_finish(device, call->state)
                       : lp_schnorr_verify(device, values[0].data, values[1], values[2].data);
}

static lp_status start_signing(lp_device *device, lp_invocation *call) {
    return lp_schnorr_signer_start(device, call->state, call->values[0].data, call->values[2].data);
}

static lp_status start_verifying(lp_device *device, lp_invocation *call) {
    (void)device;
    lp_schnorr_verifier_start(call->state, call->values[0].data, call->values[2].data);
    return LP_OK;
}

const lp_intake lp_schnorr_sign_intake = {start_signing, lp_take_to_sign, lp_finish_signing};
const lp_intake lp_schnorr_verify_intake = {start_verifying, lp_take_into_hash, NULL};
