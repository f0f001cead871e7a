#include "protocols/nonce.h"

#include <string.h>

#define INNER_PAD 0x36
#define OUTER_PAD 0x5c

static void start_keyed(const lp_nonces *nonces, lp_hash *hash, const uint8_t *key, uint8_t pad) {
    uint8_t block[LP_SHA512_BLOCK_BYTES];
    nonces->start_hash(hash);
    for (size_t i = 0; i < hash->block_bytes; i++) {
        block[i] = (i < nonces->size ? key[i] : 0) ^ pad;
    }
    lp_hash_add(hash, block, hash->block_bytes);
}

static void set_key(lp_nonces *nonces, const uint8_t *key) {
    start_keyed(nonces, &nonces->inner, key, INNER_PAD);
    start_keyed(nonces, &nonces->outer, key, OUTER_PAD);
}

/* The HMAC of the value, followed by `count` further pieces. */
static void authenticate(const lp_nonces *nonces, const lp_bytes *pieces, size_t count,
                         uint8_t *code) {
    lp_hash hash = nonces->inner;
    lp_hash_add(&hash, nonces->value, nonces->size);
    for (size_t i = 0; i < count; i++) {
        lp_hash_add(&hash, pieces[i].data, pieces[i].length);
    }
    lp_hash_finish(&hash, code);
    hash = nonces->outer;
    lp_hash_add(&hash, code, nonces->size);
    lp_hash_finish(&hash, code);
}

static void advance(lp_nonces *nonces) { authenticate(nonces, NULL, 0, nonces->value); }

static void stir(lp_nonces *nonces, uint8_t separator, lp_bytes secret, lp_bytes digest) {
    uint8_t key[LP_SHA512_BYTES];
    authenticate(nonces, (lp_bytes[]){{&separator, 1}, secret, digest}, 3, key);
    set_key(nonces, key);
    advance(nonces);
}

bool lp_nonces_start(lp_nonces *nonces, size_t digest_bytes, const uint8_t *secret,
                     const uint8_t *reduced_digest, size_t size) {
    nonces->start_hash = digest_bytes == LP_SHA256_BYTES   ? lp_sha256_start
                         : digest_bytes == LP_SHA384_BYTES ? lp_sha384_start
                         : digest_bytes == LP_SHA512_BYTES ? lp_sha512_start
                                                           : NULL;
    if (!nonces->start_hash) {
        return false;
    }
    static const uint8_t first_key[LP_SHA512_BYTES];
    nonces->size = digest_bytes;
    nonces->is_fresh = true;
    memset(nonces->value, 1, digest_bytes);
    set_key(nonces, first_key);
    for (uint8_t separator = 0; separator <= 1; separator++) {
        stir(nonces, separator, (lp_bytes){secret, size}, (lp_bytes){reduced_digest, size});
    }
    return true;
}

void lp_nonces_next(lp_nonces *nonces, uint8_t *bytes, size_t length) {
    if (!nonces->is_fresh) {
        stir(nonces, 0, (lp_bytes){0}, (lp_bytes){0});
    }
    nonces->is_fresh = false;
    for (size_t at = 0; at < length; at += nonces->size) {
        advance(nonces);
        memcpy(&bytes[at], nonces->value, length - at < nonces->size ? length - at : nonces->size);
    }
}
