/* As in section 3.2 of FIPS 202. Lane (x, y) is number x + 5y, and has its lowest byte first. */

#include "litepair/keccak.h"

#include <string.h>

#define ROUNDS 24

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the lanes are read as bytes");

static inline uint64_t rotated(uint64_t lane, unsigned bits) {
    return lane << bits % 64 | lane >> -bits % 64;
}

static void theta(uint64_t *a) {
    uint64_t parity[7]; /* With the last column before the first, and the first after the last. */
    for (size_t x = 0; x < 5; x++) {
        parity[1 + x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
    }
    parity[0] = parity[5], parity[6] = parity[1];
    for (size_t x = 0; x < 5; x++) {
        const uint64_t change = parity[x] ^ rotated(parity[x + 2], 1);
        a[x] ^= change, a[x + 5] ^= change, a[x + 10] ^= change;
        a[x + 15] ^= change, a[x + 20] ^= change;
    }
}

static void rho_and_pi(uint64_t *a) {
    uint64_t moving = a[1];
    unsigned x = 1, y = 0;
#pragma GCC unroll 24 /* Each place and rotation is then a constant. */
    for (unsigned step = 1; step < 25; step++) {
        const unsigned next_y = (2 * x + 3 * y) % 5;
        x = y, y = next_y;
        const uint64_t displaced = a[x + 5 * y];
        a[x + 5 * y] = rotated(moving, step * (step + 1) / 2);
        moving = displaced;
    }
}

static void chi(uint64_t *a) {
    for (uint64_t *row = a; row < a + 25; row += 5) {
        const uint64_t first = row[0], second = row[1];
        row[0] ^= ~second & row[2], row[1] ^= ~row[2] & row[3], row[2] ^= ~row[3] & row[4];
        row[3] ^= ~row[4] & first, row[4] ^= ~first & second;
    }
}

static void permute(uint64_t *a) {
    uint8_t shift_register = 1;
    for (unsigned round = 0; round < ROUNDS; round++) {
        theta(a);
        rho_and_pi(a);
        chi(a);
        for (unsigned place = 0; place < 64; place = 2 * place + 1) {
            ((uint8_t *)a)[place / 8] ^= (shift_register & 1) << place % 8;
            shift_register = (uint8_t)(shift_register << 1 ^ (shift_register >> 7) * 0x71);
        }
    }
}

void lp_keccak_add(lp_keccak *hash, const void *bytes, size_t length) {
    for (const uint8_t *next = bytes; length != 0; length--) {
        ((uint8_t *)hash->lanes)[hash->used++] ^= *next++;
        if (hash->used == LP_KECCAK_BLOCK_BYTES) {
            permute(hash->lanes);
            hash->used = 0;
        }
    }
}

void lp_keccak_finish(lp_keccak *hash, uint8_t *digest) {
    ((uint8_t *)hash->lanes)[hash->used] ^= 0x01;
    ((uint8_t *)hash->lanes)[LP_KECCAK_BLOCK_BYTES - 1] ^= 0x80;
    permute(hash->lanes);
    memcpy(digest, hash->lanes, LP_KECCAK_BYTES);
}

void lp_keccak256(const void *bytes, size_t length, uint8_t *digest) {
    lp_keccak hash = {0};
    lp_keccak_add(&hash, bytes, length);
    lp_keccak_finish(&hash, digest);
}
