/* Only a curve whose order has as many bytes as its field has the programs for this. */

#include "litepair/ecdsa.h"

#include <string.h>

#include "checks.h"
#include "faults.h"
#include "nonce.h"
#include "scalars.h"

/* Drops the low bits by which whole bytes are longer than the order. */
static void keep_leftmost_bits(const lp_curve *curve, uint8_t *number) {
    const unsigned surplus = 8 * curve->order_bytes - curve->order_bits;
    for (size_t i = curve->order_bytes; surplus && i-- > 0;) {
        number[i] = (uint8_t)(((i ? number[i - 1] << 8 : 0) | number[i]) >> surplus);
    }
}

static void digest_to_scalar(const lp_curve *curve, lp_bytes digest, uint8_t *scalar) {
    if (digest.length < curve->order_bytes) {
        lp_widen(curve, digest.data, digest.length, scalar);
        return;
    }
    memcpy(scalar, digest.data, curve->order_bytes);
    keep_leftmost_bits(curve, scalar);
    lp_reduce_scalar(curve, scalar);
}

static bool is_well_formed(const lp_curve *curve, const uint8_t *signature) {
    return lp_is_unit(curve, signature) && lp_is_unit(curve, signature + curve->field_bytes);
}

/* `claim` has room for s, and then holds the reduced digest, r, the nonce and the key. */
static lp_status solve_for_s(lp_device *device, const lp_curve *curve, uint8_t *claim) {
    const lp_program *program = &curve->programs[LP_PROGRAM_SCALAR];
    const size_t size = curve->field_bytes;
    lp_unload(device, program);
    TRY(lp_run(device, curve, LP_PROGRAM_SCALAR, LP_ENTRY_SIGN, claim + size, NULL));
    lp_read_outputs(device, curve, LP_PROGRAM_SCALAR, 1, 1, claim);
    TRY(lp_expect(device, program, lp_is_below(claim, curve->order, size)));
    return lp_confirm(device, curve, LP_PROGRAM_SCALAR, claim);
}

lp_status lp_ecdsa_sign(lp_device *device, const lp_curve *curve, const uint8_t *secret,
                        lp_bytes digest, uint8_t *signature) {
    TRY(lp_require_entry(device, curve, LP_PROGRAM_SCALAR, LP_ENTRY_SIGN));
    if (!lp_is_unit(curve, secret)) {
        return LP_BAD_SECRET;
    }
    const size_t size = curve->field_bytes;
    uint8_t claim[5 * LP_MAX_FIELD_BYTES], point[LP_G1_WORDS * LP_MAX_FIELD_BYTES];
    uint8_t *const s = claim, *const hashed = s + size, *const r = hashed + size,
                   *const nonce = r + size;
    digest_to_scalar(curve, digest, hashed);
    memcpy(nonce + size, secret, size);
    lp_nonces nonces;
    if (!lp_nonces_start(&nonces, digest.length, secret, hashed, size)) {
        return LP_BAD_LENGTH;
    }
    /* On the built-in curves, either loop repeats for at most one input in 2^32. */
    do {
        do {
            lp_nonces_next(&nonces, nonce, size);
            keep_leftmost_bits(curve, nonce);
        } while (!lp_is_unit(curve, nonce));
        TRY(lp_ecmul(device, curve, nonce, NULL, point));
        memcpy(r, point, size);
        lp_reduce_scalar(curve, r);
        TRY(solve_for_s(device, curve, claim));
    } while (lp_is_zero(r, size) || lp_is_zero(s, size));
    memcpy(signature, r, size);
    memcpy(signature + size, s, size);
    return LP_OK;
}

lp_status lp_ecdsa_verify(lp_device *device, const lp_curve *curve, const uint8_t *key,
                          lp_bytes digest, const uint8_t *signature) {
    if (digest.length == 0) {
        return LP_BAD_LENGTH;
    }
    TRY(lp_run_check(device, curve, LP_PROGRAM_ECDSA, LP_ENTRY_CHECK, key));
    if (!is_well_formed(curve, signature)) {
        return LP_INVALID;
    }
    /* The digest, r and s become the two weights, r and the key. */
    const size_t size = curve->field_bytes;
    uint8_t words[(3 + LP_G1_WORDS) * LP_MAX_FIELD_BYTES];
    digest_to_scalar(curve, digest, words);
    memcpy(words + size, signature, 2 * size);
    TRY(lp_run(device, curve, LP_PROGRAM_SCALAR, LP_ENTRY_WEIGHTS, words, words));
    memcpy(words + 2 * size, signature, size);
    memcpy(words + 3 * size, key, LP_G1_WORDS * size);
    TRY(lp_run(device, curve, LP_PROGRAM_ECDSA, LP_ENTRY_VERIFY, words, words));
    const uint8_t *const x = words, *const plain = x + size, *const wrapped = plain + size;
    const bool matches = lp_are_equal(x, plain, size) || lp_are_equal(x, wrapped, size);
    return matches && !lp_is_zero(x, size) ? LP_OK : LP_INVALID;
}
