#include "core/faults.h"

#include "core/driver.h"
#include "core/loader.h"
#include "core/operands.h"
#include "core/status.h"

lp_status lp_confirm(lp_device *device, const lp_curve *curve, unsigned program,
                     const uint8_t *inputs) {
    const lp_program *checker = &curve->programs[program];
    TRY(lp_require_in(device, checker, LP_ENTRY_CONFIRM));
    const lp_entry *entry = &checker->entries[LP_ENTRY_CONFIRM];
    const lp_guard_answer *known = checker->guard_answer;
    lp_write_operands(device, checker, curve->field_bytes, entry->inputs, inputs);
    const uint32_t *last = lp_operand(device, checker, entry->inputs - entry->outputs);
    const size_t words = entry->outputs * lp_engines[checker->engine].operand_words;
    for (size_t i = 0; i < words; i++) {
        device->held_outputs[i] = last[i];
    }
    /* An earlier call's known answer must not stand in for this one's. */
    uint32_t *const answer = lp_operand(device, checker, lp_second_place(entry));
    answer[0] = answer[1] = 0;
    TRY(lp_run_both(device, checker, entry, known->operands));

    uint32_t difference = lp_add_to_checksum(answer, checker, known->entry, 0) ^ known->checksum;
    for (size_t i = 0; i < words; i++) {
        difference |= device->operands[i] ^ device->held_outputs[i];
    }
    return lp_expect(device, checker, difference == 0);
}
