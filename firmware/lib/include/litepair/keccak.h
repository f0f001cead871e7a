/* Keccak-256, Ethereum's hash. It pads otherwise than SHA3-256. */

#pragma once

#include <stddef.h>
#include <stdint.h>

#define LP_KECCAK_BYTES 32
#define LP_KECCAK_BLOCK_BYTES 136

/* A hash in progress. Zero it to start. */
typedef struct {
    uint64_t lanes[25];
    size_t used;
} lp_keccak;

void lp_keccak_add(lp_keccak *hash, const void *bytes, size_t length);
void lp_keccak_finish(lp_keccak *hash, uint8_t *digest);

void lp_keccak256(const void *bytes, size_t length, uint8_t *digest);
