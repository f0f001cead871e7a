#include "core/nonce.h"

#include <string.h>

#include "core/scalars.h"
#include "core/sha2_blocks.h"

#define INNER_PAD 0x36363636u
#define OUTER_PAD 0x5c5c5c5cu

/* Finds the state after the key's block, which it first changes by `pad` in every word. */
static void absorb_key(lp_nonces *nonces, uint32_t *key, uint32_t pad, lp_hash_state *state) {
    lp_hash *const hash = &nonces->hash;
    for (uint32_t *word = key, *const end = key + hash->block_bytes / 4; word < end; word += 2) {
        word[0] ^= pad, word[1] ^= pad;
    }
    hash->state = nonces->initial;
    hash->compress(hash, (const uint8_t *)key);
    *state = hash->state;
}

/* The key fills a block with its zeros, and is used up. */
static void set_key(lp_nonces *nonces, uint32_t *key) {
    absorb_key(nonces, key, INNER_PAD, &nonces->inner);
    absorb_key(nonces, key, INNER_PAD ^ OUTER_PAD, &nonces->outer);
}

/* Replaces the digest that begins a padded last block with the hash that the block ends. */
static void hash_in_place(lp_hash *hash, const lp_hash_state *keyed, uint8_t *block) {
    hash->state = *keyed;
    hash->compress(hash, block);
    lp_write_digest(hash, block);
}

static void advance(lp_nonces *nonces) {
    hash_in_place(&nonces->hash, &nonces->inner, nonces->value);
    hash_in_place(&nonces->hash, &nonces->outer, nonces->value);
}

static void stir(lp_nonces *nonces, uint8_t separator, lp_bytes seed) {
    lp_hash *const hash = &nonces->hash;
    uint32_t key[LP_SHA512_BLOCK_BYTES / 4];
    memcpy(key, nonces->value, hash->block_bytes); /* For its padding. */
    hash->state = nonces->inner;
    hash->length = hash->block_bytes;
    lp_hash_add(hash, nonces->value, hash->digest_bytes);
    lp_hash_add(hash, &separator, 1);
    lp_hash_add(hash, seed.data, seed.length);
    lp_hash_finish(hash, (uint8_t *)key);
    hash_in_place(hash, &nonces->outer, (uint8_t *)key);
    key[hash->digest_bytes / 4] = key[hash->block_bytes / 4 - 1] = 0; /* That was the padding. */
    set_key(nonces, key);
    advance(nonces);
}

void lp_nonces_update(lp_nonces *nonces, lp_bytes bytes) {
    for (uint8_t separator = 0; separator <= (bytes.length != 0); separator++) {
        stir(nonces, separator, bytes);
    }
    nonces->is_fresh = true;
}

static void start_value(lp_nonces *nonces) {
    lp_hash *const hash = &nonces->hash;
    nonces->initial = hash->state;
    nonces->is_fresh = true;
    memset(nonces->value, 0, hash->block_bytes);
    memset(nonces->value, 1, hash->digest_bytes);
    nonces->value[hash->digest_bytes] = LP_END_OF_MESSAGE;
    lp_write_length(&nonces->value[hash->block_bytes], hash->block_bytes + hash->digest_bytes);
}

void lp_nonces_suspend(lp_nonces *nonces, struct lp_drbg *state) {
    lp_nonces_update(nonces, (lp_bytes){0});
    memcpy(state->inner, &nonces->inner, sizeof state->inner);
    memcpy(state->outer, &nonces->outer, sizeof state->outer);
    memcpy(state->value, nonces->value, sizeof state->value);
}

void lp_nonces_resume(lp_nonces *nonces, const struct lp_drbg *state) {
    lp_sha256_start(&nonces->hash);
    start_value(nonces);
    memcpy(&nonces->inner, state->inner, sizeof state->inner);
    memcpy(&nonces->outer, state->outer, sizeof state->outer);
    memcpy(nonces->value, state->value, sizeof state->value);
}

bool lp_nonces_start(lp_nonces *nonces, size_t digest_bytes, lp_bytes seed) {
    void (*const start)(lp_hash *) = digest_bytes == LP_SHA256_BYTES   ? lp_sha256_start
                                     : digest_bytes == LP_SHA384_BYTES ? lp_sha384_start
                                     : digest_bytes == LP_SHA512_BYTES ? lp_sha512_start
                                                                       : NULL;
    if (!start) {
        return false;
    }
    start(&nonces->hash);
    start_value(nonces);
    uint32_t first_key[LP_SHA512_BLOCK_BYTES / 4] = {0};
    set_key(nonces, first_key);
    lp_nonces_update(nonces, seed);
    return true;
}

/*
 * A fault in the last compression would change the nonce by a few bits, and two signatures of one
 * digest would then give the key away. An earlier fault gives an unrelated nonce.
 */
static bool advance_with_check(lp_nonces *nonces) {
    lp_hash *const hash = &nonces->hash;
    hash_in_place(hash, &nonces->inner, nonces->value);
    hash->state = nonces->outer;
    hash->compress(hash, nonces->value);
    const lp_hash_state first = hash->state;
    hash_in_place(hash, &nonces->outer, nonces->value);
    return lp_are_equal((const uint8_t *)&first, (const uint8_t *)&hash->state, hash->digest_bytes);
}

bool lp_nonces_next(lp_nonces *nonces, uint8_t *bytes, size_t length) {
    if (!nonces->is_fresh) {
        lp_nonces_update(nonces, (lp_bytes){0});
    }
    nonces->is_fresh = false;
    bool is_sound = true;
    for (size_t at = 0, size = nonces->hash.digest_bytes; at < length; at += size) {
        is_sound &= advance_with_check(nonces);
        memcpy(&bytes[at], nonces->value, length - at < size ? length - at : size);
    }
    return is_sound && lp_sha256_is_sound();
}
