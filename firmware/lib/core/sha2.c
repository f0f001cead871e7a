#include "litepair/sha2.h"

#include <string.h>

#include "core/sha2_blocks.h"
#include "core/soc.h"
#include "core/words.h"
#include "litepair_sha2.h"
#ifdef LP_SHA256_UNIT_STATE
#include "core/sha256_unit.h"
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))

static uint64_t read64(const uint8_t *bytes) {
    return (uint64_t)lp_read_word(bytes) << 32 | lp_read_word(bytes + 4);
}

#define ROTATED(x, n) ((x) >> (n) | (x) << (8 * sizeof(x) - (n)))
#define SCHEDULE_MIX(x, a, b, c) (ROTATED(x, a) ^ ROTATED(x, b) ^ (x) >> (c))
#define ROUND_MIX(x, a, b, c) (ROTATED(x, a) ^ ROTATED(x, b) ^ ROTATED(x, c))
#define CHOICE(e, f, g) ((g) ^ ((e) & ((f) ^ (g))))
#define MAJORITY(a, b, c) ((b) ^ (((a) ^ (b)) & ((b) ^ (c))))

#define ROUND256(t, a, b, c, d, e, f, g, h)                                                        \
    (h += ROUND_MIX(e, 6, 11, 25) + CHOICE(e, f, g) + constants[t] + w[t], d += h,                 \
     h += ROUND_MIX(a, 2, 13, 22) + MAJORITY(a, b, c))

