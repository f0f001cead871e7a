/* Checks of untrusted points, for the library's own use. */

#pragma once

#include "core/status.h"

/* The flags that a check gives: in range, on the curve, in the subgroup. */
#define CHECK_FLAGS 3

/* Runs an entry whose outputs begin with up to CHECK_FLAGS, and names the first that fails. */
lp_status lp_run_check(lp_device *device, const lp_curve *curve, unsigned program, unsigned entry,
                       const uint8_t *inputs);

/* Checks a finite point with the pairing's own program, which then need not be loaded again. */
lp_status lp_check_for_pairing(lp_device *device, const lp_curve *curve, lp_group group,
                               const uint8_t *point);

/*
 * Runs a `combine` entry, which finds u * G + v * P on a curve of 32 bytes. P is given by one
 * coordinate and the other's low bit, and is LP_NOT_IN_SUBGROUP if it has small order.
 */
lp_status lp_combine(lp_device *device, const lp_curve *curve, unsigned program, bool bit,
                     const uint8_t *coordinate, const uint8_t *u_and_v, uint8_t *point);

/* Whether a status is a refusal of a point. */
bool lp_is_bad_point(lp_status status);

/* Whatever is wrong with a point of a signature, proof or ciphertext makes that invalid. */
lp_status lp_as_verdict(lp_status status);

/*
 * Runs a shortcut's `product` entry, which does a whole verification. The verdict is LP_OK or
 * LP_INVALID. It counts only if `is_settled`, which a bad or an infinite point leaves false.
 */
lp_status lp_verify_at_once(lp_device *device, const lp_curve *curve, unsigned program,
                            const uint8_t *inputs, bool *is_settled);
