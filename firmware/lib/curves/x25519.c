/* X25519, as in RFC 7748. */

#include <string.h>

#include "core/faults.h"
#include "core/loader.h"
#include "core/scalars.h"
#include "core/status.h"
#include "curves/blinding.h"

#define SIZE LP_X25519_BYTES

/* Drops the top bit, and reduces modulo 2^255 - 19. The point is no secret. */
static void reduce(uint8_t *u) {
    uint8_t modulus[SIZE];
    memset(modulus, 0xff, SIZE);
    modulus[0] = 0x7f, modulus[SIZE - 1] = 0xed;
    u[0] &= 0x7f;
    if (memcmp(u, modulus, SIZE) >= 0) {
        memset(u, 0, SIZE - 1);
        u[SIZE - 1] -= modulus[SIZE - 1];
    }
}

typedef struct {
    uint8_t k[SIZE], u[SIZE];
} job;

static lp_status multiply_both(lp_device *device, const job *jobs, uint8_t *products) {
    for (size_t i = 0; i < 2; i++) {
        TRY(lp_run(device, LP_CURVE25519, LP_PROGRAM_X25519, LP_ENTRY_MULTIPLY,
                   (const uint8_t *)&jobs[i], &products[i * SIZE]));
    }
    return LP_OK;
}

/* The curve and its twist have different orders, so blinding must know which the point is on. */
static lp_status multiply_both_blinded(lp_device *device, const job *jobs, uint8_t *products) {
    uint8_t flag[SIZE];
    TRY(lp_run(device, LP_CURVE25519, LP_PROGRAM_LADDER, LP_ENTRY_TWIST, jobs->u, flag));
    lp_multiples wanted = {
        .program = LP_PROGRAM_LADDER, .point = jobs->u, .is_on_twist = flag[SIZE - 1]};
    for (size_t i = 0; i < 2; i++) {
        lp_read_number(LP_CURVE25519, wanted.scalars[i], jobs[i].k);
    }
    return lp_multiply_blinded(device, LP_CURVE25519, &wanted, products);
}

lp_status lp_x25519(lp_device *device, const uint8_t *scalar, const uint8_t *u, uint8_t *result) {
    TRY(lp_require_entry(device, LP_CURVE25519, LP_PROGRAM_X25519, LP_ENTRY_MULTIPLY));
    job jobs[2];
    lp_reverse(jobs->k, scalar, SIZE);
    jobs->k[0] = (jobs->k[0] & 0x7f) | 0x40;
    jobs->k[SIZE - 1] &= 0xf8;
    lp_reverse(jobs->u, u, SIZE);
    reduce(jobs->u);
    /*
     * The point's order is not known, so the related scalar k/8 - 3 is taken in the integers. With
     * no ordinates the check cannot tell 8R + 24P from 8R - 24P, but no one wrong bit makes up 48P.
     */
    jobs[1] = jobs[0];
    lp_halve_less(jobs[1].k, SIZE, 0);
    lp_halve_less(jobs[1].k, SIZE, 0);
    lp_halve_less(jobs[1].k, SIZE, 3);

    struct {
        uint8_t product[SIZE], related_product[SIZE], u[SIZE];
    } claim;
    memcpy(claim.u, jobs->u, SIZE);
    lp_unload(device, &LP_CURVE25519->programs[LP_PROGRAM_X25519]);
    TRY((LP_CURVE25519->blinding ? multiply_both_blinded : multiply_both)(device, jobs,
                                                                          (uint8_t *)&claim));
    TRY(lp_confirm(device, LP_CURVE25519, LP_PROGRAM_G1CONFIRM, (const uint8_t *)&claim));
    if (lp_is_zero(claim.product, SIZE)) {
        return LP_SMALL_ORDER;
    }
    lp_reverse(result, claim.product, SIZE);
    return LP_OK;
}
