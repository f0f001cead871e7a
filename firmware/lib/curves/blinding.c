/* host/algorithms/protected/blinding.py explains the forms in which an engine takes a scalar. */

#include "curves/blinding.h"

#include <string.h>

#include "core/driver.h"
#include "core/loader.h"
#include "core/masks.h"
#include "core/operands.h"
#include "core/status.h"

#define TEETH 3
#define STRIPS 12
#define CHUNK_BITS 31
/* A blinded scalar has up to two operands' bits, and `bits_at` reads a word further. */
#define LONG_WORDS (2 * LP_MAX_WORDS + 2)

enum { SCALE, LOW, HIGH, MASK, POINT, HIGH_MASK = POINT /* The comb takes no point. */ };

/* Returns up to 32 of them. */
static uint32_t bits_at(const uint32_t *number, size_t first, size_t count) {
    const uint32_t *word = &number[first / 32];
    const uint32_t bits = word[0] >> first % 32 | word[1] << 1 << (31 - first % 32);
    return count < 32 ? bits & ((1u << count) - 1) : bits;
}

/* Writes `count` of the number's bits, masked and one place up. */
static void write_share(uint32_t *operand, const uint32_t *mask, size_t stride,
                        const uint32_t *number, size_t first, size_t count) {
    for (uint32_t at = 0, carry = 0; at < 32 * stride; at += 32) {
        const uint32_t share = *mask++ ^ (at < count ? bits_at(number, first + at, count - at) : 0);
        *operand++ = share << 1 | carry;
        carry = share >> 31;
    }
}

static void recode_for_comb(uint32_t *number, size_t rounds) {
    for (size_t table = 0; table < STRIPS * rounds; table += TEETH * rounds) {
        const size_t top = table + (TEETH - 1) * rounds;
        for (size_t done = 0; done < rounds; done += CHUNK_BITS) {
            const size_t left = rounds - done;
            const uint32_t signs =
                bits_at(number, top + done, left < CHUNK_BITS ? left : CHUNK_BITS);
            for (size_t at = table + done; at < top; at += rounds) {
                number[at / 32] ^= signs << at % 32;
                number[at / 32 + 1] ^= signs >> 1 >> (31 - at % 32);
            }
        }
    }
}

static void recode_for_ladder(uint32_t *number) {
    for (size_t i = LONG_WORDS; i-- > 0;) {
        number[i] ^= number[i] << 1 | (i ? number[i - 1] >> 31 : 0);
    }
}

/* Writes the operands of one multiplication. */
static void blind(const lp_curve *curve, const lp_multiples *wanted, const uint32_t *scalar,
                  lp_masks *masks, uint32_t *operands) {
    const lp_program *const program = &curve->programs[wanted->program];
    const size_t size = curve->field_bytes, stride = lp_engines[program->engine].operand_words;
    const lp_blinding *const blinding = curve->blinding;
    const size_t count = LP_WORDS_FOR(size);
    const lp_modulus modulus = {count, &blinding->moduli[2 * wanted->is_on_twist * count]};
    const bool is_comb = wanted->program == LP_PROGRAM_MASKED_COMB;
    uint32_t number[LONG_WORDS] = {0}, words[LP_MAX_WORDS];
    memcpy(number, scalar, count * sizeof *number);
    if (!is_comb) {
        lp_add_modulo(number, modulus.words + count, &modulus);
    }
    lp_masks_next(masks, words, count, blinding->random_bits);
    for (size_t i = 0; 32 * i < blinding->random_bits; i++) {
        number[i + count] = lp_add_product(&number[i], modulus.words, count, words[i]);
    }

    is_comb ? recode_for_comb(number, blinding->rounds) : recode_for_ladder(number);
    const size_t low_bits = is_comb ? STRIPS / 2 * blinding->rounds : blinding->low_swaps;
    const size_t high_bits = is_comb ? low_bits : blinding->high_swaps;
    uint32_t *mask = &operands[MASK * stride];
    lp_masks_next(masks, mask, stride, blinding->mask_bits);
    write_share(&operands[LOW * stride], mask, stride, number, 0, low_bits);
    if (is_comb) {
        mask = &operands[HIGH_MASK * stride];
        lp_masks_next(masks, mask, stride, blinding->mask_bits);
    }
    write_share(&operands[HIGH * stride], mask, stride, number, high_bits, low_bits);
    lp_masks_next(masks, &operands[SCALE * stride], stride, blinding->scale_bits);
    operands[SCALE * stride] |= 1;
    for (size_t i = POINT; !is_comb && i < program->entries[LP_ENTRY_MULTIPLY].inputs; i++) {
        lp_to_words(&operands[i * stride], stride, &wanted->point[(i - POINT) * size], size);
    }
}

lp_status lp_multiply_blinded(lp_device *device, const lp_curve *curve, const lp_multiples *wanted,
                              uint8_t *products) {
    const lp_program *const program = &curve->programs[wanted->program];
    TRY(lp_require_in(device, program, LP_ENTRY_MULTIPLY));
    const lp_entry *const multiply = &program->entries[LP_ENTRY_MULTIPLY];
    const lp_entry *const affine = &program->entries[LP_ENTRY_AFFINE];
    const size_t size = curve->field_bytes;
    uint32_t *const second = lp_operand(device, program, lp_second_place(multiply));
    lp_masks masks;
    lp_masks_start(&masks, device, wanted->scalars[0], LP_WORDS_FOR(size));
    blind(curve, wanted, wanted->scalars[0], &masks, device->operands);
    lp_unload(device, program);
    TRY(lp_start_first(device, program, multiply, affine));
    blind(curve, wanted, wanted->scalars[1], &masks, second);
    TRY(lp_run_second_then(device, program, multiply, second, affine));
    lp_read_operands(device, program, size, 0, affine->outputs, products);
    return LP_OK;
}
