/*
 * Both schemes answer a challenge with s = nonce + challenge * secret. That is linear in the
 * nonce's hash and in the secret, so an engine can take one share of them at a time.
 */

#include <string.h>

#include "core/driver.h"
#include "core/faults.h"
#include "core/loader.h"
#include "core/masks.h"
#include "core/scalars.h"
#include "core/status.h"
#include "protocols/signing_scheme.h"

#define SIZE LP_SIGNER_BYTES

/* In the order that the engine takes them. */
typedef struct {
    uint8_t s[SIZE], nonce_hash[2 * SIZE], challenge[2 * SIZE], nonce[SIZE], secret[SIZE];
} share;

/* Both orders are close to a power of 2, so a reduced random word is as good as uniform. */
static void split(const lp_curve *curve, lp_masks *masks, const uint8_t *number, uint8_t *first,
                  uint8_t *second) {
    uint32_t words[SIZE / 4] = {0};
    lp_masks_next(masks, words, SIZE / 4, curve->masks_signatures ? 8 * SIZE : 0);
    lp_reduce_scalar(curve, (const uint8_t *)words, second);
    lp_reduce_scalar(curve, number, first);
    lp_add_scalar(curve, first, second);
    lp_negate_if(true, second, curve->order, SIZE);
}

/* Returns how many shares there are. */
static size_t share_out(lp_device *device, const lp_signer *signer, share *shares) {
    const lp_curve *const curve = signer->scheme->curve;
    const uint8_t *const hash = signer->terms.nonce_hash;
    lp_masks masks;
    uint32_t words[SIZE / 4];
    lp_masks_start(&masks, device, memcpy(words, &hash[SIZE], SIZE), SIZE / 4);
    for (size_t at = 0; at < 2 * SIZE; at += SIZE) {
        split(curve, &masks, &hash[at], &shares[0].nonce_hash[at], &shares[1].nonce_hash[at]);
    }
    split(curve, &masks, signer->terms.secret, shares[0].secret, shares[1].secret);
    return curve->masks_signatures ? 2 : 1;
}

static lp_status add_nonce(lp_device *device, const lp_curve *curve, share *own, uint8_t *sum) {
    TRY(lp_run(device, curve, LP_PROGRAM_RESPONSE, LP_ENTRY_REDUCE, own->nonce_hash, own->nonce));
    TRY(lp_expect(device, &curve->programs[LP_PROGRAM_RESPONSE],
                  lp_is_below(own->nonce, curve->order, SIZE)));
    lp_add_scalar(curve, sum, own->nonce);
    return LP_OK;
}

lp_status lp_reduce_nonce(lp_device *device, lp_signer *signer) {
    const lp_curve *const curve = signer->scheme->curve;
    const lp_program *const program = &curve->programs[LP_PROGRAM_RESPONSE];
    share shares[2];
    const size_t count = share_out(device, signer, shares);
    memset(signer->terms.nonce, 0, SIZE);
    for (share *each = shares; each < &shares[count]; each++) {
        TRY(add_nonce(device, curve, each, signer->terms.nonce));
        /* The known answer also keeps one share from following the other on the engine's wires. */
        TRY(lp_check_guard_answer(device, program, program->guard_answer));
    }
    return LP_OK;
}

lp_status lp_respond(lp_device *device, const lp_signer *signer, const uint8_t *challenge,
                     uint8_t *s) {
    const lp_curve *const curve = signer->scheme->curve;
    const lp_program *const program = &curve->programs[LP_PROGRAM_RESPONSE];
    share shares[2];
    uint8_t nonce[SIZE] = {0};
    const size_t count = share_out(device, signer, shares);
    memset(s, 0, SIZE);
    lp_unload(device, program);
    for (share *each = shares; each < &shares[count]; each++) {
        const uint8_t *const words = (const uint8_t *)each;
        memcpy(each->challenge, challenge, sizeof each->challenge);
        TRY(add_nonce(device, curve, each, nonce));
        TRY(lp_run(device, curve, LP_PROGRAM_RESPONSE, LP_ENTRY_SIGN,
                   &words[offsetof(share, challenge)], each->s));
        TRY(lp_expect(device, program, lp_is_below(each->s, curve->order, SIZE)));
        TRY(lp_confirm(device, curve, LP_PROGRAM_RESPONSE, words));
        lp_add_scalar(curve, s, each->s);
    }
    return lp_expect(device, program, lp_are_equal(nonce, signer->terms.nonce, SIZE));
}
