#include "faults.h"

#include "checks.h"
#include "driver.h"
#include "scalars.h"

#define MAX_CONFIRMED_WORDS 4

void lp_unload(lp_device *device, const lp_program *program) {
    device->resident[program->engine].program = NULL;
}

lp_status lp_expect(lp_device *device, const lp_program *program, bool holds) {
    if (!holds) {
        lp_unload(device, program);
        return LP_FAULT_DETECTED;
    }
    return LP_OK;
}

lp_status lp_confirm(lp_device *device, const lp_curve *curve, unsigned program,
                     const uint8_t *inputs) {
    const lp_program *checker = &curve->programs[program];
    const lp_entry *entry = &checker->entries[LP_ENTRY_CONFIRM];
    const size_t size = curve->field_bytes;
    uint8_t echo[MAX_CONFIRMED_WORDS * LP_MAX_FIELD_BYTES];
    TRY(lp_run(device, curve, program, LP_ENTRY_CONFIRM, inputs, echo));
    const uint8_t *expected = inputs + (entry->inputs - entry->outputs) * size;
    TRY(lp_expect(device, checker, lp_are_equal(echo, expected, entry->outputs * size)));
    return lp_check_guard_answer(device, checker, size);
}

uint32_t lp_add_to_checksum(const lp_device *device, const lp_program *program, unsigned entry,
                            uint32_t checksum) {
    const size_t words =
        program->entries[entry].outputs * lp_engines[program->engine].operand_words;
    for (size_t i = 0; i < words; i++) {
        checksum = (checksum + device->operands[i]) * LP_CHECKSUM_FACTOR;
        checksum ^= checksum >> 16;
    }
    return checksum;
}
