/* Parses a line's names and decimal numbers. */

#include <ctype.h>
#include <string.h>

#include "console/request.h"

#define MIN_QUANTITY 0.001
#define MAX_QUANTITY 100000

bool lp_token_is(token word, const char *keyword) {
    if (word.length != strlen(keyword)) {
        return false;
    }
    for (size_t i = 0; i < word.length; i++) {
        if (tolower((unsigned char)word.text[i]) != tolower((unsigned char)keyword[i])) {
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
    return !absence || lp_fail("unsupported", "", curve->is_left_out ? curve->absence : absence);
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
