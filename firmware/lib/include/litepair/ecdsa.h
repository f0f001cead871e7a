/* ECDSA on the prime curves of prime order. A signature is r then s. */

#pragma once

#include "litepair/litepair.h"

/*
 * Signs with the nonce of RFC 6979. The digest is of 32, 48 or 64 bytes, which says whether
 * SHA-256, SHA-384 or SHA-512 derives the nonce. On secp256k1 alone, s is in the lower half of its
 * range, as Bitcoin and Ethereum require.
 */
lp_status lp_ecdsa_sign(lp_device *device, const lp_curve *curve, const uint8_t *secret,
                        lp_bytes digest, uint8_t *signature);

/*
 * The same on secp256k1, with the number that recovers the key: the low bit of the nonce's
 * point's y, plus 2 for the one signature in 2^127 whose r is not its x.
 */
lp_status lp_ecdsa_sign_recoverable(lp_device *device, const uint8_t *secret, lp_bytes digest,
                                    uint8_t *signature, uint8_t *recovery);

/* Finds the key of a signature on secp256k1, whose `recovery` is 0 or 1. LP_INVALID if none is. */
lp_status lp_ecdsa_recover(lp_device *device, lp_bytes digest, const uint8_t *signature,
                           uint8_t recovery, uint8_t *key);

/*
 * Returns LP_OK only for a valid signature, LP_INVALID for any other, and for a bad key a status
 * that names its fault. The digest may be of any length but 0.
 */
lp_status lp_ecdsa_verify(lp_device *device, const lp_curve *curve, const uint8_t *key,
                          lp_bytes digest, const uint8_t *signature);
