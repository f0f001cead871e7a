/* Overwrites secrets, in the engines and in memory. */

#include <string.h>

#include "core/job.h"
#include "core/loader.h"
#include "core/status.h"
#include "litepair/port.h"

void lp_wipe_bytes(void *bytes, size_t length) {
    memset(bytes, 0, length);
    __asm__ volatile("" : : "r"(bytes) : "memory");
}

/* The operands must be zeros. The resident program's constants stay. */
static lp_status clear_registers(lp_device *device, unsigned index) {
    const lp_program *program = device->resident[index].program;
    const unsigned end = program ? program->first_constant : lp_engines[index].registers;
    const unsigned batch = LP_MAX_JOB_WORDS / lp_engines[index].operand_words;
    for (unsigned first = 0; first < end;) {
        lp_step *next = device->steps;
        for (; first < end && next < &device->steps[LP_MAX_STEPS]; first += batch) {
            const unsigned count = end - first < batch ? end - first : batch;
            *next++ = lp_make_step(LP_STEP_LOAD_REGISTERS, device->operands, first, count);
        }
        TRY(lp_execute_job(device, index, next, 0));
    }
    return LP_OK;
}

/* It borrows the start of the program memory, and puts back what was there. */
static lp_status scrub_units(lp_device *device, unsigned index) {
    const lp_engine *engine = &lp_engines[index];
    struct lp_code *const code = device->resident[index].code;
    const unsigned borrowed = engine->scrub.code_end;
    lp_step *next = device->steps;
    *next++ = lp_make_step(LP_STEP_LOAD_REGISTERS, engine->scrub_operands, 0, LP_SCRUB_OPERANDS);
    *next++ = lp_make_step(LP_STEP_LOAD_PROGRAM, engine->scrub_code, 0, borrowed);
    *next++ = lp_make_step(LP_STEP_RUN, NULL, engine->scrub.address, 0);
    for (struct lp_code *each = code; each < &code[LP_RESIDENT_PROGRAMS]; each++) {
        if (each->instructions && each->program->base == 0) { /* At most one is. */
            const unsigned held = each->instructions < borrowed ? each->instructions : borrowed;
            *next++ = lp_make_step(LP_STEP_LOAD_PROGRAM, each->program->code, 0, held);
        } else {
            lp_note_overwritten(each, 0, borrowed);
        }
    }
    return lp_execute_job(device, index, next, engine->scrub.cycles);
}

static lp_status wipe_engine(lp_device *device, unsigned index) {
    if (!device->resident[index].is_wiped) {
        TRY(lp_prepare_engine(device, index));
        TRY(clear_registers(device, index));
        TRY(scrub_units(device, index));
        device->resident[index].is_wiped = true;
    }
    return LP_OK;
}

/* Out of line, so that lp_wipe's own frame is too small to cover any of an earlier call's data. */
static lp_status __attribute__((noinline)) wipe_engines(lp_device *device) {
    lp_wipe_bytes(device->operands, sizeof device->operands);
    lp_wipe_bytes(device->held_outputs, sizeof device->held_outputs);
    lp_status status = LP_OK;
    for (unsigned index = 0; index < LP_ENGINE_COUNT; index++) {
        const lp_status own = wipe_engine(device, index);
        status = own == LP_OK ? status : own;
    }
    return status;
}

lp_status lp_wipe(lp_device *device) {
    const lp_status status = wipe_engines(device);
    lp_port_wipe();
    return status;
}
