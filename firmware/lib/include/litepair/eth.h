/*
 * Ethereum's precompiles for bn254 (EIP-196 and EIP-197), on their raw bytes. Addition and
 * multiplication pad a short input with zeros and ignore what is surplus.
 */

#pragma once

#include "litepair/litepair.h"

#define LP_ETH_WORD_BYTES 32

/* These write two words. */
lp_status lp_eth_bn254_add(lp_device *device, const uint8_t *input, size_t length, uint8_t *output);
lp_status lp_eth_bn254_mul(lp_device *device, const uint8_t *input, size_t length, uint8_t *output);

/* Writes one word: 1 if the product of the pairings is one, else 0. */
lp_status lp_eth_bn254_pairing(lp_device *device, const uint8_t *input, size_t length,
                               uint8_t *output);
