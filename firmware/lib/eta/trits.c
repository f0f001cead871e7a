#include "eta/trits.h"

#include <string.h>

/* The most trits whose value, times a limb and plus a carry, stays within 32 bits. */
#define GROUP_TRITS 10
#define GROUP_RADIX 59049u
#define MAX_LIMBS (LP_MAX_ETA_BYTES / 2 + 1)

/* Returns the remainder. Limbs come lowest first, and `count` drops with the quotient. */
static uint32_t divide(uint16_t *limbs, size_t *count) {
    uint32_t rest = 0;
    for (size_t i = *count; i-- > 0;) {
        rest = rest << 16 | limbs[i];
        limbs[i] = (uint16_t)(rest / GROUP_RADIX);
        rest %= GROUP_RADIX;
    }
    while (*count > 0 && limbs[*count - 1] == 0) {
        --*count;
    }
    return rest;
}

bool lp_number_to_trits(const lp_eta_curve *curve, const uint8_t *number, uint8_t *word) {
    uint16_t limbs[MAX_LIMBS] = {0};
    for (size_t i = 0; i < curve->field_bytes; i++) {
        limbs[i / 2] |= (uint16_t)(number[curve->field_bytes - 1 - i] << 8 * (i % 2));
    }
    memset(word, 0, curve->word_bytes);
    size_t count = (curve->field_bytes + 1) / 2;
    uint32_t group = 0;
    for (size_t i = 0; i < curve->degree; i++, group /= 3) {
        if (i % GROUP_TRITS == 0) {
            group = divide(limbs, &count);
        }
        const size_t bit = i + (group % 3 == 2) * curve->degree;
        word[curve->word_bytes - 1 - bit / 8] |= (uint8_t)((group % 3 != 0) << bit % 8);
    }
    return count == 0 && group == 0;
}

static uint32_t bit_of(const lp_eta_curve *curve, const uint8_t *word, size_t bit) {
    return word[curve->word_bytes - 1 - bit / 8] >> bit % 8 & 1;
}

void lp_trits_to_number(const lp_eta_curve *curve, const uint8_t *word, uint8_t *number) {
    uint16_t limbs[MAX_LIMBS] = {0};
    size_t count = 0;
    uint32_t carry = 0;
    for (size_t i = curve->degree; i-- > 0;) {
        carry = 3 * carry + bit_of(curve, word, i) + 2 * bit_of(curve, word, curve->degree + i);
        if (i % GROUP_TRITS == 0) {
            count++; /* A group is less than a limb, so this is room enough. */
            for (size_t limb = 0; limb < count; limb++, carry >>= 16) {
                carry += limbs[limb] * GROUP_RADIX;
                limbs[limb] = (uint16_t)carry;
            }
        }
    }
    for (size_t i = 0; i < curve->field_bytes; i++) {
        number[curve->field_bytes - 1 - i] = (uint8_t)(limbs[i / 2] >> 8 * (i % 2));
    }
}
