/* ecmul and pair. */

#include "request.h"

void lp_command_ecmul(request *request) {
    const token *words = request->arguments;
    const lp_curve *curve = lp_parse_curve(words[0], LP_PROGRAM_ECMUL);
    if (!curve) {
        return;
    }
    const size_t size = curve->field_bytes;
    const bool has_point = request->count > 2;
    uint8_t scalar[LP_MAX_FIELD_BYTES], point[LP_G1_WORDS * LP_MAX_FIELD_BYTES];
    if (!lp_parse_number(words[1], "K", curve->order_bytes, scalar, size) ||
        (has_point && !(lp_parse_coordinate(words[2], "X", curve, 1, point) &&
                        lp_parse_coordinate(words[3], "Y", curve, 1, point + size)))) {
        return;
    }

    lp_start_work(request);
    const lp_status status =
        lp_ecmul(request->device, curve, scalar, has_point ? point : NULL, point);
    if (!lp_finish_work(request, status)) {
        return;
    }
    if (lp_is_infinity(curve, point, LP_G1_WORDS)) {
        lp_put_count("infinity", 1);
    } else {
        lp_put_hex("x", point, size, 1);
        lp_put_hex("y", point + size, size, 1);
    }
    lp_end_with_cost(request);
}

void lp_command_pair(request *request) {
    const token *words = request->arguments;
    const lp_curve *curve = lp_parse_curve(words[0], LP_PROGRAM_PAIRING);
    if (!curve) {
        return;
    }
    const size_t size = curve->field_bytes;
    const bool has_points = request->count > 1;
    uint8_t pair[LP_PAIR_WORDS * LP_MAX_FIELD_BYTES], gt[LP_GT_WORDS * LP_MAX_FIELD_BYTES];
    if (has_points && !(lp_parse_coordinate(words[1], "PX", curve, 1, pair) &&
                        lp_parse_coordinate(words[2], "PY", curve, 1, pair + size) &&
                        lp_parse_coordinate(words[3], "QX", curve, 2, pair + 2 * size) &&
                        lp_parse_coordinate(words[4], "QY", curve, 2, pair + 4 * size))) {
        return;
    }

    lp_start_work(request);
    if (lp_finish_work(request, lp_pair(request->device, curve, has_points ? pair : NULL, gt))) {
        lp_put_hex("gt", gt, size, LP_GT_WORDS);
        lp_end_with_cost(request);
    }
}
