/* Masks whose bits are all set, so that a blinded job's answer can be on record. */

#include "core/masks.h"

void __real_lp_masks_next(lp_masks *masks, uint32_t *words, size_t count, size_t bits);

void __wrap_lp_masks_next(lp_masks *masks, uint32_t *words, size_t count, size_t bits) {
    __real_lp_masks_next(masks, words, count, bits);
    for (size_t bit = 0; bit < bits; bit++) {
        words[bit / 32] |= 1u << bit % 32;
    }
}
