/* BIP-340's Schnorr signatures, on secp256k1. A secret is from 1 to the order less 1. */

#pragma once

#include "litepair/signer.h"

lp_status lp_schnorr_public_key(lp_device *device, const uint8_t *secret, uint8_t *key);

/* `aux` is LP_SIGNER_BYTES that should be random. */
lp_status lp_schnorr_sign(lp_device *device, const uint8_t *secret, lp_bytes message,
                          const uint8_t *aux, uint8_t *signature);

/*
 * Returns LP_OK only for a valid signature, LP_INVALID for any other, and for a bad key a status
 * that names its fault.
 */
lp_status lp_schnorr_verify(lp_device *device, const uint8_t *key, lp_bytes message,
                            const uint8_t *signature);

/* The same two for a message in pieces. */
lp_status lp_schnorr_signer_start(lp_device *device, lp_signer *signer, const uint8_t *secret,
                                  const uint8_t *aux);
void lp_schnorr_verifier_start(lp_verifier *verifier, const uint8_t *key, const uint8_t *signature);
