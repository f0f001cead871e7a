/* Point multiplication and addition. */

#include <string.h>

#include "core/driver.h"
#include "core/faults.h"
#include "core/loader.h"
#include "core/operands.h"
#include "core/scalars.h"
#include "core/status.h"
#include "curves/blinding.h"
#include "curves/checks.h"
#include "curves/ecmul.h"

static unsigned multiplier_of(lp_group group) {
    return group == LP_G1 ? LP_PROGRAM_ECMUL : LP_PROGRAM_G2MUL;
}

/* Lays out the reduced scalar and the point, as the multiplier takes them. */
static lp_status prepare(lp_device *device, const lp_curve *curve, lp_group group,
                         const uint8_t *scalar, const uint8_t *point, uint8_t *inputs) {
    /* Only a curve that has the program is sure to have the generator. */
    TRY(lp_require_entry(device, curve, multiplier_of(group), LP_ENTRY_MULTIPLY));
    const size_t size = curve->field_bytes;
    memcpy(inputs + size, point ? point : lp_generator(curve, group), LP_WORDS(group) * size);
    lp_reduce_scalar(curve, scalar, inputs);
    return LP_OK;
}

lp_status lp_multiply_trusted(lp_device *device, const lp_curve *curve, lp_group group,
                              const uint8_t *scalar, const uint8_t *point, uint8_t *product) {
    uint8_t inputs[(1 + LP_G2_WORDS) * LP_MAX_FIELD_BYTES];
    TRY(prepare(device, curve, group, scalar, point, inputs));
    return lp_run(device, curve, multiplier_of(group), LP_ENTRY_MULTIPLY, inputs, product);
}

/* Gives the product, and then that by the related scalar. A comb takes only the first input. */
static lp_status multiply_twice(lp_device *device, const lp_curve *curve, unsigned index,
                                const uint8_t *inputs, uint8_t *products) {
    const lp_program *const program = &curve->programs[index];
    const lp_entry *entry = &program->entries[LP_ENTRY_MULTIPLY];
    const size_t size = curve->field_bytes, place = lp_second_place(entry);
    const size_t stride = lp_engines[program->engine].operand_words;
    uint32_t *const second = lp_operand(device, program, place);
    lp_write_operands(device, program, size, entry->inputs, inputs);
    memcpy(second, device->operands, entry->inputs * stride * sizeof *second);
    lp_relate_scalar(curve, second);
    lp_unload(device, program);
    TRY(lp_run_both(device, program, entry, second));
    lp_read_operands(device, program, size, 0, entry->outputs, products);
    lp_read_operands(device, program, size, place, entry->outputs,
                     products + entry->outputs * size);
    return LP_OK;
}

/* The same, with the design's defences. */
static lp_status multiply_twice_blinded(lp_device *device, const lp_curve *curve, unsigned program,
                                        const uint8_t *inputs, uint8_t *products) {
    lp_multiples wanted = {.program = program, .point = inputs + curve->field_bytes};
    lp_read_number(curve, wanted.scalars[0], inputs);
    memcpy(wanted.scalars[1], wanted.scalars[0], sizeof wanted.scalars[0]);
    lp_relate_scalar(curve, wanted.scalars[1]);
    return lp_multiply_blinded(device, curve, &wanted, products);
}

static unsigned program_for_secret(const lp_curve *curve, lp_group group, bool is_generator) {
    const unsigned comb = curve->blinding ? LP_PROGRAM_MASKED_COMB : LP_PROGRAM_COMB;
    if (is_generator && group == LP_G1 && lp_holds(curve, comb)) {
        return comb;
    }
    const unsigned ladder = group == LP_G1 ? LP_PROGRAM_LADDER : LP_PROGRAM_G2LADDER;
    return curve->blinding ? ladder : multiplier_of(group);
}

lp_status lp_multiply_confirmed(lp_device *device, const lp_curve *curve, lp_group group,
                                const uint8_t *scalar, const uint8_t *point, uint8_t *product) {
    const unsigned program = program_for_secret(curve, group, !point);
    const unsigned confirmer = group == LP_G1 ? LP_PROGRAM_G1CONFIRM : LP_PROGRAM_G2CONFIRM;
    const size_t point_bytes = LP_WORDS(group) * curve->field_bytes;
    uint8_t inputs[(1 + LP_G2_WORDS) * LP_MAX_FIELD_BYTES];
    uint8_t claim[3 * LP_G2_WORDS * LP_MAX_FIELD_BYTES]; /* The two products, and the point. */
    TRY(prepare(device, curve, group, scalar, point, inputs));
    TRY((curve->blinding ? multiply_twice_blinded : multiply_twice)(device, curve, program, inputs,
                                                                    claim));
    memcpy(&claim[2 * point_bytes], inputs + curve->field_bytes, point_bytes);
    TRY(lp_confirm(device, curve, confirmer, claim));
    memcpy(product, claim, point_bytes);
    return LP_OK;
}

lp_status lp_expect_in_group(lp_device *device, const lp_curve *curve, lp_group group,
                             const uint8_t *point) {
    const unsigned program = multiplier_of(group);
    const lp_status status = lp_run_check(device, curve, program, LP_ENTRY_CHECK, point);
    TRY(lp_expect(device, &curve->programs[program], !lp_is_bad_point(status)));
    return status;
}

static lp_status multiply(lp_device *device, const lp_curve *curve, lp_group group,
                          const uint8_t *scalar, const uint8_t *point, uint8_t *product) {
    if (point) {
        const lp_status status = LP_GUARDED(
            device, lp_run_check(device, curve, multiplier_of(group), LP_ENTRY_CHECK, point));
        /* A faulty engine must not put the blame on the point. */
        if (lp_is_bad_point(status)) {
            TRY(lp_expect_in_group(device, curve, group, lp_generator(curve, group)));
        }
        TRY(status);
    }
    return lp_multiply_confirmed(device, curve, group, scalar, point, product);
}

lp_status lp_ecmul(lp_device *device, const lp_curve *curve, const uint8_t *scalar,
                   const uint8_t *point, uint8_t *product) {
    return multiply(device, curve, LP_G1, scalar, point, product);
}

lp_status lp_g2mul(lp_device *device, const lp_curve *curve, const uint8_t *scalar,
                   const uint8_t *point, uint8_t *product) {
    return multiply(device, curve, LP_G2, scalar, point, product);
}

lp_status lp_ecadd(lp_device *device, const lp_curve *curve, const uint8_t *points, uint8_t *sum) {
    for (size_t i = 0; i < 2; i++) {
        const uint8_t *point = points + i * LP_G1_WORDS * curve->field_bytes;
        if (!lp_is_infinity(curve, point, LP_G1_WORDS)) {
            TRY(lp_check_point(device, curve, point));
        }
    }
    return lp_run(device, curve, LP_PROGRAM_ECMUL, LP_ENTRY_ADD, points, sum);
}
