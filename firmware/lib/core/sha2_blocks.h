/* For code that lays out SHA-2's blocks itself, and calls a hash's `compress` on them. */

#pragma once

#include <stdbool.h>

#include "litepair/sha2.h"

#define LP_END_OF_MESSAGE 0x80

/*
 * Whether SHA-256 gives a known answer. With a lasting fault, the SoC's unit could give two digests
 * one nonce, or derive a key that is no secret.
 */
bool lp_sha256_is_sound(void);

/* Writes a message's length into the zeros that end its last block. */
void lp_write_length(uint8_t *block_end, uint64_t bytes);

/* Writes the state as it is, as `digest_bytes` bytes. */
void lp_write_digest(const lp_hash *hash, uint8_t *digest);

/* Starts a hash that takes no help from the SHA-256 unit, and so needs no check for its faults. */
void lp_sha256_start_on_cpu(lp_hash *hash);
