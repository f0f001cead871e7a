/*
 * BLS signatures on BLS12-381, with keys in G1 and signatures in G2, both compressed.
 *
 * A check returns LP_OK only for a valid signature. Whatever is wrong with a signature gives
 * LP_INVALID; a bad key gives a status that names its fault.
 */

#pragma once

#include "litepair/bls12_381.h"
#include "litepair/sum.h"

#define LP_BLS_SECRET_BYTES 32
#define LP_BLS_KEY_BYTES LP_COMPRESSED_BYTES(LP_G1)
#define LP_BLS_SIGNATURE_BYTES LP_COMPRESSED_BYTES(LP_G2)

/* The tag of the scheme with proofs of possession, which Ethereum uses. */
#define LP_BLS_TAG LP_TEXT("BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_")

/*
 * Multiplies a trusted point, or the generator if that is NULL. A secret is from 1 to the order
 * less 1, here and below.
 */
lp_status lp_bls_multiply(lp_device *device, lp_group group, const uint8_t *secret,
                          const uint8_t *point, uint8_t *product);

lp_status lp_bls_public_key(lp_device *device, const uint8_t *secret, uint8_t *key);

lp_status lp_bls_sign(lp_device *device, const uint8_t *secret, const lp_message *message,
                      lp_bytes tag, uint8_t *signature);

lp_status lp_bls_verify(lp_device *device, const uint8_t *key, const lp_message *message,
                        lp_bytes tag, const uint8_t *signature);

/* The same with the groups exchanged: a key in G2, and a short signature in G1. */
lp_status lp_bls_verify_short(lp_device *device, const uint8_t *key, const lp_message *message,
                              lp_bytes tag, const uint8_t *signature);

/* A proof of possession is as long as a signature. */
lp_status lp_bls_pop_prove(lp_device *device, const uint8_t *secret, uint8_t *proof);
lp_status lp_bls_pop_verify(lp_device *device, const uint8_t *key, const uint8_t *proof);

/*
 * The lists below may be of any length but 0, which is LP_EMPTY_LIST. The first error sticks: all
 * later calls return it.
 */

/* A sum of keys (LP_G1), none of which may be infinity, or of signatures (LP_G2). */
typedef struct {
    lp_sum sum;
    lp_status status;
} lp_bls_aggregate;

void lp_bls_aggregate_start(lp_bls_aggregate *aggregate, lp_group group);
lp_status lp_bls_aggregate_add(lp_device *device, lp_bls_aggregate *aggregate,
                               const uint8_t *compressed);
lp_status lp_bls_aggregate_finish(lp_device *device, lp_bls_aggregate *aggregate,
                                  uint8_t *compressed);

/* Checks that all the keys signed one message. It is sound only if each has proved possession. */
lp_status lp_bls_fast_aggregate_verify(lp_device *device, lp_bls_aggregate *keys,
                                       const lp_message *message, lp_bytes tag,
                                       const uint8_t *signature);

/* Keys, each with its own message. Without proofs of possession, the messages must all differ. */
typedef struct {
    lp_product product;
    lp_status status;
} lp_bls_signers;

void lp_bls_signers_start(lp_bls_signers *signers);
lp_status lp_bls_signers_add(lp_device *device, lp_bls_signers *signers, const uint8_t *key,
                             const lp_message *message, lp_bytes tag);
/* This uses up the signers. */
lp_status lp_bls_aggregate_verify(lp_device *device, lp_bls_signers *signers,
                                  const uint8_t *signature);
