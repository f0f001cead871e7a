/* SHA-256, SHA-384 and SHA-512 (FIPS 180-4). A hash in progress may be copied. */

#pragma once

#include <stddef.h>
#include <stdint.h>

#define LP_SHA256_BYTES 32
#define LP_SHA384_BYTES 48
#define LP_SHA512_BYTES 64
#define LP_SHA256_BLOCK_BYTES 64
#define LP_SHA512_BLOCK_BYTES 128

typedef union {
    uint32_t narrow[8];
    uint64_t wide[8];
} lp_hash_state;

typedef struct lp_hash {
    void (*compress)(struct lp_hash *, const uint8_t *block);
    size_t block_bytes;
    size_t digest_bytes;
    uint64_t length;
    lp_hash_state state;
    uint8_t block[LP_SHA512_BLOCK_BYTES];
} lp_hash;

void lp_sha256_start(lp_hash *hash);
void lp_sha384_start(lp_hash *hash);
void lp_sha512_start(lp_hash *hash);

void lp_hash_add(lp_hash *hash, const void *bytes, size_t length);

/* Writes `digest_bytes` bytes. The hash must be started again before any further use. */
void lp_hash_finish(lp_hash *hash, uint8_t *digest);

void lp_sha256(const void *bytes, size_t length, uint8_t *digest);
