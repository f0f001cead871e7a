/* Only a curve whose order has as many bytes as its field has the programs for this. */

#include "litepair/ecdsa.h"

#include <string.h>

#include "core/faults.h"
#include "core/invocation.h"
#include "core/loader.h"
#include "core/masks.h"
#include "core/modular.h"
#include "core/nonce.h"
#include "core/scalars.h"
#include "core/status.h"
#include "curves/checks.h"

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
    lp_reduce_scalar(curve, scalar, scalar);
}

static bool is_well_formed(const lp_curve *curve, const uint8_t *signature) {
    return lp_is_unit(curve, signature) && lp_is_unit(curve, signature + curve->field_bytes);
}

typedef uint8_t number[LP_MAX_FIELD_BYTES];

/* Lays an entry's inputs end to end, as lp_run takes them. A NULL ends their list. */
static void pack(const lp_curve *curve, const uint8_t *const *numbers, uint8_t *words) {
    for (; *numbers; numbers++, words += curve->field_bytes) {
        memcpy(words, *numbers, curve->field_bytes);
    }
}
#define PACK(curve, words, ...) pack(curve, (const uint8_t *[]){__VA_ARGS__, NULL}, words)

/* The terms of s * nonce = digest + r * secret. */
typedef struct {
    number s, digest, r, nonce;
    const uint8_t *secret;
} equation;

enum { S, DIGEST, R, NONCE, SECRET, TERMS };

/* The equation still holds if the digest, the nonce and the secret all have one more factor. */
static void mask_terms(lp_device *device, const lp_curve *curve, uint8_t *words) {
    const size_t size = curve->field_bytes;
    const size_t bits = curve->order_bits / 2, length = (bits + 31) / 32;
    const lp_modulus order = lp_order_of(curve);
    uint32_t mask[LP_MAX_WORDS], term[LP_MAX_WORDS];
    lp_masks masks;
    lp_read_number(curve, term, &words[NONCE * size]);
    lp_masks_start(&masks, device, term, order.count);
    lp_masks_next(&masks, mask, length, bits);
    mask[0] |= 1;
    for (size_t i = DIGEST; i < TERMS; i++) {
        if (i != R) {
            lp_read_number(curve, term, &words[i * size]);
            lp_multiply_modulo(term, mask, length, &order);
            lp_from_words(&words[i * size], size, term);
        }
    }
}

static lp_status solve_for_s(lp_device *device, const lp_curve *curve, equation *terms) {
    const lp_program *program = &curve->programs[LP_PROGRAM_SCALAR];
    const size_t size = curve->field_bytes;
    uint8_t words[TERMS * sizeof(number)], *const given = &words[DIGEST * size];
    lp_unload(device, program);
    PACK(curve, given, terms->digest, terms->r, terms->nonce, terms->secret);
    if (curve->masks_signatures) {
        mask_terms(device, curve, words);
    }
    TRY(lp_run(device, curve, LP_PROGRAM_SCALAR, LP_ENTRY_SIGN, given, NULL));
    lp_read_outputs(device, curve, LP_PROGRAM_SCALAR, 1, 1, terms->s);
    TRY(lp_expect(device, program, lp_is_below(terms->s, curve->order, size)));
    memcpy(&words[S * size], terms->s, size);
    return lp_confirm(device, curve, LP_PROGRAM_SCALAR, words);
}

/* Moves s into the lower half of its range, which negates the nonce. Returns the recovery number.
 */
static uint8_t lower_s(const lp_curve *curve, const uint8_t *point, uint8_t *s) {
    const size_t size = curve->field_bytes;
    number other;
    memcpy(other, s, size);
    lp_negate_if(true, other, curve->order, size);
    const bool is_high = lp_is_below(other, s, size);
    lp_negate_if(is_high, s, curve->order, size);
    return ((point[2 * size - 1] & 1) ^ is_high) | !lp_is_below(point, curve->order, size) << 1;
}

