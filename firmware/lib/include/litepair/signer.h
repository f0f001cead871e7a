/* Ed25519's and BIP-340's signatures of a message of any length, which comes in pieces. */

#pragma once

#include "litepair/litepair.h"
#include "litepair/sha2.h"

/* Of a secret key, a public key and each half of a signature, in both schemes. */
#define LP_SIGNER_BYTES 32
#define LP_SIGNATURE_BYTES (2 * LP_SIGNER_BYTES)

/*
 * A scheme's own function starts a signer. Then add the whole message, rewind, add it again and
 * finish. The first error sticks. It holds the key, so wipe one that you do not finish.
 */
typedef struct {
    lp_hash hash;    /* That of the nonce, and then that of the challenge. */
    lp_hash witness; /* Of the message alone. Two challenges for one nonce would show the key. */
    const struct lp_signing_scheme *scheme;
    lp_status status;
    bool is_rewound;
    uint8_t first_reading[LP_SHA256_BYTES];
    uint8_t key[LP_SIGNER_BYTES], commitment[LP_SIGNER_BYTES];
    struct {
        uint8_t nonce_hash[2 * LP_SIGNER_BYTES], nonce[LP_SIGNER_BYTES], secret[LP_SIGNER_BYTES];
    } terms;
} lp_signer;

void lp_signer_add(lp_signer *signer, const void *bytes, size_t length);
lp_status lp_signer_rewind(lp_device *device, lp_signer *signer);
/* LP_BAD_PIECE if the two readings of the message differ. This wipes the signer. */
lp_status lp_signer_finish(lp_device *device, lp_signer *signer, uint8_t *signature);

/* A scheme's own function starts a verifier. Then add the message, and finish. */
typedef struct lp_verifier {
    lp_hash hash;
    lp_status (*conclude)(lp_device *, struct lp_verifier *);
    uint8_t key[LP_SIGNER_BYTES], signature[LP_SIGNATURE_BYTES];
} lp_verifier;

void lp_verifier_add(lp_verifier *verifier, const void *bytes, size_t length);
/* Returns as the scheme's own check does. This uses up the verifier. */
lp_status lp_verifier_finish(lp_device *device, lp_verifier *verifier);
