/* SHA-256's compression on the unit that LitePair's own SoC has. Only sha2.c includes this. */

#pragma once

#include <string.h>

#include "core/soc.h"
#include "core/words.h"
#include "litepair/sha2.h"
#include "litepair/vexriscv.h"

static void compress256_on_unit(lp_hash *hash, const uint8_t *block) {
    volatile uint32_t *const working = (volatile uint32_t *)LP_SHA256_UNIT_STATE;
    volatile uint32_t *const message = (volatile uint32_t *)LP_SHA256_UNIT_MESSAGE;
    uint32_t *const state = hash->state.narrow;
    if (!lp_is_aligned(block)) {
        block = memcpy(hash->block, block, LP_SHA256_BLOCK_BYTES);
    }
    /* Any thread may hash, and the unit holds one block. */
    const uint32_t key = lp_lock_interrupts();
#pragma GCC unroll 8
    for (size_t i = 8; i-- > 0;) {
        *working = state[i];
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < 16; i++) {
        *message = ((const lp_four_bytes *)block)[i];
    }
#pragma GCC unroll 8
    for (size_t i = 8; i-- > 0;) {
        state[i] += *working;
    }
    lp_unlock_interrupts(key);
}
