/* Ethereum's precompiles, on their raw bytes. A pairing check writes the word 1 or 0. */

#pragma once

#include "litepair/sum.h"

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

/* The input of a pairing check or an MSM, in pieces of any size. The first error sticks. */
typedef struct {
    union {
        lp_product product;
        lp_sum sum;
    };
    const struct lp_eth_list_kind *kind;
    lp_status status;
    size_t held; /* The bytes that have come of the next item. */
    bool is_empty;
    uint8_t item[LP_PAIR_WORDS * LP_EIP2537_ELEMENT_BYTES];
} lp_eth_list;

void lp_eth_bn254_pairing_start(lp_eth_list *list);
void lp_eip2537_pairing_start(lp_eth_list *list);
void lp_eip2537_msm_start(lp_eth_list *list, lp_group group);
lp_status lp_eth_list_add(lp_device *device, lp_eth_list *list, const uint8_t *input,
                          size_t length);
/* Writes the precompile's output. This uses up the list. */
lp_status lp_eth_list_finish(lp_device *device, lp_eth_list *list, uint8_t *output);

/*
 * These two write one word. Where the precompile's output is empty, they return LP_INVALID.
 * ecrecover pads or trims its input to 128 bytes, and EIP-7951's p256verify takes just 160.
 */
lp_status lp_eth_ecrecover(lp_device *device, const uint8_t *input, size_t length, uint8_t *output);
lp_status lp_eth_p256verify(lp_device *device, const uint8_t *input, size_t length,
                            uint8_t *output);

/* EIP-4844, on the mainnet's setup. It writes two words, and fails for a wrong proof. */
lp_status lp_eth_point_evaluation(lp_device *device, const uint8_t *input, size_t length,
                                  uint8_t *output);
