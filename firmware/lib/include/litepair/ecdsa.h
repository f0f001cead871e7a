/* ECDSA on the prime curves of prime order. A signature is r then s. */

#pragma once

#include "litepair/litepair.h"

/*
 * Signs with the nonce of RFC 6979. The digest is of 32, 48 or 64 bytes, which says whether
 * SHA-256, SHA-384 or SHA-512 derives the nonce. s is not moved into the lower half of its range.
 */
lp_status lp_ecdsa_sign(lp_device *device, const lp_curve *curve, const uint8_t *secret,
                        lp_bytes digest, uint8_t *signature);

/*
 * Returns LP_OK only for a valid signature, LP_INVALID for any other, and for a bad key a status
 * that names its fault. The digest may be of any length but 0.
 */
lp_status lp_ecdsa_verify(lp_device *device, const lp_curve *curve, const uint8_t *key,
                          lp_bytes digest, const uint8_t *signature);
