#include "classic/primitives.h"

#include <string.h>

#include "core/driver.h"
#include "core/loader.h"
#include "core/operands.h"
#include "core/status.h"

const lp_primitive *lp_find_primitive(const char *operation, size_t bits) {
    for (const lp_primitive *each = lp_primitives; each->operation; each++) {
        if (each->bits >= bits && strcmp(each->operation, operation) == 0) {
            return each;
        }
    }
    return NULL;
}

unsigned lp_largest_entry(const lp_primitive *primitive, size_t inputs) {
    unsigned entry = primitive->last_entry;
    while (entry > 0 && primitive->program.entries[entry].inputs > inputs) {
        entry--;
    }
    return entry;
}

lp_status lp_run_primitive(lp_device *device, const lp_primitive *primitive, unsigned entry,
                           const uint8_t *inputs, uint8_t *outputs) {
    return lp_run_program(device, &primitive->program, entry, primitive->register_bytes, inputs,
                          outputs);
}

lp_status lp_lacking(lp_device *device, const char *cause) {
    device->cause = cause;
    return LP_UNSUPPORTED;
}

lp_status lp_load_primitive(lp_device *device, const lp_primitive *primitive) {
    const lp_program *program = &primitive->program;
    return lp_load_on(device, program, program->engine, primitive->last_entry);
}

lp_status lp_check_primitive(lp_device *device, const lp_primitive *primitive) {
    const lp_program *program = &primitive->program;
    TRY(lp_run_primitive(device, primitive, primitive->last_entry, primitive->sample, NULL));
    const uint32_t checksum =
        lp_add_to_checksum(device->operands, program, primitive->last_entry, 0);
    return checksum == primitive->checksum ? LP_OK : LP_WRONG_ANSWER;
}
