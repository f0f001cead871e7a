/* Parses a line's hex numbers and byte strings. */

#include <string.h>

#include "console/request.h"

#define NOT_HEX 0x10u

/* Returns a digit's value, or NOT_HEX. It neither branches on the digit nor indexes by it. */
static unsigned hex_value(char character) {
    const unsigned digit = (unsigned char)character - (unsigned)'0';
    const unsigned letter = ((unsigned char)character | 0x20u) - (unsigned)'a';
    const unsigned is_digit = 0u - (digit < 10), is_letter = 0u - (letter < 6);
    return (digit & is_digit) | ((letter + 10) & is_letter) | (NOT_HEX & ~(is_digit | is_letter));
}

/* A word's digits. If it has colons, one follows each pair, or each but the last. */
typedef struct {
    const char *text;
    size_t count;
    bool has_colons;
} digits;

/* Colons that are out of place stay among the digits, and are refused with them. */
static digits digits_of(token word) {
    if (word.length >= 2 && ((word.text[0] == '0') & ((word.text[1] | 0x20) == 'x'))) {
        word = (token){word.text + 2, word.length - 2};
    }
    bool has_colons = word.length > 2 && word.length % 3 != 1;
    for (size_t i = 2; has_colons && i < word.length; i += 3) {
        has_colons = word.text[i] == ':';
    }
    return (digits){word.text, has_colons ? (word.length + 1) / 3 * 2 : word.length, has_colons};
}

static unsigned digit_at(digits all, size_t place) {
    return hex_value(all.text[place + all.has_colons * (place / 2)]);
}

bool lp_parse_number(token word, const char *name, size_t significant, uint8_t *number,
                     size_t length) {
    const digits all = digits_of(word);
    memset(number, 0, length);
    unsigned seen = all.count ? 0 : NOT_HEX, excess = 0;
    for (size_t place = 0; place < all.count; place++) {
        const unsigned value = digit_at(all, all.count - 1 - place);
        seen |= value;
        if (place < 2 * significant) {
            number[length - 1 - place / 2] |= (uint8_t)(value << (4 * (place % 2)));
        } else {
            excess |= value;
        }
    }
    if (seen & NOT_HEX) {
        return lp_fail("bad_hex", name, " is not a hex number");
    }
    if (excess) {
        lp_begin_error("out_of_range");
        lp_put(name);
        lp_put(" is out of range: it does not fit in ");
        lp_put_decimal(significant);
        lp_put(" bytes");
        lp_end_line();
    }
    return !excess;
}

bool lp_is_longer_than(token word, size_t bytes) {
    const digits all = digits_of(word);
    size_t significant = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (digit_at(all, i) == NOT_HEX) {
            return false;
        }
        significant += significant || digit_at(all, i) != 0;
    }
    return significant > 2 * bytes;
}

bool lp_is_sec1(token word, const lp_curve *curve) {
    return lp_is_longer_than(word, curve->field_bytes);
}

bool lp_is_der(token word) {
    const digits all = digits_of(word);
    return all.count > 2 && digit_at(all, 0) == 3 && digit_at(all, 1) == 0;
}

bool lp_parse_coordinate(token word, const char *name, const lp_curve *curve, size_t parts,
                         uint8_t *coordinate) {
    const size_t size = curve->field_bytes;
    if (parts == 1) {
        return lp_parse_number(word, name, size, coordinate, size);
    }
    char *const comma = memchr(word.text, ',', word.length);
    if (!comma) {
        return lp_fail("usage", name, " is in Fp2: write it as c0,c1");
    }
    const token c0 = {word.text, (size_t)(comma - word.text)};
    const token c1 = {comma + 1, word.length - c0.length - 1};
    return lp_parse_number(c0, name, size, coordinate, size) &&
           lp_parse_number(c1, name, size, coordinate + size, size);
}

bool lp_decode_bytes(token word, const char *name, uint8_t *bytes, size_t *length) {
    const digits all = lp_token_is(word, "-") ? (digits){0} : digits_of(word);
    unsigned seen = all.count % 2 ? digit_at(all, all.count - 1) : 0;
    *length = all.count / 2;
    for (size_t i = 0; i < all.count / 2; i++) {
        const unsigned high = digit_at(all, 2 * i), low = digit_at(all, 2 * i + 1);
        seen |= high | low;
        bytes[i] = (uint8_t)(high << 4 | low);
    }
    if (seen & NOT_HEX) {
        return lp_fail("bad_hex", name, " is not a hex string");
    }
    return all.count % 2 == 0 || lp_fail("bad_hex", name, " has an odd number of hex digits");
}

bool lp_parse_bytes(token *word, const char *name) {
    return lp_decode_bytes(*word, name, (uint8_t *)word->text, &word->length);
}

bool lp_require_length(size_t length, const char *name, size_t wanted) {
    if (length != wanted) {
        lp_begin_error("bad_length");
        lp_put(name);
        lp_put(" must be ");
        lp_put_decimal(wanted);
        lp_put(" bytes");
        lp_end_line();
    }
    return length == wanted;
}
