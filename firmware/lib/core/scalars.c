#include "core/scalars.h"

#include <string.h>

#include "core/words.h"

#define MAX_WORDS LP_WORDS_FOR(LP_MAX_FIELD_BYTES)

bool lp_is_zero(const uint8_t *bytes, size_t length) {
    uint32_t any = 0;
    for (; lp_is_aligned(bytes) && length >= 4; bytes += 4, length -= 4) {
        any |= *(const lp_four_bytes *)bytes;
    }
    for (; length != 0; length--) {
        any |= *bytes++;
    }
    return any == 0;
}

bool lp_are_equal(const uint8_t *a, const uint8_t *b, size_t length) {
    uint32_t difference = 0;
    for (; lp_is_aligned(a) && lp_is_aligned(b) && length >= 4; a += 4, b += 4, length -= 4) {
        difference |= *(const lp_four_bytes *)a ^ *(const lp_four_bytes *)b;
    }
    for (; length != 0; length--) {
        difference |= *a++ ^ *b++;
    }
    return difference == 0;
}

bool lp_is_below(const uint8_t *number, const uint8_t *limit, size_t length) {
    uint32_t borrow = 0;
    for (; length >= 4; length -= 4) {
        const uint32_t x = lp_read_word(&number[length - 4]), y = lp_read_word(&limit[length - 4]);
        borrow = (x < y) | (x - y < borrow);
    }
    while (length-- > 0) {
        borrow = ((uint32_t)number[length] - limit[length] - borrow) >> 31;
    }
    return borrow;
}

unsigned lp_halve_less(uint8_t *number, size_t length, unsigned less) {
    for (size_t i = length; i-- > 0;) {
        number[i] = (uint8_t)(((i ? number[i - 1] << 8 : 0) | number[i]) >> 1);
    }
    const unsigned taken = less & -(unsigned)!lp_is_zero(number, length);
    uint32_t borrow = taken;
    for (size_t i = length; i-- > 0;) {
        const uint32_t digit = number[i] - borrow;
        number[i] = (uint8_t)digit;
        borrow = digit >> 31;
    }
    return taken;
}

void lp_negate_if(bool is_wanted, uint8_t *number, const uint8_t *modulus, size_t length) {
    const uint32_t take = -(uint32_t)(is_wanted & !lp_is_zero(number, length));
    for (uint32_t borrow = 0; length-- > 0;) {
        const uint32_t digit = modulus[length] - number[length] - borrow;
        number[length] ^= (number[length] ^ digit) & take;
        borrow = digit >> 31;
    }
}

void lp_reverse(uint8_t *target, const uint8_t *source, size_t length) {
    for (size_t i = 0; i < length; i++) {
        target[i] = source[length - 1 - i];
    }
}

bool lp_is_unit(const lp_curve *curve, const uint8_t *scalar) {
    const size_t size = curve->field_bytes;
    return lp_is_below(scalar, curve->order, size) & !lp_is_zero(scalar, size);
}

/* A curve's order, in as many words as hold a field element. */
typedef struct {
    size_t count;
    uint32_t words[MAX_WORDS];
} modulus;

static void read_scalar(const lp_curve *curve, uint32_t *words, const uint8_t *scalar) {
    lp_to_words(words, LP_WORDS_FOR(curve->field_bytes), scalar, curve->field_bytes);
}

static void read_order(const lp_curve *curve, modulus *order) {
    order->count = LP_WORDS_FOR(curve->field_bytes);
    read_scalar(curve, order->words, curve->order);
}

/* Subtracts order << shift from k, which has `carry` above it, unless that would be negative. */
static void subtract_if_possible(uint32_t *k, uint32_t carry, const modulus *order,
                                 unsigned shift) {
    uint32_t difference[MAX_WORDS], below = 0, borrow = 0;
    for (size_t i = 0; i < order->count; below = order->words[i++]) {
        const uint32_t shifted = order->words[i] << shift | below >> 1 >> (31 - shift);
        const uint32_t partial = k[i] - shifted;
        difference[i] = partial - borrow;
        borrow = (k[i] < shifted) | (partial < borrow);
    }
    const uint32_t take = (borrow & ~carry) - 1;
    for (size_t i = 0; i < order->count; i++) {
        k[i] ^= (k[i] ^ difference[i]) & take;
    }
}

/* With z leading zeros in the order's top byte, k < 2^(z+1) * order: z + 1 halvings suffice. */
void lp_reduce_scalar(const lp_curve *curve, const uint8_t *number, uint8_t *scalar) {
    modulus order;
    uint32_t k[MAX_WORDS];
    read_order(curve, &order);
    read_scalar(curve, k, number);
    for (unsigned shift = 8 * curve->order_bytes - curve->order_bits + 1; shift-- > 0;) {
        subtract_if_possible(k, 0, &order, shift);
    }
    lp_from_words(scalar, curve->field_bytes, k);
}

static void add_scalar(uint32_t *sum, const uint32_t *addend, const modulus *order) {
    uint32_t carry = 0;
    for (size_t i = 0; i < order->count; i++) {
        const uint32_t partial = sum[i] + addend[i], overflow = partial < addend[i];
        sum[i] = partial + carry;
        carry = overflow | (sum[i] < carry);
    }
    subtract_if_possible(sum, carry, order, 0);
}

void lp_relate_scalar(const lp_curve *curve, uint32_t *k) {
    modulus order;
    uint32_t borrow = 1;
    read_order(curve, &order);
    add_scalar(k, k, &order);
    for (size_t i = 0; i < order.count; i++) {
        const uint32_t partial = order.words[i] - k[i], underflow = order.words[i] < k[i];
        k[i] = partial - borrow;
        borrow = underflow | (partial < borrow);
    }
}

/* A design for a binary curve has no engine for integers, and most cofactors are 1, 2 or 4. */
void lp_times_cofactor(const lp_curve *curve, const uint8_t *scalar, uint8_t *product) {
    modulus order;
    uint32_t k[MAX_WORDS], total[MAX_WORDS];
    read_order(curve, &order);
    read_scalar(curve, k, scalar);
    read_scalar(curve, total, scalar);
    for (size_t bit = curve->cofactor_bits - 1; bit-- > 0;) {
        add_scalar(total, total, &order);
        if (curve->cofactor[curve->field_bytes - 1 - bit / 8] >> bit % 8 & 1) {
            add_scalar(total, k, &order);
        }
    }
    lp_from_words(product, curve->field_bytes, total);
}

void lp_widen(const lp_curve *curve, const uint8_t *number, size_t length, uint8_t *word) {
    const size_t padding = curve->field_bytes - length;
    memset(word, 0, padding);
    memcpy(word + padding, number, length);
}
