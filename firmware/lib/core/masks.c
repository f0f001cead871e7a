/* SHA-256's compression is the pseudorandom function, keyed by its state as within HMAC. */

#include "core/masks.h"

#include <string.h>

#include "litepair/random.h"

#define KEY_WORDS 8

static void compress(lp_masks *masks) {
    masks->hash.compress(&masks->hash, (uint8_t *)masks->block);
}

void lp_masks_start(lp_masks *masks, lp_device *device, const void *secret, size_t length) {
    struct lp_randomness *const randomness = &device->randomness;
    if (!randomness->is_started) {
        (void)lp_add_seed(device, (lp_bytes){0});
    }
    lp_sha256_start(&masks->hash);
    memcpy(masks->hash.state.narrow, randomness->mask_key, sizeof randomness->mask_key);
    const uint64_t use = ++randomness->uses;
    const size_t room = sizeof masks->block - sizeof use;
    for (size_t at = 0; at < length; at += room) {
        memset(masks->block, 0, sizeof masks->block);
        memcpy(masks->block, &use, sizeof use);
        memcpy((uint8_t *)masks->block + sizeof use, (const uint8_t *)secret + at,
               length - at < room ? length - at : room);
        compress(masks);
    }
    memcpy(masks->key, masks->hash.state.narrow, sizeof masks->key);
    memset(masks->block, 0, sizeof masks->block);
    masks->left = 0;
}

static uint32_t next_word(lp_masks *masks) {
    if (masks->left == 0) {
        for (size_t i = 0; i < KEY_WORDS; i++) {
            masks->hash.state.narrow[i] = masks->key[i];
        }
        compress(masks);
        masks->block[0]++, masks->left = KEY_WORDS;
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
