#include "curves/checks.h"

#include <string.h>

#include "core/operands.h"
#include "core/scalars.h"
#include "core/status.h"

lp_status lp_run_check(lp_device *device, const lp_curve *curve, unsigned program, unsigned entry,
                       const uint8_t *inputs) {
    static const lp_status failures[CHECK_FLAGS] = {LP_OUT_OF_RANGE, LP_NOT_ON_CURVE,
                                                    LP_NOT_IN_SUBGROUP};
    TRY(lp_run(device, curve, program, entry, inputs, NULL));
    const lp_program *ran = &curve->programs[program];
    for (size_t i = 0; i < CHECK_FLAGS && i < ran->entries[entry].outputs; i++) {
        if (device->operands[i * lp_engines[ran->engine].operand_words] != 1) {
            return failures[i];
        }
    }
    return LP_OK;
}

lp_status lp_verify_at_once(lp_device *device, const lp_curve *curve, unsigned program,
                            const uint8_t *inputs, bool *is_settled) {
    TRY(lp_run(device, curve, program, LP_ENTRY_PRODUCT, inputs, NULL));
    const lp_program *ran = &curve->programs[program];
    const uint32_t *gt = lp_operand(device, ran, 1),
                   *end = lp_operand(device, ran, 1 + LP_GT_WORDS);
    const bool is_one =
        *gt == 1 && lp_is_zero((const uint8_t *)(gt + 1), (end - gt - 1) * sizeof *gt);
    *is_settled = device->operands[0] == 1;
    return *is_settled && !is_one ? LP_INVALID : LP_OK;
}

lp_status lp_check_point(lp_device *device, const lp_curve *curve, const uint8_t *point) {
    return lp_run_check(device, curve, LP_PROGRAM_ECMUL, LP_ENTRY_CHECK, point);
}

lp_status lp_check_for_pairing(lp_device *device, const lp_curve *curve, lp_group group,
                               const uint8_t *point) {
    const unsigned entry = group == LP_G1 ? LP_ENTRY_CHECK : LP_ENTRY_CHECK_G2;
    return lp_run_check(device, curve, LP_PROGRAM_PAIRING, entry, point);
}

lp_status lp_combine(lp_device *device, const lp_curve *curve, unsigned program, bool bit,
                     const uint8_t *coordinate, const uint8_t *u_and_v, uint8_t *point) {
    enum { SIZE = 32 };
    uint8_t inputs[4 * SIZE] = {[SIZE - 1] = bit};
    memcpy(&inputs[SIZE], coordinate, SIZE);
    memcpy(&inputs[2 * SIZE], u_and_v, 2 * SIZE);
    TRY(lp_run_check(device, curve, program, LP_ENTRY_COMBINE, inputs));
    lp_read_outputs(device, curve, program, CHECK_FLAGS, LP_G1_WORDS, point);
    return LP_OK;
}

bool lp_is_bad_point(lp_status status) {
    return status == LP_BAD_ENCODING || status == LP_OUT_OF_RANGE || status == LP_NOT_ON_CURVE ||
           status == LP_NOT_IN_SUBGROUP;
}

lp_status lp_as_verdict(lp_status status) { return lp_is_bad_point(status) ? LP_INVALID : status; }

bool lp_is_infinity(const lp_curve *curve, const uint8_t *point, size_t words) {
    return lp_is_zero(point, words * curve->field_bytes);
}

bool lp_is_gt_one(const lp_curve *curve, const uint8_t *gt) {
    const size_t size = curve->field_bytes;
    return lp_is_zero(gt, size - 1) && gt[size - 1] == 1 &&
           lp_is_zero(gt + size, (curve->gt_words - 1) * size);
}
