/* What Ed25519 and BIP-340 share: a signer and a verifier of a message that may come in pieces. */

#include <string.h>

#include "core/scalars.h"
#include "core/sha2_blocks.h"
#include "core/status.h"
#include "protocols/signing_scheme.h"

#define SIZE LP_SIGNER_BYTES

LP_STATE_FITS(lp_signer);

void lp_signer_start(lp_signer *signer, const struct lp_signing_scheme *scheme) {
    *signer = (lp_signer){.scheme = scheme};
    lp_sha256_start_on_cpu(&signer->witness);
}

void lp_finish_as_number(lp_hash *hash, bool is_little_endian, uint8_t *number) {
    uint8_t digest[2 * SIZE] = {0};
    lp_hash_finish(hash, is_little_endian ? digest : &digest[sizeof digest - hash->digest_bytes]);
    is_little_endian ? lp_reverse(number, digest, sizeof digest)
                     : (void)memcpy(number, digest, sizeof digest);
}

void lp_signer_add(lp_signer *signer, const void *bytes, size_t length) {
    if (signer->status == LP_OK) {
        lp_hash_add(&signer->hash, bytes, length);
        lp_hash_add(&signer->witness, bytes, length);
    }
}

static lp_status commit(lp_device *device, lp_signer *signer) {
    lp_finish_as_number(&signer->hash, signer->scheme->is_little_endian, signer->terms.nonce_hash);
    return signer->scheme->commit(device, signer);
}

lp_status lp_signer_rewind(lp_device *device, lp_signer *signer) {
    if (signer->status == LP_OK && !signer->is_rewound) {
        signer->is_rewound = true;
        lp_hash_finish(&signer->witness, signer->first_reading);
        lp_sha256_start_on_cpu(&signer->witness);
        signer->status = commit(device, signer);
    }
    return signer->status;
}

static lp_status respond(lp_device *device, lp_signer *signer, uint8_t *signature) {
    const bool is_little_endian = signer->scheme->is_little_endian;
    uint8_t challenge[2 * SIZE], s[SIZE];
    lp_finish_as_number(&signer->hash, is_little_endian, challenge);
    TRY(lp_respond(device, signer, challenge, s));
    memcpy(signature, signer->commitment, SIZE);
    is_little_endian ? lp_reverse(signature + SIZE, s, SIZE)
                     : (void)memcpy(signature + SIZE, s, SIZE);
    return LP_OK;
}

static lp_status wiped(lp_signer *signer, lp_status status) {
    lp_wipe_bytes(signer, sizeof *signer);
    signer->status = LP_BAD_SECRET;
    return status;
}

static lp_status finish(lp_device *device, lp_signer *signer, uint8_t *signature) {
    uint8_t second_reading[LP_SHA256_BYTES];
    TRY(lp_signer_rewind(device, signer));
    lp_hash_finish(&signer->witness, second_reading);
    return lp_are_equal(second_reading, signer->first_reading, sizeof second_reading)
               ? respond(device, signer, signature)
               : LP_BAD_PIECE;
}

lp_status lp_signer_finish(lp_device *device, lp_signer *signer, uint8_t *signature) {
    return wiped(signer, finish(device, signer, signature));
}

static lp_status sign(lp_device *device, lp_signer *signer, lp_bytes message, uint8_t *signature) {
    TRY(signer->status);
    lp_hash_add(&signer->hash, message.data, message.length);
    TRY(commit(device, signer));
    lp_hash_add(&signer->hash, message.data, message.length);
    return respond(device, signer, signature);
}

lp_status lp_sign_whole(lp_device *device, lp_signer *signer, lp_bytes message,
                        uint8_t *signature) {
    return wiped(signer, sign(device, signer, message, signature));
}

void lp_verifier_add(lp_verifier *verifier, const void *bytes, size_t length) {
    lp_hash_add(&verifier->hash, bytes, length);
}

lp_status lp_verifier_finish(lp_device *device, lp_verifier *verifier) {
    return verifier->conclude(device, verifier);
}

lp_status lp_take_to_sign(lp_device *device, lp_invocation *call, size_t word, lp_bytes bytes) {
    enum { MSG, AGAIN };
    if (word == AGAIN) {
        TRY(lp_signer_rewind(device, call->state));
    }
    lp_signer_add(call->state, bytes.data, bytes.length);
    return LP_OK;
}

lp_status lp_finish_signing(lp_device *device, lp_invocation *call) {
    const lp_status status =
        lp_signer_finish(device, call->state, lp_answer(call, "signature", LP_SIGNATURE_BYTES, 1));
    return status == LP_BAD_PIECE ? lp_refuse(call, status, "AGAIN must follow MSG, and equal it")
                                  : status;
}
