/* Compressed points: x, with its imaginary part first, under three flags. */

#include <string.h>

#include "core/scalars.h"
#include "core/status.h"
#include "curves/bls_programs.h"
#include "curves/checks.h"

#define SIZE LP_BLS12_381_FIELD_BYTES
#define FLAGS (LP_COMPRESSED_FLAG | LP_INFINITY_FLAG | LP_SIGN_FLAG)

static void copy_reversing_parts(lp_group group, uint8_t *target, const uint8_t *source) {
    for (size_t part = 0; part < group; part++) {
        memcpy(&target[part * SIZE], &source[(group - 1 - part) * SIZE], SIZE);
    }
}

static bool is_large(const uint8_t *element) {
    return lp_is_below(LP_BLS12_381->half_modulus, element, SIZE);
}

void lp_compress(lp_group group, const uint8_t *point, uint8_t *compressed) {
    const uint8_t *low = point + group * SIZE, *high = low + (group - 1) * SIZE;
    const bool sign = is_large(high) | (lp_is_zero(high, SIZE) & is_large(low));
    const bool is_infinity = lp_is_infinity(LP_BLS12_381, point, LP_WORDS(group));
    copy_reversing_parts(group, compressed, point);
    compressed[0] |= LP_COMPRESSED_FLAG | is_infinity * LP_INFINITY_FLAG | sign * LP_SIGN_FLAG;
}

bool lp_is_finite_encoding(const uint8_t *compressed) {
    return (compressed[0] & FLAGS & ~LP_SIGN_FLAG) == LP_COMPRESSED_FLAG;
}

void lp_sign_and_x(lp_group group, const uint8_t *compressed, uint8_t *words) {
    memset(words, 0, SIZE);
    words[SIZE - 1] = (compressed[0] & LP_SIGN_FLAG) != 0;
    copy_reversing_parts(group, words + SIZE, compressed);
    words[group * SIZE] &= ~FLAGS;
}

lp_status lp_decompress(lp_device *device, lp_group group, const uint8_t *compressed,
                        uint8_t *point) {
    const uint8_t flags = compressed[0] & FLAGS;
    uint8_t inputs[(1 + LP_G2) * SIZE], *const x = inputs + SIZE;
    lp_sign_and_x(group, compressed, inputs);
    if (lp_is_finite_encoding(compressed)) {
        const unsigned program = bls_program(group);
        TRY(lp_run_check(device, LP_BLS12_381, program, LP_ENTRY_DECOMPRESS, inputs));
        lp_read_outputs(device, LP_BLS12_381, program, CHECK_FLAGS, LP_WORDS(group), point);
        return LP_OK;
    }
    if (flags != (LP_COMPRESSED_FLAG | LP_INFINITY_FLAG) || !lp_is_zero(x, group * SIZE)) {
        return LP_BAD_ENCODING;
    }
    memset(point, 0, LP_BLS12_381_POINT_BYTES(group));
    return LP_OK;
}

lp_status lp_decompress_key(lp_device *device, lp_group group, const uint8_t *compressed,
                            uint8_t *point) {
    if (compressed[0] == (LP_COMPRESSED_FLAG | LP_INFINITY_FLAG) &&
        lp_is_zero(compressed + 1, LP_COMPRESSED_BYTES(group) - 1)) {
        return LP_INFINITE_KEY;
    }
    return lp_decompress(device, group, compressed, point);
}
