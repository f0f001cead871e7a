/* X25519, as in RFC 7748. */

#include "checks.h"
#include "scalars.h"

#define SIZE LP_X25519_BYTES

static void reverse(uint8_t *target, const uint8_t *source) {
    for (size_t i = 0; i < SIZE; i++) {
        target[i] = source[SIZE - 1 - i];
    }
}

lp_status lp_x25519(lp_device *device, const uint8_t *scalar, const uint8_t *u, uint8_t *result) {
    uint8_t words[2 * SIZE];
    reverse(words, scalar);
    reverse(words + SIZE, u);
    words[0] = (words[0] & 0x7f) | 0x40;
    words[SIZE - 1] &= 0xf8;
    words[SIZE] &= 0x7f;

    TRY(LP_GUARDED(
        device, lp_run(device, LP_CURVE25519, LP_PROGRAM_X25519, LP_ENTRY_MULTIPLY, words, words)));
    if (lp_is_zero(words, SIZE)) {
        return LP_SMALL_ORDER;
    }
    reverse(result, words);
    return LP_OK;
}