static lp_status sign(lp_device *device, const lp_curve *curve, const uint8_t *secret,
                      lp_bytes digest, uint8_t *signature, uint8_t *recovery) {
    TRY(lp_require_entry(device, curve, LP_PROGRAM_SCALAR, LP_ENTRY_SIGN));
    if (!lp_is_unit(curve, secret)) {
        return LP_BAD_SECRET;
    }
    const size_t size = curve->field_bytes;
    uint8_t point[LP_G1_WORDS * sizeof(number)];
    equation terms;
    terms.secret = secret;
    digest_to_scalar(curve, digest, terms.digest);
    lp_nonces nonces;
    uint8_t seed[2 * sizeof(number)];
    PACK(curve, seed, secret, terms.digest);
    if (!lp_nonces_start(&nonces, digest.length, (lp_bytes){seed, 2 * size})) {
        return LP_BAD_LENGTH;
    }
    /* On the built-in curves, either loop repeats for at most one input in 2^32. */
    do {
        do {
            if (!lp_nonces_next(&nonces, terms.nonce, size)) {
                return LP_FAULT_DETECTED;
            }
            keep_leftmost_bits(curve, terms.nonce);
        } while (!lp_is_unit(curve, terms.nonce));
        TRY(lp_ecmul(device, curve, terms.nonce, NULL, point));
        lp_reduce_scalar(curve, point, terms.r);
        TRY(solve_for_s(device, curve, &terms));
    } while (lp_is_zero(terms.r, size) || lp_is_zero(terms.s, size));
    if (curve == LP_SECP256K1) {
        *recovery = lower_s(curve, point, terms.s);
    }
    PACK(curve, signature, terms.r, terms.s);
    return LP_OK;
}

lp_status lp_ecdsa_sign(lp_device *device, const lp_curve *curve, const uint8_t *secret,
                        lp_bytes digest, uint8_t *signature) {
    return sign(device, curve, secret, digest, signature, &(uint8_t){0});
}

lp_status lp_ecdsa_sign_recoverable(lp_device *device, const uint8_t *secret, lp_bytes digest,
                                    uint8_t *signature, uint8_t *recovery) {
    return sign(device, LP_SECP256K1, secret, digest, signature, recovery);
}

/* The key is (s * R - digest * G) / r. */
lp_status lp_ecdsa_recover(lp_device *device, lp_bytes digest, const uint8_t *signature,
                           uint8_t recovery, uint8_t *key) {
    const lp_curve *const curve = LP_SECP256K1;
    const size_t size = curve->field_bytes;
    if (digest.length == 0) {
        return LP_BAD_LENGTH;
    }
    if (recovery > 1 || !is_well_formed(curve, signature)) {
        return LP_INVALID;
    }
    number hashed;
    uint8_t words[3 * sizeof(number)];
    digest_to_scalar(curve, digest, hashed);
    lp_negate_if(true, hashed, curve->order, size);
    PACK(curve, words, hashed, signature + size, signature);
    TRY(lp_run(device, curve, LP_PROGRAM_SCALAR, LP_ENTRY_WEIGHTS, words, words));
    TRY(lp_as_verdict(
        lp_combine(device, curve, LP_PROGRAM_ECDSA, recovery, signature, words, words)));
    if (lp_is_infinity(curve, words, LP_G1_WORDS)) {
        return LP_INVALID;
    }
    memcpy(key, words, LP_G1_WORDS * size);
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
    const size_t size = curve->field_bytes;
    const uint8_t *const r = signature, *const s = signature + size;
    number hashed;
    uint8_t words[5 * sizeof(number)], weights[2 * sizeof(number)];
    digest_to_scalar(curve, digest, hashed);
    PACK(curve, words, hashed, r, s);
    TRY(lp_run(device, curve, LP_PROGRAM_SCALAR, LP_ENTRY_WEIGHTS, words, weights));
    PACK(curve, words, weights, weights + size, r, key, key + size);
    TRY(lp_run(device, curve, LP_PROGRAM_ECDSA, LP_ENTRY_VERIFY, words, words));
    const uint8_t *const x = words, *const plain = x + size, *const wrapped = plain + size;
    const bool matches = lp_are_equal(x, plain, size) || lp_are_equal(x, wrapped, size);
    return matches && !lp_is_zero(x, size) ? LP_OK : LP_INVALID;
}

lp_status lp_handle_ecdsa_sign(lp_device *device, lp_invocation *call) {
    uint8_t *signature = lp_answer(call, "r", call->curve->field_bytes, 1);
    lp_answer(call, "s", call->curve->field_bytes, 1);
    uint8_t recovery = 0;
    const lp_status status =
        sign(device, call->curve, call->values[1].data, call->values[2], signature, &recovery);
    if (call->curve == LP_SECP256K1) {
        lp_answer_count(call, "recovery", recovery);
    }
    return status == LP_BAD_LENGTH ? lp_refuse(call, status, "DIGEST must be 32, 48 or 64 bytes")
                                   : status;
}

lp_status lp_handle_ecdsa_verify(lp_device *device, lp_invocation *call) {
    const lp_bytes *values = call->values;
    const lp_status status =
        lp_ecdsa_verify(device, call->curve, values[1].data, values[3], values[4].data);
    return status == LP_BAD_LENGTH ? lp_refuse(call, status, "DIGEST must not be empty") : status;
}
