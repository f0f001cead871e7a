#include "checks.h"

lp_status lp_run_check(lp_device *device, const lp_curve *curve, unsigned program, unsigned entry,
                       const uint8_t *point) {
    static const lp_status failures[] = {LP_OUT_OF_RANGE, LP_NOT_ON_CURVE, LP_NOT_IN_SUBGROUP};
    const lp_status status = lp_run(device, curve, program, entry, point, NULL);
    const size_t stride = lp_engines[curve->programs[program].engine].operand_words;
    for (size_t i = 0; status == LP_OK && i < sizeof failures / sizeof *failures; i++) {
        if (device->operands[i * stride] != 1) {
            return failures[i];
        }
    }
    return status;
}

lp_status lp_check_point(lp_device *device, const lp_curve *curve, const uint8_t *point) {
    return lp_run_check(device, curve, LP_PROGRAM_ECMUL, LP_ENTRY_CHECK, point);
}

static bool is_zero(const uint8_t *bytes, size_t length) {
    uint8_t any = 0;
    for (size_t i = 0; i < length; i++) {
        any |= bytes[i];
    }
    return any == 0;
}

bool lp_is_infinity(const lp_curve *curve, const uint8_t *point, size_t words) {
    return is_zero(point, words * curve->field_bytes);
}

bool lp_is_gt_one(const lp_curve *curve, const uint8_t *gt) {
    const size_t size = curve->field_bytes;
    return is_zero(gt, size - 1) && gt[size - 1] == 1 &&
           is_zero(gt + size, (LP_GT_WORDS - 1) * size);
}
