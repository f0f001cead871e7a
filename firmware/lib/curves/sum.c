#include "litepair/sum.h"

#include <string.h>

#include "core/loader.h"
#include "core/scalars.h"
#include "core/status.h"
#include "curves/checks.h"

_Static_assert(LP_ENTRY_TERMS4 - LP_ENTRY_TERMS1 + 1 == LP_MAX_TERMS,
               "there is one entry for each number of terms, in order");

static size_t coordinate_bytes(const lp_sum *sum) { return sum->group * sum->curve->field_bytes; }

void lp_sum_start(lp_sum *sum, const lp_curve *curve, lp_group group) {
    sum->curve = curve;
    sum->group = group;
    sum->program = group == LP_G1 ? LP_PROGRAM_G1SUM : LP_PROGRAM_G2SUM;
    sum->waiting = 0;
    memset(sum->words, 0, 3 * coordinate_bytes(sum));
    sum->words[coordinate_bytes(sum) + curve->field_bytes - 1] = 1; /* Infinity is (0, 1, 0). */
}

static lp_status update(lp_device *device, lp_sum *sum, unsigned entry) {
    return lp_run(device, sum->curve, sum->program, entry, sum->words, sum->words);
}

static lp_status add_waiting_multiples(lp_device *device, lp_sum *sum) {
    if (sum->waiting) {
        TRY(update(device, sum, LP_ENTRY_TERMS1 + sum->waiting - 1));
    }
    sum->waiting = 0;
    return LP_OK;
}

lp_status lp_sum_add(lp_device *device, lp_sum *sum, const uint8_t *point, lp_check check) {
    if (lp_is_infinity(sum->curve, point, LP_WORDS(sum->group))) {
        return LP_OK;
    }
    if (check != LP_CHECK_NOTHING) {
        const unsigned entry = check == LP_CHECK_CURVE ? LP_ENTRY_CHECK_CURVE : LP_ENTRY_CHECK;
        TRY(lp_run_check(device, sum->curve, sum->program, entry, point));
    }
    TRY(add_waiting_multiples(device, sum));
    memcpy(&sum->words[3 * coordinate_bytes(sum)], point, 2 * coordinate_bytes(sum));
    return update(device, sum, LP_ENTRY_ADD);
}

/* G2 takes one term at a time, and so does an engine with room for only one table. */
static bool has_room(const lp_sum *sum) {
    const lp_program *program = &sum->curve->programs[sum->program];
    return sum->waiting < LP_MAX_TERMS && lp_has_entry(program, LP_ENTRY_TERMS1 + sum->waiting);
}

lp_status lp_sum_add_multiple(lp_device *device, lp_sum *sum, const uint8_t *scalar,
                              const uint8_t *point) {
    const lp_curve *curve = sum->curve;
    if (lp_is_infinity(curve, point, LP_WORDS(sum->group))) {
        return LP_OK;
    }
    TRY(lp_run_check(device, curve, sum->program, LP_ENTRY_CHECK, point));
    if (!has_room(sum)) {
        TRY(add_waiting_multiples(device, sum));
    }
    const size_t size = curve->field_bytes, point_bytes = 2 * coordinate_bytes(sum);
    uint8_t *term = &sum->words[3 * coordinate_bytes(sum) + sum->waiting++ * (size + point_bytes)];
    lp_widen(curve, scalar, curve->order_bytes, term);
    memcpy(term + size, point, point_bytes);
    return LP_OK;
}

lp_status lp_sum_finish(lp_device *device, lp_sum *sum, uint8_t *point) {
    TRY(add_waiting_multiples(device, sum));
    return lp_run(device, sum->curve, sum->program, LP_ENTRY_AFFINE, sum->words, point);
}