/* Unrolled, the variables need no moves. */
static void compress256(lp_hash *hash, const uint8_t *block) {
    static const uint32_t constants[] = {LP_SHA256_ROUNDS};
    uint32_t w[COUNT(constants)], *const state = hash->state.narrow;
    for (size_t t = 0; t < 16; t++) {
        w[t] = lp_read_word(&block[4 * t]);
    }
    for (size_t t = 16; t < COUNT(w); t++) {
        w[t] = w[t - 16] + SCHEDULE_MIX(w[t - 15], 7, 18, 3) + w[t - 7] +
               SCHEDULE_MIX(w[t - 2], 17, 19, 10);
    }
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    for (size_t t = 0; t < COUNT(w); t += 8) {
        ROUND256(t, a, b, c, d, e, f, g, h);
        ROUND256(t + 1, h, a, b, c, d, e, f, g);
        ROUND256(t + 2, g, h, a, b, c, d, e, f);
        ROUND256(t + 3, f, g, h, a, b, c, d, e);
        ROUND256(t + 4, e, f, g, h, a, b, c, d);
        ROUND256(t + 5, d, e, f, g, h, a, b, c);
        ROUND256(t + 6, c, d, e, f, g, h, a, b);
        ROUND256(t + 7, b, c, d, e, f, g, h, a);
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

static void compress512(lp_hash *hash, const uint8_t *block) {
    static const uint64_t constants[] = {LP_SHA512_ROUNDS};
    uint64_t w[COUNT(constants)], *const state = hash->state.wide;
    for (size_t t = 0; t < 16; t++) {
        w[t] = read64(&block[8 * t]);
    }
    for (size_t t = 16; t < COUNT(w); t++) {
        w[t] = w[t - 16] + SCHEDULE_MIX(w[t - 15], 1, 8, 7) + w[t - 7] +
               SCHEDULE_MIX(w[t - 2], 19, 61, 6);
    }
    uint64_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint64_t e = state[4], f = state[5], g = state[6], h = state[7];
    for (size_t t = 0; t < COUNT(w); t++) {
        const uint64_t sum = h + ROUND_MIX(e, 14, 18, 41) + CHOICE(e, f, g) + constants[t] + w[t];
        const uint64_t next = sum + ROUND_MIX(a, 28, 34, 39) + MAJORITY(a, b, c);
        h = g, g = f, f = e, e = d + sum, d = c, c = b, b = a, a = next;
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

/* A state is half as long as a block. */
static void start(lp_hash *hash, void (*compress)(lp_hash *, const uint8_t *), size_t block_bytes,
                  size_t digest_bytes, const void *state) {
    hash->compress = compress;
    hash->block_bytes = block_bytes;
    hash->digest_bytes = digest_bytes;
    hash->length = 0;
    memcpy(&hash->state, state, block_bytes / 2);
}

void lp_sha256_start_on_cpu(lp_hash *hash) {
    static const uint32_t state[] = {LP_SHA256_STATE};
    start(hash, compress256, LP_SHA256_BLOCK_BYTES, LP_SHA256_BYTES, state);
}

void lp_sha256_start(lp_hash *hash) {
    lp_sha256_start_on_cpu(hash);
#ifdef LP_SHA256_UNIT_STATE
    if (is_own_gateware()) {
        hash->compress = compress256_on_unit;
    }
#endif
}

void lp_sha384_start(lp_hash *hash) {
    static const uint64_t state[] = {LP_SHA384_STATE};
    start(hash, compress512, LP_SHA512_BLOCK_BYTES, LP_SHA384_BYTES, state);
}

void lp_sha512_start(lp_hash *hash) {
    static const uint64_t state[] = {LP_SHA512_STATE};
    start(hash, compress512, LP_SHA512_BLOCK_BYTES, LP_SHA512_BYTES, state);
}

static size_t bytes_waiting(const lp_hash *hash) { return hash->length & (hash->block_bytes - 1); }

void lp_hash_add(lp_hash *hash, const void *bytes, size_t length) {
    for (const uint8_t *next = bytes; length != 0;) {
        const size_t waiting = bytes_waiting(hash), room = hash->block_bytes - waiting;
        const size_t taken = length < room ? length : room;
        if (taken == hash->block_bytes) {
            hash->compress(hash, next);
        } else {
            memcpy(&hash->block[waiting], next, taken);
            if (taken == room) {
                hash->compress(hash, hash->block);
            }
        }
        hash->length += taken, next += taken, length -= taken;
    }
}

void lp_write_length(uint8_t *block_end, uint64_t bytes) {
    for (uint64_t bits = 8 * bytes; bits != 0; bits >>= 8) {
        *--block_end = (uint8_t)bits;
    }
}

void lp_write_digest(const lp_hash *hash, uint8_t *digest) {
    const uint8_t *const end = digest + hash->digest_bytes;
    if (hash->block_bytes == LP_SHA256_BLOCK_BYTES) {
        for (const uint32_t *word = hash->state.narrow; digest < end; digest += 4) {
            lp_write_word(digest, *word++);
        }
    }
    for (const uint64_t *word = hash->state.wide; digest < end; digest += 8, word++) {
        lp_write_word(digest, *word >> 32);
        lp_write_word(digest + 4, (uint32_t)*word);
    }
}

void lp_hash_finish(lp_hash *hash, uint8_t *digest) {
    const size_t size = hash->block_bytes, count_bytes = size / 8;
    size_t used = bytes_waiting(hash);
    hash->block[used++] = LP_END_OF_MESSAGE;
    memset(&hash->block[used], 0, size - used);
    if (used > size - count_bytes) {
        hash->compress(hash, hash->block);
        memset(hash->block, 0, used);
    }
    lp_write_length(&hash->block[size], hash->length);
    hash->compress(hash, hash->block);
    lp_write_digest(hash, digest);
}

bool lp_sha256_is_sound(void) {
    static const _Alignas(4) uint8_t block[] = {LP_SHA256_TEST_BLOCK};
    static const uint32_t expected[] = {LP_SHA256_TEST_STATE};
    lp_hash hash;
    lp_sha256_start(&hash);
    hash.compress(&hash, block);
    return memcmp(hash.state.narrow, expected, sizeof expected) == 0;
}

void lp_sha256(const void *bytes, size_t length, uint8_t *digest) {
    lp_hash hash;
    lp_sha256_start(&hash);
    lp_hash_add(&hash, bytes, length);
    lp_hash_finish(&hash, digest);
}
