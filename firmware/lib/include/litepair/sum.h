/*
 * Sums of points and of their multiples, in both groups of bls12_381, and in G1 of bn254 and of a
 * design's own pairing curves. They are for public values, and are not checked for faults.
 */

#pragma once

#include "litepair/litepair.h"

/* The `order_bytes` of both built-in curves. */
#define LP_SUM_SCALAR_BYTES 32

/* How far a point is checked. Infinity passes every check. */
typedef enum { LP_CHECK_NOTHING, LP_CHECK_CURVE, LP_CHECK_SUBGROUP } lp_check;

/* A sum in progress. */
typedef struct {
    const lp_curve *curve;
    lp_group group;
    unsigned program;
    size_t waiting; /* Multiples that follow the projective running sum in `words`. */
    uint8_t words[LP_MAX_SUM_WORDS * LP_MAX_FIELD_BYTES];
} lp_sum;

void lp_sum_start(lp_sum *sum, const lp_curve *curve, lp_group group);

/* A refused point is left out. */
lp_status lp_sum_add(lp_device *device, lp_sum *sum, const uint8_t *point, lp_check check);

/*
 * Adds scalar * point, for any scalar of `order_bytes` and a point that is checked in full.
 * Several multiples share their doublings. The time shows which points are infinity.
 */
lp_status lp_sum_add_multiple(lp_device *device, lp_sum *sum, const uint8_t *scalar,
                              const uint8_t *point);

lp_status lp_sum_finish(lp_device *device, lp_sum *sum, uint8_t *point);
