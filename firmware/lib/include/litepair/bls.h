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
 * Whether a tag is of that scheme: its BLS12381G2_XMD:SHA-256_SSWU_RO_ is followed by POP_ or POP:.
 * Under any other, a signer could choose a key that cancels another's, so an aggregate in which a
 * message is signed twice is LP_INVALID.
 */
bool lp_bls_tag_allows_repeats(lp_bytes tag);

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
 * A list below that has no item is LP_EMPTY_LIST. The first error sticks: all later calls return
 * it.
 */

/* A sum of keys (LP_G1), none of which may be infinity, or of signatures (LP_G2). */
typedef struct {
    lp_sum sum;
    lp_status status;
    bool has_several;
} lp_bls_aggregate;

void lp_bls_aggregate_start(lp_bls_aggregate *aggregate, lp_group group);
lp_status lp_bls_aggregate_add(lp_device *device, lp_bls_aggregate *aggregate,
                               const uint8_t *compressed);
lp_status lp_bls_aggregate_finish(lp_device *device, lp_bls_aggregate *aggregate,
                                  uint8_t *compressed);

/*
 * Checks that all the keys signed one message. Several keys need a tag that allows repeats, and
 * each must have passed lp_bls_pop_verify.
 */
lp_status lp_bls_fast_aggregate_verify(lp_device *device, lp_bls_aggregate *keys,
                                       const lp_message *message, lp_bytes tag,
                                       const uint8_t *signature);

/* Part of a message's hash, by which a repeat is known. */
typedef struct {
    uint8_t bytes[16];
} lp_bls_fingerprint;

#define LP_BLS_OWN_FINGERPRINTS 32

/*
 * Keys, each with its own message. A message takes a fingerprint unless its tag allows repeats,
 * and one for which there is no room is LP_LIST_TOO_LONG.
 */
typedef struct {
    lp_product product;
    lp_status status;
    size_t count, capacity;   /* Of fingerprints. */
    lp_bls_fingerprint *room; /* NULL stands for `own_room`. */
    lp_bls_fingerprint own_room[LP_BLS_OWN_FINGERPRINTS];
    lp_bls_fingerprint last; /* Of messages that come in order. */
} lp_bls_signers;

void lp_bls_signers_start(lp_bls_signers *signers);
/* The same for a longer list. The room must outlive it. */
void lp_bls_signers_start_in(lp_bls_signers *signers, lp_bls_fingerprint *room, size_t capacity);

lp_status lp_bls_signers_add(lp_device *device, lp_bls_signers *signers, const uint8_t *key,
                             const lp_message *message, lp_bytes tag);
/*
 * The same for a list of any length. Unless the tag allows repeats, the messages must come in
 * rising order of the SHA-256 of 64 zero bytes followed by the message. Any other is LP_BAD_PIECE.
 */
lp_status lp_bls_signers_add_in_order(lp_device *device, lp_bls_signers *signers,
                                      const uint8_t *key, const lp_message *message, lp_bytes tag);
/* The same, with no fingerprint, for a message known to differ from all the others. */
lp_status lp_bls_signers_add_distinct(lp_device *device, lp_bls_signers *signers,
                                      const uint8_t *key, const lp_message *message, lp_bytes tag);

/* This uses up the signers. */
lp_status lp_bls_aggregate_verify(lp_device *device, lp_bls_signers *signers,
                                  const uint8_t *signature);
