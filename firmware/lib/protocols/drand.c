#include "litepair/drand.h"

#include "core/invocation.h"
#include "core/status.h"

#define G1_TAG LP_TEXT("BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_")
#define G2_TAG LP_TEXT("BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_")

static void start_message(lp_message *message, lp_drand_scheme scheme, const lp_beacon *beacon) {
    uint8_t round[sizeof beacon->round], digest[LP_SHA256_BYTES];
    for (size_t i = 0; i < sizeof round; i++) {
        round[sizeof round - 1 - i] = (uint8_t)(beacon->round >> 8 * i);
    }
    lp_hash hash;
    lp_sha256_start(&hash);
    if (scheme == LP_DRAND_CHAINED) {
        lp_hash_add(&hash, beacon->previous.data, beacon->previous.length);
    }
    lp_hash_add(&hash, round, sizeof round);
    lp_hash_finish(&hash, digest);
    lp_message_of(message, (lp_bytes){digest, sizeof digest});
}

lp_status lp_drand_verify(lp_device *device, lp_drand_scheme scheme, lp_bytes key,
                          const lp_beacon *beacon, uint8_t *randomness) {
    const bool is_short = scheme == LP_DRAND_UNCHAINED_G1;
    const lp_bytes signature = beacon->signature;
    if (key.length != LP_COMPRESSED_BYTES(is_short ? LP_G2 : LP_G1) ||
        signature.length != LP_COMPRESSED_BYTES(is_short ? LP_G1 : LP_G2)) {
        return LP_BAD_LENGTH;
    }
    lp_message message;
    start_message(&message, scheme, beacon);
    TRY(is_short ? lp_bls_verify_short(device, key.data, &message, G1_TAG, signature.data)
                 : lp_bls_verify(device, key.data, &message, G2_TAG, signature.data));
    lp_sha256(signature.data, signature.length, randomness);
    return LP_OK;
}

static lp_status check_beacon(lp_device *device, lp_invocation *call, lp_drand_scheme scheme) {
    const lp_beacon beacon = {call->decimal, call->values[2], call->values[3]};
    return lp_drand_verify(device, scheme, call->values[0], &beacon,
                           lp_answer(call, "randomness", LP_DRAND_RANDOMNESS_BYTES, 1));
}

lp_status lp_handle_drand_chained(lp_device *device, lp_invocation *call) {
    return check_beacon(device, call, LP_DRAND_CHAINED);
}

lp_status lp_handle_drand_unchained(lp_device *device, lp_invocation *call) {
    return check_beacon(device, call, LP_DRAND_UNCHAINED);
}

lp_status lp_handle_drand_quicknet(lp_device *device, lp_invocation *call) {
    return check_beacon(device, call, LP_DRAND_UNCHAINED_G1);
}
