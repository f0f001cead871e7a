/* Ethereum's precompiles, on their raw bytes. A pairing check writes the word 1 or 0. */

#pragma once

#include "litepair/litepair.h"

#define LP_ETH_WORD_BYTES 32

/*
 * EIP-196 and EIP-197, on bn254. Addition and multiplication write two words. They pad a short
 * input with zeros, and ignore what is surplus.
 */

lp_status lp_eth_bn254_add(lp_device *device, const uint8_t *input, size_t length, uint8_t *output);
lp_status lp_eth_bn254_mul(lp_device *device, const uint8_t *input, size_t length, uint8_t *output);
lp_status lp_eth_bn254_pairing(lp_device *device, const uint8_t *input, size_t length,
                               uint8_t *output);

/* EIP-2537, on bls12_381. All but the pairing write a point. No input may be empty. */

#define LP_EIP2537_ELEMENT_BYTES 64
#define LP_EIP2537_POINT_BYTES(group) (LP_WORDS(group) * LP_EIP2537_ELEMENT_BYTES)

/* As the EIP says, this alone does not check the subgroup. */
lp_status lp_eip2537_add(lp_device *device, lp_group group, const uint8_t *input, size_t length,
                         uint8_t *output);
/* An MSM of exactly one term. */
lp_status lp_eip2537_mul(lp_device *device, lp_group group, const uint8_t *input, size_t length,
                         uint8_t *output);
lp_status lp_eip2537_msm(lp_device *device, lp_group group, const uint8_t *input, size_t length,
                         uint8_t *output);
lp_status lp_eip2537_map(lp_device *device, lp_group group, const uint8_t *input, size_t length,
                         uint8_t *output);
lp_status lp_eip2537_pairing(lp_device *device, const uint8_t *input, size_t length,
                             uint8_t *output);
