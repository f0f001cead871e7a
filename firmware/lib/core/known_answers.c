/* The known-answer tests behind `selftest` and `bench`. */

#include <string.h>

#include "litepair/litepair.h"

lp_status lp_check_known_answer(lp_device *device, const lp_known_answer *test) {
    const lp_curve *curve = test->curve;
    const size_t words = curve->programs[test->program].entries[test->entry].outputs;
    uint8_t outputs[LP_GT_WORDS * LP_MAX_FIELD_BYTES];
    const lp_status status =
        lp_run(device, curve, test->program, test->entry, test->inputs, outputs);
    if (status == LP_OK && memcmp(outputs, test->outputs, words * curve->field_bytes) != 0) {
        return LP_WRONG_ANSWER;
    }
    return status;
}
