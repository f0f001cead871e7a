/* SHA-256's compression is the pseudorandom function, keyed by its state as within HMAC. */

#include "core/masks.h"

#include "litepair/random.h"

#define KEY_WORDS 8

static void compress(lp_masks *masks) {
    masks->hash.compress(&masks->hash, (uint8_t *)masks->block);
}

/* The C library's memcpy takes longer to start than this takes to finish. */
static void copy_key(uint32_t *target, const uint32_t *source) {
#pragma GCC unroll 8
    for (size_t i = 0; i < KEY_WORDS; i++) {
        target[i] = source[i];
    }
}

void lp_masks_start(lp_masks *masks, lp_device *device, const uint32_t *secret, size_t count) {
    struct lp_randomness *const randomness = &device->randomness;
    if (!randomness->is_started) {
        (void)lp_add_seed(device, (lp_bytes){0});
    }
    lp_sha256_start(&masks->hash);
    copy_key(masks->hash.state.narrow, randomness->mask_key);
    const uint64_t use = ++randomness->uses;
    masks->block[0] = 0, masks->block[1] = (uint32_t)use, masks->block[2] = (uint32_t)(use >> 32);
    for (size_t taken = 0; taken < count;) {
        for (size_t i = 3; i < sizeof masks->block / 4; i++, taken++) {
            masks->block[i] = taken < count ? secret[taken] : 0;
        }
        compress(masks);
    }
    copy_key(masks->key, masks->hash.state.narrow);
    masks->left = 0;
}

static uint32_t next_word(lp_masks *masks) {
    if (masks->left == 0) {
        copy_key(masks->hash.state.narrow, masks->key);
        masks->block[0]++, masks->left = KEY_WORDS;
        compress(masks);
    }
    return masks->hash.state.narrow[--masks->left];
}

void lp_masks_next(lp_masks *masks, uint32_t *words, size_t count, size_t bits) {
    for (size_t i = 0; i < count; i++) {
        const size_t taken = bits < 32 ? bits : 32;
        words[i] = taken ? next_word(masks) >> (32 - taken) : 0;
        bits -= taken;
    }
}
