/* Lays out the operands of a modular exponentiation, as host/studies/yardsticks/modexp.py describes
 * them.
 */

#include <string.h>

#include "classic/primitives.h"
#include "core/driver.h"
#include "core/loader.h"
#include "core/scalars.h"
#include "core/status.h"

#define SHORT_EXPONENT_BYTES 4
enum { CONFIRM_ENTRY, SHORT_ENTRY, FULL_ENTRY };
/* The last two are for CONFIRM_ENTRY alone, which has the second power in the place of BASE. */
enum { BASE, EXPONENT, MODULUS, SETTING, MULTIPLE, FIRST_BASE, POWER, OPERANDS };

static size_t bit_length(lp_bytes number) {
    size_t bits = 8 * number.length;
    while (bits > 0 && !(number.data[number.length - 1 - (bits - 1) / 8] >> (bits - 1) % 8 & 1)) {
        bits--;
    }
    return bits;
}

/* It shows no more of a secret than the answer. */
static bool fits(lp_bytes number, size_t bytes) {
    return number.length <= bytes || lp_is_zero(number.data, number.length - bytes);
}

static uint8_t byte_at(lp_bytes number, size_t place) {
    return place < number.length ? number.data[number.length - 1 - place] : 0;
}

/* Writes number << shift, which must fit. */
static void place(uint8_t *word, size_t size, lp_bytes number, size_t shift) {
    uint32_t window = 0;
    for (size_t at = 0; at < size; at++) {
        window = window >> 8 | (at < shift / 8 ? 0 : byte_at(number, at - shift / 8) << shift % 8);
        word[size - 1 - at] = (uint8_t)window;
    }
}

static uint8_t mirrored(uint32_t byte) {
    byte = (byte & 0x0f) << 4 | byte >> 4;
    byte = (byte & 0x33) << 2 | (byte >> 2 & 0x33);
    return (uint8_t)((byte & 0x55) << 1 | (byte >> 1 & 0x55));
}

static void place_exponent(uint8_t *word, const lp_primitive *rsa, lp_bytes exponent,
                           size_t bytes) {
    uint8_t in_order[LP_MAX_MODULUS_BYTES];
    for (size_t i = 0; i < bytes; i++) {
        in_order[i] = rsa->modular.goes_right_to_left ? mirrored(byte_at(exponent, i))
                                                      : byte_at(exponent, bytes - 1 - i);
    }
    place(word, rsa->register_bytes, (lp_bytes){in_order, bytes}, rsa->modular.width - 8 * bytes);
}

static void place_setting(uint8_t *word, const lp_primitive *rsa, lp_bytes modulus) {
    const uint32_t low = byte_at(modulus, 2) << 16 | byte_at(modulus, 1) << 8 | byte_at(modulus, 0);
    uint32_t inverse = low; /* Right to 3 bits, and each of Newton's steps doubles that. */
    for (unsigned step = 0; step < 3; step++) {
        inverse *= 2 - low * inverse;
    }
    const uint32_t radix = 1u << rsa->modular.digit_bits;
    const uint32_t setting = -inverse % radix + rsa->modular.digits * radix;
    const uint8_t bytes[] = {setting >> 24, setting >> 16, setting >> 8, setting};
    place(word, rsa->register_bytes, (lp_bytes){bytes, sizeof bytes}, 0);
}

static const lp_primitive *smallest_for(size_t modulus_bits, lp_bytes exponent) {
    const lp_primitive *rsa = lp_find_primitive("modexp", modulus_bits);
    while (rsa && !fits(exponent, rsa->bits / 8)) {
        rsa = lp_find_primitive("modexp", rsa->bits + 1);
    }
    return rsa;
}

static void invert_bit(uint8_t *word, size_t size, size_t bit) {
    word[size - 1 - bit / 8] ^= (uint8_t)(1 << bit % 8);
}

/*
 * Leaves the power in the place of BASE. Two powers that both lack their exponent's top bits can
 * keep their relation, so a mark follows the exponent through the engine, and must come back.
 */
