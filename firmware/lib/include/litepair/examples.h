/*
 * Three classic uses of a pairing, on BLS12-381. They show the API, and their formats are
 * LitePair's own. Keys and secrets are those of bls.h, and lp_bls_public_key makes the public ones.
 */

#pragma once

#include "litepair/bls.h"

/* Fresh and secret for each encryption, from the caller's own source of randomness. */
#define LP_SEED_BYTES 32
#define LP_SHARED_BYTES 32

/* Joux's key agreement for three, in one round. As in plain ECDH, nobody is authenticated. */

/* Each party publishes both shares, which are compressed points of G1 and G2. */
lp_status lp_joux_share(lp_device *device, const uint8_t *secret, uint8_t *g1, uint8_t *g2);
/* Takes one peer's share in G1 and the other's in G2, and writes LP_SHARED_BYTES. */
lp_status lp_joux_key(lp_device *device, const uint8_t *secret, const uint8_t *g1,
                      const uint8_t *g2, uint8_t *key);

/* Boneh and Franklin's identity-based encryption, in the form that resists chosen ciphertexts. */

#define LP_IBE_MAX_MESSAGE_BYTES 256
#define LP_IBE_OVERHEAD_BYTES (LP_BLS_KEY_BYTES + LP_SEED_BYTES)

/* An identity's key is as long as a signature. */
lp_status lp_ibe_extract(lp_device *device, const uint8_t *master_secret, lp_bytes identity,
                         uint8_t *identity_key);
lp_status lp_ibe_encrypt(lp_device *device, const uint8_t *master_key, lp_bytes identity,
                         lp_bytes message, const uint8_t *seed, uint8_t *ciphertext);
/* LP_INVALID if the ciphertext was changed, or is for another identity. */
lp_status lp_ibe_decrypt(lp_device *device, const uint8_t *identity_key, lp_bytes ciphertext,
                         uint8_t *message);

/* Public-key encryption with keyword search (Boneh, Di Crescenzo, Ostrovsky and Persiano). */

#define LP_PEKS_CIPHERTEXT_BYTES (LP_BLS_KEY_BYTES + LP_SHARED_BYTES)

/* A trapdoor is as long as a signature. Whoever has it can test guesses of its keyword. */
lp_status lp_peks_trapdoor(lp_device *device, const uint8_t *secret, lp_bytes keyword,
                           uint8_t *trapdoor);
lp_status lp_peks_encrypt(lp_device *device, const uint8_t *key, lp_bytes keyword,
                          const uint8_t *seed, uint8_t *ciphertext);
/* LP_OK if the ciphertext is of the trapdoor's keyword, and else LP_INVALID. */
lp_status lp_peks_test(lp_device *device, const uint8_t *trapdoor, const uint8_t *ciphertext);
