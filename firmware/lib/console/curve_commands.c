/* ecmul, g2mul, x25519 and pair. */

#include <string.h>

#include "console/request.h"
#include "console/slots.h"
#include "core/status.h"
#include "litepair/encodings.h"

/* Reads X Y or, if the line lacks a word, a SEC1 string. That is left for the work to decode. */
static bool parse_point(request *request, token *words, const char *const *names,
                        const lp_curve *curve, size_t parts, bool is_joined, uint8_t *point) {
    if (!is_joined) {
        return lp_parse_coordinate(words[0], names[0], curve, parts, point) &&
               lp_parse_coordinate(words[1], names[1], curve, parts,
                                   point + parts * curve->field_bytes);
    }
    if (parts != 1 || !lp_is_sec1(words[0], curve)) {
        lp_refuse_count(request->command, true);
        return false;
    }
    return lp_parse_bytes(&words[0], "the point");
}

static lp_status multiply_decoded(lp_device *device, const lp_curve *curve, const uint8_t *scalar,
                                  token sec1, uint8_t *product) {
    uint8_t point[LP_G1_WORDS * LP_MAX_FIELD_BYTES];
    TRY(LP_GUARDED(device, lp_decode_point(device, curve, lp_bytes_of(sec1), point)));
    return lp_ecmul(device, curve, scalar, point, product);
}

static lp_status pair_decoded(lp_device *device, const lp_curve *curve, token sec1, uint8_t *pair,
                              uint8_t *gt) {
    TRY(lp_decode_point(device, curve, lp_bytes_of(sec1), pair));
    return lp_pair(device, curve, pair, gt);
}

/* A coordinate has one part in G1 and two in G2. */
static void multiply(request *request, size_t parts) {
    token *const words = request->arguments;
    const lp_curve *curve =
        lp_parse_curve(words[0], parts == 1 ? LP_PROGRAM_ECMUL : LP_PROGRAM_G2MUL);
    if (!curve) {
        return;
    }
    const size_t size = curve->field_bytes;
    const bool has_point = request->count > 2, is_joined = request->count == 3;
    uint8_t scalar[LP_MAX_FIELD_BYTES], point[LP_G2_WORDS * LP_MAX_FIELD_BYTES];
    if (!(lp_names_slot(words[1])
              ? lp_parse_key(request->device, words[1], curve->name, false, scalar)
              : lp_parse_number(words[1], "K", curve->order_bytes, scalar, size)) ||
        (has_point && !parse_point(request, &words[2], (const char *[]){"X", "Y"}, curve, parts,
                                   is_joined, point))) {
        return;
    }

    uint8_t product[sizeof point];
    lp_start_work(request);
    while (lp_repeat_work(
        request, is_joined
                     ? multiply_decoded(request->device, curve, scalar, words[2], product)
                     : (parts == 1 ? lp_ecmul : lp_g2mul)(request->device, curve, scalar,
                                                          has_point ? point : NULL, product))) {
    }
    if (!lp_finish_work(request)) {
        return;
    }
    if (lp_is_infinity(curve, product, 2 * parts)) {
        lp_put_count("infinity", 1);
    } else {
        lp_put_hex("x", product, size, parts);
        lp_put_hex("y", product + parts * size, size, parts);
    }
    lp_end_with_cost(request);
}

void lp_command_ecmul(request *request) {
    const token x = request->arguments[2];
    const bool in_fp2 = request->count > 2 && memchr(x.text, ',', x.length);
    multiply(request, in_fp2 ? 2 : 1);
}

void lp_command_g2mul(request *request) { multiply(request, 2); }

static bool parse_x25519_string(token *word, const char *name) {
    return lp_parse_bytes(word, name) && lp_require_length(word->length, name, LP_X25519_BYTES);
}

void lp_command_x25519(request *request) {
    token *const k = &request->arguments[0], *const u = &request->arguments[1];
    uint8_t held[LP_X25519_BYTES], result[LP_X25519_BYTES];
    const uint8_t *const scalar = lp_names_slot(*k) ? held : (uint8_t *)k->text;
    if (!lp_require_program(LP_CURVE25519, LP_PROGRAM_X25519) ||
        !(scalar == held ? lp_parse_key(request->device, *k, "x25519", true, held)
                         : parse_x25519_string(k, "K")) ||
        !parse_x25519_string(u, "U")) {
        return;
    }
    lp_start_work(request);
    while (
        lp_repeat_work(request, lp_x25519(request->device, scalar, (uint8_t *)u->text, result))) {
    }
    if (lp_finish_work(request)) {
        lp_put_hex("u", result, sizeof result, 1);
        lp_end_with_cost(request);
    }
}

static void pair_on_prime(request *request) {
    token *const words = request->arguments;
    const lp_curve *curve = lp_parse_curve(words[0], LP_PROGRAM_PAIRING);
    if (!curve) {
        return;
    }
    const size_t size = curve->field_bytes;
    const bool has_points = request->count > 1, is_joined = request->count == 4;
    uint8_t pair[LP_PAIR_WORDS * LP_MAX_FIELD_BYTES], gt[LP_GT_WORDS * LP_MAX_FIELD_BYTES];
    if (has_points && !(parse_point(request, &words[1], (const char *[]){"PX", "PY"}, curve, 1,
                                    is_joined, pair) &&
                        parse_point(request, &words[3 - is_joined], (const char *[]){"QX", "QY"},
                                    curve, 2, false, pair + 2 * size))) {
        return;
    }

    lp_start_work(request);
    while (lp_repeat_work(
        request, is_joined ? pair_decoded(request->device, curve, words[1], pair, gt)
                           : lp_pair(request->device, curve, has_points ? pair : NULL, gt))) {
    }
    if (lp_finish_work(request)) {
        lp_put_hex("gt", gt, size, curve->gt_words);
        lp_end_with_cost(request);
    }
}

void lp_command_pair(request *request) {
    const lp_eta_curve *eta;
    if (!lp_parse_eta_curve(request->arguments[0], &eta)) {
        return;
    }
    if (LP_HAS_ETA && eta) {
        request->count == 4 ? lp_refuse_count(request->command, true)
                            : lp_pair_on_eta(request, eta);
    } else {
        pair_on_prime(request);
    }
}
