#include "litepair/call.h"

#include <string.h>

#include "core/driver.h"
#include "core/operands.h"
#include "core/spelling.h"
#include "core/status.h"

const lp_own_entry *lp_find_entry(const char *name, const char *curve) {
    for (const lp_own_entry *entry = lp_own_entries; entry->name; entry++) {
        if (lp_is_spelled(name, strlen(name), entry->spelling) &&
            lp_is_spelled(curve, strlen(curve), entry->curve_spellings)) {
            return entry;
        }
    }
    return NULL;
}

static lp_status refuse(lp_device *device, const char *cause) {
    device->cause = cause;
    return cause ? LP_UNSUPPORTED : LP_OK;
}

lp_status lp_call(lp_device *device, const lp_own_entry *entry, const uint8_t *inputs,
                  uint8_t *outputs) {
    TRY(refuse(device, entry->absence));
    if (entry->is_variable_time) {
        return refuse(device, "it branches on data, so it would leak secrets; only bench runs it");
    }
    const lp_program *program = entry->program;
    TRY(lp_run_guarded(device, program, &program->entries[entry->known->entry], entry->word_bytes,
                       inputs, entry->known));
    if (outputs) {
        lp_read_operands(device, program, entry->word_bytes, 0, entry->outputs, outputs);
    }
    return LP_OK;
}

void lp_read_call_output(const lp_device *device, const lp_own_entry *entry, size_t index,
                         uint8_t *output) {
    lp_read_operands(device, entry->program, entry->word_bytes, index, 1, output);
}

lp_status lp_check_entry(lp_device *device, const lp_own_entry *entry) {
    TRY(refuse(device, entry->absence));
    const lp_status status = lp_check_guard_answer(device, entry->program, entry->known);
    return status == LP_FAULT_DETECTED ? LP_WRONG_ANSWER : status;
}
