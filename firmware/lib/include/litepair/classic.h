/* AES, SHA-512 and RSA's exponentiation on their engines: the yardsticks for the curves. */

#pragma once

#include "litepair/litepair.h"
#include "litepair/sha2.h"

#define LP_AES_BLOCK_BYTES 16

typedef enum {
    LP_AES_ENCRYPT,
    LP_AES_DECRYPT,
    LP_AES_CBC_ENCRYPT,
    LP_AES_CBC_DECRYPT,
} lp_aes_mode;

/*
 * Takes a key of 16, 24 or 32 bytes and whole blocks, and adds no padding. Only CBC reads `iv`.
 * `output` may be the input itself. After a fault, it holds the blocks that were checked by then.
 */
lp_status lp_aes(lp_device *device, lp_aes_mode mode, lp_bytes key, const uint8_t *iv,
                 lp_bytes input, uint8_t *output);

/* Writes LP_SHA512_BYTES bytes. It is not checked for faults. */
lp_status lp_sha512_on_engine(lp_device *device, lp_bytes message, uint8_t *digest);

/* The same for a message in pieces. After an error, start again. */
typedef struct {
    uint8_t state[LP_SHA512_BYTES];
    uint8_t waiting[LP_SHA512_BLOCK_BYTES];
    uint64_t length;
} lp_engine_hash;

void lp_engine_hash_start(lp_engine_hash *hash);
lp_status lp_engine_hash_add(lp_device *device, lp_engine_hash *hash, lp_bytes piece);
lp_status lp_engine_hash_finish(lp_device *device, lp_engine_hash *hash, uint8_t *digest);

/*
 * Computes base^exponent mod modulus. All four are big-endian, and `length` bytes long. The modulus
 * is odd and above the base, and it and the exponent fit LP_MAX_MODULUS_BYTES. The time depends on
 * the modulus's length, on whether the exponent is below 2^32 or needs a larger size, and on
 * whether the power is 0.
 */
lp_status lp_modexp(lp_device *device, size_t length, const uint8_t *base, const uint8_t *exponent,
                    const uint8_t *modulus, uint8_t *power);

/* Loads the microcode, if the engine does not hold it. */
lp_status lp_load_primitive(lp_device *device, const lp_primitive *primitive);

/* Runs the last entry on stored operands. LP_WRONG_ANSWER if the result is not the known one. */
lp_status lp_check_primitive(lp_device *device, const lp_primitive *primitive);
