/* Ed25519, on the byte strings of RFC 8032. Any 32 bytes are a secret key. */

#pragma once

#include "litepair/signer.h"

lp_status lp_ed25519_public_key(lp_device *device, const uint8_t *secret, uint8_t *key);

lp_status lp_ed25519_sign(lp_device *device, const uint8_t *secret, lp_bytes message,
                          uint8_t *signature);

/*
 * Returns LP_OK only if S is below the order and R is the encoding of S * B - k * A, with no
 * cofactor. Any other signature is LP_INVALID. A key is LP_OUT_OF_RANGE if its y is not reduced,
 * and may also be LP_NOT_ON_CURVE or LP_SMALL_ORDER.
 */
lp_status lp_ed25519_verify(lp_device *device, const uint8_t *key, lp_bytes message,
                            const uint8_t *signature);

/* The same two for a message in pieces. */
lp_status lp_ed25519_signer_start(lp_device *device, lp_signer *signer, const uint8_t *secret);
void lp_ed25519_verifier_start(lp_verifier *verifier, const uint8_t *key, const uint8_t *signature);
