/* A ciphertext is a commitment, and the value that it shares with the keyword's trapdoor. */

#include <string.h>

#include "core/invocation.h"
#include "core/status.h"
#include "shared_value.h"

#define KEYWORD_TAG LP_TEXT("LITEPAIR-PEKS-V1-BLS12381G2_XMD:SHA-256_SSWU_RO_")

lp_status lp_peks_trapdoor(lp_device *device, const uint8_t *secret, lp_bytes keyword,
                           uint8_t *trapdoor) {
    lp_message message;
    return lp_bls_sign(device, secret, lp_message_of(&message, keyword), KEYWORD_TAG, trapdoor);
}

lp_status lp_peks_encrypt(lp_device *device, const uint8_t *key, lp_bytes keyword,
                          const uint8_t *seed, uint8_t *ciphertext) {
    uint8_t r[LP_BLS_SECRET_BYTES], made[LP_PEKS_CIPHERTEXT_BYTES];
    TRY(lp_commit(device, seed, keyword, r, made));
    TRY(lp_share_with(device, key, keyword, KEYWORD_TAG, r, made + LP_BLS_KEY_BYTES));
    memcpy(ciphertext, made, sizeof made);
    return LP_OK;
}

lp_status lp_peks_test(lp_device *device, const uint8_t *trapdoor, const uint8_t *ciphertext) {
    uint8_t shared[LP_SHARED_BYTES];
    TRY(lp_recover_share(device, trapdoor, ciphertext, shared));
    return lp_expect_same(shared, ciphertext + LP_BLS_KEY_BYTES, sizeof shared);
}

lp_status lp_handle_peks_trapdoor(lp_device *device, lp_invocation *call) {
    return lp_peks_trapdoor(device, call->values[0].data, call->values[1],
                            lp_answer(call, "trapdoor", LP_BLS_SIGNATURE_BYTES, 1));
}

lp_status lp_handle_peks_encrypt(lp_device *device, lp_invocation *call) {
    return lp_peks_encrypt(device, call->values[0].data, call->values[1], call->values[2].data,
                           lp_answer(call, "ciphertext", LP_PEKS_CIPHERTEXT_BYTES, 1));
}

lp_status lp_handle_peks_test(lp_device *device, lp_invocation *call) {
    return lp_peks_test(device, call->values[0].data, call->values[1].data);
}
