/*
 * FullIdent. A ciphertext is a commitment to the seed and the message, the seed under the shared
 * value, and the message under a stream from the seed. The receiver makes the commitment again.
 */

#include <string.h>

#include "core/invocation.h"
#include "core/status.h"
#include "shared_value.h"

#define IDENTITY_TAG LP_TEXT("LITEPAIR-IBE-V1-BLS12381G2_XMD:SHA-256_SSWU_RO_")
#define STREAM_TAG LP_TEXT("LITEPAIR-IBE-V1-STREAM")

static void mask(uint8_t *target, const uint8_t *source, size_t length) {
    for (size_t i = 0; i < length; i++) {
        target[i] ^= source[i];
    }
}

static lp_status apply_stream(const uint8_t *seed, lp_bytes input, uint8_t *output) {
    lp_message message;
    lp_expansion stream;
    lp_message_of(&message, (lp_bytes){seed, LP_SEED_BYTES});
    TRY(lp_expansion_start(&stream, &message, STREAM_TAG, input.length));
    lp_expansion_read(&stream, output, input.length);
    mask(output, input.data, input.length);
    return LP_OK;
}

lp_status lp_ibe_extract(lp_device *device, const uint8_t *master_secret, lp_bytes identity,
                         uint8_t *identity_key) {
    lp_message message;
    lp_message_of(&message, identity);
    return lp_bls_sign(device, master_secret, &message, IDENTITY_TAG, identity_key);
}

lp_status lp_ibe_encrypt(lp_device *device, const uint8_t *master_key, lp_bytes identity,
                         lp_bytes message, const uint8_t *seed, uint8_t *ciphertext) {
    if (message.length > LP_IBE_MAX_MESSAGE_BYTES) {
        return LP_BAD_LENGTH;
    }
    uint8_t r[LP_BLS_SECRET_BYTES], made[LP_IBE_OVERHEAD_BYTES + LP_IBE_MAX_MESSAGE_BYTES];
    uint8_t *const hidden_seed = made + LP_BLS_KEY_BYTES;
    TRY(lp_commit(device, seed, message, r, made));
    TRY(lp_share_with(device, master_key, identity, IDENTITY_TAG, r, hidden_seed));
    mask(hidden_seed, seed, LP_SEED_BYTES);
    TRY(apply_stream(seed, message, made + LP_IBE_OVERHEAD_BYTES));
    memcpy(ciphertext, made, LP_IBE_OVERHEAD_BYTES + message.length);
    return LP_OK;
}

lp_status lp_ibe_decrypt(lp_device *device, const uint8_t *identity_key, lp_bytes ciphertext,
                         uint8_t *message) {
    const size_t length = ciphertext.length - LP_IBE_OVERHEAD_BYTES;
    if (ciphertext.length < LP_IBE_OVERHEAD_BYTES || length > LP_IBE_MAX_MESSAGE_BYTES) {
        return LP_BAD_LENGTH;
    }
    uint8_t seed[LP_SEED_BYTES], plain[LP_IBE_MAX_MESSAGE_BYTES];
    TRY(lp_recover_share(device, identity_key, ciphertext.data, seed));
    mask(seed, ciphertext.data + LP_BLS_KEY_BYTES, LP_SEED_BYTES);
    TRY(apply_stream(seed, (lp_bytes){ciphertext.data + LP_IBE_OVERHEAD_BYTES, length}, plain));

    uint8_t r[LP_BLS_SECRET_BYTES], commitment[LP_BLS_KEY_BYTES];
    TRY(lp_commit(device, seed, (lp_bytes){plain, length}, r, commitment));
    TRY(lp_expect_same(commitment, ciphertext.data, sizeof commitment));
    memcpy(message, plain, length);
    return LP_OK;
}

#define MAX_CIPHERTEXT_BYTES (LP_IBE_OVERHEAD_BYTES + LP_IBE_MAX_MESSAGE_BYTES)
_Static_assert(MAX_CIPHERTEXT_BYTES <= LP_MAX_ANSWER_BYTES, "a ciphertext fits a reply");

lp_status lp_handle_ibe_extract(lp_device *device, lp_invocation *call) {
    return lp_ibe_extract(device, call->values[0].data, call->values[1],
                          lp_answer(call, "key", LP_BLS_SIGNATURE_BYTES, 1));
}

lp_status lp_handle_ibe_encrypt(lp_device *device, lp_invocation *call) {
    const lp_bytes *values = call->values, message = values[2];
    if (message.length > LP_IBE_MAX_MESSAGE_BYTES) {
        return lp_refuse(call, LP_BAD_LENGTH, "MSG is over the limit of 256 bytes");
    }
    return lp_ibe_encrypt(device, values[0].data, values[1], message, values[3].data,
                          lp_answer(call, "ciphertext", LP_IBE_OVERHEAD_BYTES + message.length, 1));
}

lp_status lp_handle_ibe_decrypt(lp_device *device, lp_invocation *call) {
    const lp_bytes ciphertext = call->values[1];
    if (ciphertext.length < LP_IBE_OVERHEAD_BYTES || ciphertext.length > MAX_CIPHERTEXT_BYTES) {
        return lp_refuse(call, LP_BAD_LENGTH, "CIPHERTEXT must be from 80 to 336 bytes");
    }
    return lp_ibe_decrypt(device, call->values[0].data, ciphertext,
                          lp_answer(call, "message", ciphertext.length - LP_IBE_OVERHEAD_BYTES, 1));
}