static lp_status exponentiate(lp_device *device, const lp_primitive *rsa, lp_bytes base,
                              lp_bytes exponent, size_t exponent_bytes, uint8_t *words) {
    const size_t size = rsa->register_bytes, top = rsa->modular.width - 1;
    uint8_t *const mark = &words[EXPONENT * size];
    place(&words[BASE * size], size, base, 0);
    place_exponent(mark, rsa, exponent, exponent_bytes);
    invert_bit(mark, size, top - 8 * exponent_bytes);
    const unsigned entry = exponent_bytes == SHORT_EXPONENT_BYTES ? SHORT_ENTRY : FULL_ENTRY;
    TRY(lp_run_primitive(device, rsa, entry, words, words));
    invert_bit(mark, size, top);
    return lp_expect(device, &rsa->program, lp_is_zero(mark, size));
}

/*
 * With e = 2h + c, the power must be the square of a second one, base^h, times base^c. c is 2 or 3
 * unless e is less: with 0 or 1, an exponent whose low bits are stuck could keep that relation.
 */
static lp_status confirm_power(lp_device *device, const lp_primitive *rsa, lp_bytes base,
                               lp_bytes exponent, size_t exponent_bytes, uint8_t *words) {
    const size_t size = rsa->register_bytes;
    uint8_t half[LP_MAX_MODULUS_BYTES];
    place(half, exponent_bytes, exponent, 0);
    const uint8_t c = 2 * lp_halve_less(half, exponent_bytes, 1) + (byte_at(exponent, 0) & 1);
    TRY(exponentiate(device, rsa, base, (lp_bytes){half, exponent_bytes}, exponent_bytes, words));

    place(&words[EXPONENT * size], size, (lp_bytes){&c, 1}, rsa->modular.width - 2);
    place(&words[FIRST_BASE * size], size, base, 0);
    TRY(lp_run_primitive(device, rsa, CONFIRM_ENTRY, words, words));
    TRY(lp_expect(device, &rsa->program,
                  lp_are_equal(&words[size], &words[FIRST_BASE * size], size) &
                      lp_is_below(&words[POWER * size], &words[MODULUS * size], size)));
    return lp_check_guard_answer(device, &rsa->program, rsa->program.guard_answer);
}

lp_status lp_modexp(lp_device *device, size_t length, const uint8_t *base, const uint8_t *exponent,
                    const uint8_t *modulus, uint8_t *power) {
    const lp_bytes n = {modulus, length}, b = {base, length}, e = {exponent, length};
    if (!LP_HAS_modexp) {
        return lp_lacking(device, LP_ABSENCE_modexp);
    }
    TRY(byte_at(n, 0) % 2 ? LP_OK : LP_EVEN_MODULUS);
    TRY(lp_is_below(base, modulus, length) ? LP_OK : LP_BAD_BASE);
    const size_t bits = bit_length(n);
    const lp_primitive *rsa = smallest_for(bits, e);
    if (!rsa) {
        return lp_lacking(device, "the modulus or the exponent is longer than the engine's bits");
    }

    const size_t size = rsa->register_bytes;
    const bool is_short = fits(e, SHORT_EXPONENT_BYTES);
    const size_t exponent_bytes = is_short ? SHORT_EXPONENT_BYTES : rsa->bits / 8;
    uint8_t words[OPERANDS * LP_MAX_MODULAR_REGISTER_BYTES];
    place(&words[MODULUS * size], size, n, 0);
    place_setting(&words[SETTING * size], rsa, n);
    place(&words[MULTIPLE * size], size, n, rsa->bits - bits);
    lp_unload(device, &rsa->program);
    TRY(exponentiate(device, rsa, b, e, exponent_bytes, words));
    memcpy(&words[POWER * size], &words[BASE * size], size);
    TRY(confirm_power(device, rsa, b, e, exponent_bytes, words));
    /* Two zeros keep the relation, so the engine must then show that a power of 1 is 1. */
    if (lp_is_zero(&words[POWER * size], size) && bits > 1) {
        TRY(exponentiate(device, rsa, (lp_bytes){&(uint8_t){1}, 1}, e, exponent_bytes, words));
        invert_bit(&words[BASE * size], size, 0);
        TRY(lp_expect(device, &rsa->program, lp_is_zero(&words[BASE * size], size)));
    }
    place(power, length, (lp_bytes){&words[POWER * size], size}, 0);
    return LP_OK;
}
