#include "core/faults.h"

#include "core/driver.h"
#include "core/loader.h"
#include "core/scalars.h"
#include "core/status.h"

#define MAX_CONFIRMED_WORDS 4

lp_status lp_confirm(lp_device *device, const lp_curve *curve, unsigned program,
                     const uint8_t *inputs) {
    const lp_program *checker = &curve->programs[program];
    const lp_entry *entry = &checker->entries[LP_ENTRY_CONFIRM];
    const size_t size = curve->field_bytes;
    uint8_t echo[MAX_CONFIRMED_WORDS * LP_MAX_FIELD_BYTES];
    TRY(lp_run(device, curve, program, LP_ENTRY_CONFIRM, inputs, echo));
    const uint8_t *expected = inputs + (entry->inputs - entry->outputs) * size;
    TRY(lp_expect(device, checker, lp_are_equal(echo, expected, entry->outputs * size)));
    return lp_check_guard_answer(device, checker, size, checker->guard_answer);
}
