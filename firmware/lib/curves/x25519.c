/* X25519, as in RFC 7748. */

#include <string.h>

#include "core/faults.h"
#include "core/loader.h"
#include "core/scalars.h"
#include "core/status.h"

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

static lp_status multiply(lp_device *device, const void *inputs, uint8_t *product) {
    return lp_run(device, LP_CURVE25519, LP_PROGRAM_X25519, LP_ENTRY_MULTIPLY, inputs, product);
}

lp_status lp_x25519(lp_device *device, const uint8_t *scalar, const uint8_t *u, uint8_t *result) {
    struct {
        uint8_t k[SIZE], u[SIZE];
    } job;
    lp_reverse(job.k, scalar, SIZE);
    job.k[0] = (job.k[0] & 0x7f) | 0x40;
    job.k[SIZE - 1] &= 0xf8;
    lp_reverse(job.u, u, SIZE);
    reduce(job.u);

    struct {
        uint8_t product[SIZE], related_product[SIZE], u[SIZE];
    } claim;
    memcpy(claim.u, job.u, SIZE);
    lp_unload(device, &LP_CURVE25519->programs[LP_PROGRAM_X25519]);
    TRY(multiply(device, &job, claim.product));
    /*
     * The point's order is not known, so the related scalar k/2 - 3 is taken in the integers. With
     * no ordinates the check cannot tell 2R + 6P from 2R - 6P, but no one wrong bit makes up 12P.
     */
    lp_halve_less(job.k, SIZE, 3);
    TRY(multiply(device, &job, claim.related_product));
    TRY(lp_confirm(device, LP_CURVE25519, LP_PROGRAM_G1CONFIRM, (const uint8_t *)&claim));
    if (lp_is_zero(claim.product, SIZE)) {
        return LP_SMALL_ORDER;
    }
    lp_reverse(result, claim.product, SIZE);
    return LP_OK;
}
