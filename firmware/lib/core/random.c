/* The device's DRBG. It is the HMAC_DRBG that RFC 6979 also uses. */

#include "litepair/random.h"

#include <string.h>

#include "core/nonce.h"

/* 1,024 samples. They are the start-up test, and at the assumed rate hold a key and a nonce. */
#define SAMPLE_BYTES 128
#define MAX_REQUEST_BYTES 65536

lp_status lp_add_seed(lp_device *device, lp_bytes seed) {
    struct lp_randomness *const state = &device->randomness;
    if (seed.length > LP_MAX_SEED_BYTES) {
        return LP_BAD_LENGTH;
    }
    uint8_t material[SAMPLE_BYTES + LP_MAX_SEED_BYTES];
    if (!state->is_started) {
        lp_entropy_samples(material, SAMPLE_BYTES);
    }
    lp_entropy_samples(material, SAMPLE_BYTES);
    if (seed.length != 0) {
        memcpy(&material[SAMPLE_BYTES], seed.data, seed.length);
    }
    const lp_bytes all = {material, SAMPLE_BYTES + seed.length};
    lp_nonces drbg;
    if (state->is_started) {
        lp_nonces_resume(&drbg, &state->drbg);
        lp_nonces_update(&drbg, all);
    } else {
        lp_nonces_start(&drbg, LP_SHA256_BYTES, all);
    }
    const bool is_sound = lp_nonces_next(&drbg, (uint8_t *)state->mask_key, sizeof state->mask_key);
    lp_nonces_suspend(&drbg, &state->drbg);
    state->is_started = true;
    state->has_seed |= is_sound && seed.length != 0;
    return !is_sound                           ? LP_FAULT_DETECTED
           : lp_entropy() == LP_ENTROPY_FAILED ? LP_ENTROPY_FAULT
                                               : LP_OK;
}

lp_status lp_random(lp_device *device, uint8_t *bytes, size_t length) {
    struct lp_randomness *const state = &device->randomness;
    if (!state->is_started) {
        (void)lp_add_seed(device, (lp_bytes){0});
    }
    if (lp_entropy() == LP_ENTROPY_FAILED ||
        (lp_entropy() == LP_ENTROPY_NONE && !state->has_seed)) {
        return LP_ENTROPY_FAULT;
    }
    lp_nonces drbg;
    lp_nonces_resume(&drbg, &state->drbg);
    bool is_sound = true;
    for (size_t at = 0; at < length; at += MAX_REQUEST_BYTES) {
        const size_t left = length - at;
        is_sound &=
            lp_nonces_next(&drbg, &bytes[at], left < MAX_REQUEST_BYTES ? left : MAX_REQUEST_BYTES);
    }
    lp_nonces_suspend(&drbg, &state->drbg);
    if (!is_sound) {
        lp_wipe_bytes(bytes, length);
    }
    return is_sound ? LP_OK : LP_FAULT_DETECTED;
}
