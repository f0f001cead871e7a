/* Parses the words of a line. */

#include <ctype.h>
#include <string.h>

#include "console/request.h"

#define NOT_HEX 0x10u
#define MIN_QUANTITY 0.001
#define MAX_QUANTITY 100000

bool lp_token_is(token word, const char *keyword) {
    if (word.length != strlen(keyword)) {
        return false;
    }
    for (size_t i = 0; i < word.length; i++) {
        if (tolower((unsigned char)word.text[i]) != keyword[i]) {
            return false;
        }
    }
    return true;
}

static const char *name_of(const void *row) { return *(const char *const *)row; }

const void *lp_parse_name(token word, const char *code, const char *subject, const char *problem,
                          const void *table, size_t row_bytes) {
    for (const char *row = table; name_of(row); row += row_bytes) {
        if (lp_token_is(word, name_of(row))) {
            return row;
        }
    }
    lp_begin_error(code);
    lp_put(subject);
    lp_put(problem);
    for (const char *row = table; name_of(row); row += row_bytes) {
        lp_put(" ");
        lp_put(name_of(row));
    }
    lp_end_line();
    return NULL;
}

const lp_curve *lp_parse_any_curve(token word) {
    const lp_curve *curve = lp_find_curve(word.text, word.length);
    const lp_eta_curve *eta = curve ? NULL : lp_find_eta_curve(word.text, word.length);
    if (eta) {
        lp_fail("unsupported", eta->name, " is broken, and only pair and bench pair take it");
    } else if (!curve) {
        lp_begin_error("unknown_curve");
        lp_put("unknown curve; the curves are");
        for (size_t i = 0; i < LP_CURVE_COUNT; i++) {
            lp_put(" ");
            lp_put(lp_curves[i].name);
        }
        for (eta = lp_eta_curves; eta->name; eta++) {
            lp_put(" ");
            lp_put(eta->name);
        }
        lp_end_line();
    }
    return curve;
}

bool lp_parse_eta_curve(token word, const lp_eta_curve **curve) {
    *curve = lp_find_eta_curve(word.text, word.length);
    const char *absence = *curve ? (*curve)->program.absence : NULL;
    return !absence || lp_fail("unsupported", "", absence);
}

bool lp_require_program(const lp_curve *curve, unsigned program) {
    const char *absence = curve->programs[program].absence;
    return !absence || lp_fail("unsupported", "", absence);
}

const lp_curve *lp_parse_curve(token word, unsigned program) {
    const lp_curve *curve = lp_parse_any_curve(word);
    return curve && lp_require_program(curve, program) ? curve : NULL;
}

bool lp_parse_decimal(token word, const char *name, uint64_t low, uint64_t high, uint64_t *value) {
    bool is_number = true;
    *value = 0;
    for (size_t i = 0; i < word.length && is_number; i++) {
        const unsigned digit = (unsigned char)word.text[i] - (unsigned)'0';
        is_number = digit <= 9 && *value <= UINT64_MAX / 10 && 10 * *value <= UINT64_MAX - digit;
        *value = 10 * *value + digit;
    }
    if (is_number && low <= *value && *value <= high) {
        return true;
    }
    lp_begin_error("bad_count");
    lp_put(name);
    lp_put(" must be a decimal number from ");
    lp_put_decimal(low);
    lp_put(" to ");
    lp_put_decimal(high);
    lp_end_line();
    return false;
}

bool lp_parse_count(token word, const char *name, uint32_t limit, uint32_t *count) {
    uint64_t value;
    const bool is_parsed = lp_parse_decimal(word, name, 1, limit, &value);
    *count = (uint32_t)value;
    return is_parsed;
}

bool lp_parse_quantity(token word, const char *name, double *quantity) {
    double digits = 0, scale = 1;
    bool past_point = false, is_number = true;
    for (size_t i = 0; i < word.length && is_number; i++) {
        const unsigned digit = (unsigned char)word.text[i] - (unsigned)'0';
        if (word.text[i] == '.' && !past_point) {
            past_point = true;
        } else if ((is_number = digit <= 9)) {
            digits = 10 * digits + digit;
            scale *= past_point ? 10 : 1;
        }
    }
    *quantity = digits / scale;
    return (is_number && *quantity >= MIN_QUANTITY && *quantity <= MAX_QUANTITY) ||
           lp_fail("bad_quantity", name,
                   " must be a decimal number from 0.001 to 100000, such as 2.5");
}

bool lp_parse_choice(token word, const char *name, const char *const *choices, size_t *index) {
    const char *const *found =
        lp_parse_name(word, "usage", name, " must be one of", choices, sizeof *choices);
    *index = found ? (size_t)(found - choices) : 0;
    return found != NULL;
}

/* Returns a digit's value, or NOT_HEX. It neither branches on the digit nor indexes by it. */
static unsigned hex_value(char character) {
    const unsigned digit = (unsigned char)character - (unsigned)'0';
    const unsigned letter = ((unsigned char)character | 0x20u) - (unsigned)'a';
    const unsigned is_digit = 0u - (digit < 10), is_letter = 0u - (letter < 6);
    return (digit & is_digit) | ((letter + 10) & is_letter) | (NOT_HEX & ~(is_digit | is_letter));
}

static token without_prefix(token word) {
    const bool prefixed =
        word.length >= 2 && ((word.text[0] == '0') & ((word.text[1] | 0x20) == 'x'));
    return prefixed ? (token){word.text + 2, word.length - 2} : word;
}

bool lp_parse_number(token word, const char *name, size_t significant, uint8_t *number,
                     size_t length) {
    word = without_prefix(word);
    memset(number, 0, length);
    unsigned seen = word.length ? 0 : NOT_HEX, excess = 0;
    for (size_t place = 0; place < word.length; place++) {
        const unsigned value = hex_value(word.text[word.length - 1 - place]);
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
    size_t significant = 0;
    word = without_prefix(word);
    for (size_t i = 0; i < word.length; i++) {
        if (hex_value(word.text[i]) == NOT_HEX) {
            return false;
        }
        significant += significant || word.text[i] != '0';
    }
    return significant > 2 * bytes;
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
    const token digits = lp_token_is(word, "-") ? (token){word.text, 0} : without_prefix(word);
    unsigned seen = digits.length % 2 ? hex_value(digits.text[digits.length - 1]) : 0;
    *length = digits.length / 2;
    for (size_t i = 0; i < digits.length / 2; i++) {
        const unsigned high = hex_value(digits.text[2 * i]),
                       low = hex_value(digits.text[2 * i + 1]);
        seen |= high | low;
        bytes[i] = (uint8_t)(high << 4 | low);
    }
    if (seen & NOT_HEX) {
        return lp_fail("bad_hex", name, " is not a hex string");
    }
    return digits.length % 2 == 0 || lp_fail("bad_hex", name, " has an odd number of hex digits");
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
