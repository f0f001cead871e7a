/* What Ed25519 and BIP-340 each supply to a signer, and what they get from it. */

#pragma once

#include "core/invocation.h"
#include "litepair/signer.h"

struct lp_signing_scheme {
    const lp_curve *curve;
    bool is_little_endian;
    /* Fills in the nonce and the commitment from the nonce's hash, and starts the challenge's. */
    lp_status (*commit)(lp_device *, lp_signer *);
};

/* The scheme then fills in the secret and the key, starts the nonce's hash, and sets the status. */
void lp_signer_start(lp_signer *signer, const struct lp_signing_scheme *scheme);

/* Uses a started signer on a message that is all in memory. */
lp_status lp_sign_whole(lp_device *device, lp_signer *signer, lp_bytes message, uint8_t *signature);

/* response.c. Fills in the nonce, as its hash modulo the order. `lp_respond` confirms that. */
lp_status lp_reduce_nonce(lp_device *device, lp_signer *signer);
/* Writes s, big-endian, for a challenge of 64 bytes. */
lp_status lp_respond(lp_device *device, const lp_signer *signer, const uint8_t *challenge,
                     uint8_t *s);

/* Ends a hash, and writes it as a big-endian number of 64 bytes. */
void lp_finish_as_number(lp_hash *hash, bool is_little_endian, uint8_t *number);

/* For the schemes' intakes. */
lp_status lp_take_to_sign(lp_device *device, lp_invocation *call, size_t word, lp_bytes bytes);
lp_handler lp_finish_signing;
