/* The precompiles ecrecover and p256verify. */

#include "core/scalars.h"
#include "curves/checks.h"
#include "litepair/ecdsa.h"
#include "litepair/keccak.h"
#include "protocols/eth_words.h"

#define ADDRESS_BYTES 20
#define FIRST_V 27

lp_status lp_eth_ecrecover(lp_device *device, const uint8_t *input, size_t length,
                           uint8_t *output) {
    struct {
        uint8_t digest[WORD], v[WORD], signature[2 * WORD];
    } given;
    uint8_t key[LP_G1_WORDS * WORD];
    pad_or_trim((uint8_t *)&given, sizeof given, input, length);
    if (!lp_is_zero(given.v, WORD - 1)) {
        return LP_INVALID;
    }
    const uint8_t recovery = given.v[WORD - 1] - FIRST_V;
    TRY(lp_ecdsa_recover(device, (lp_bytes){given.digest, WORD}, given.signature, recovery, key));
    lp_keccak256(key, sizeof key, output);
    memset(output, 0, WORD - ADDRESS_BYTES);
    return LP_OK;
}

/* The input is the digest, r, s, x and y. */
lp_status lp_eth_p256verify(lp_device *device, const uint8_t *input, size_t length,
                            uint8_t *output) {
    if (length != 5 * WORD) {
        return LP_INVALID;
    }
    const lp_bytes digest = {input, WORD};
    TRY(lp_as_verdict(lp_ecdsa_verify(device, LP_P256, &input[3 * WORD], digest, &input[WORD])));
    write_truth(output, true);
    return LP_OK;
}
