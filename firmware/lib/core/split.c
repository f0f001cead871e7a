#include "core/split.h"

#include "core/job.h"
#include "core/loader.h"
#include "core/operands.h"
#include "core/status.h"

#if LP_MAX_PARTS > 1

#define STEPS_PER_PART 4

static uint32_t *value_of(lp_device *device, const lp_program *program, unsigned part) {
    const unsigned words = lp_engines[program->engine].operand_words;
    return &device->held_outputs[(part - 1) * program->entries[LP_ENTRY_FINISH].inputs * words];
}

/* The first part's value stays in its engine. */
static void start_part(lp_device *device, const lp_program *program, unsigned part) {
    const lp_entry *entry = &program->entries[LP_ENTRY_PART0 + part];
    lp_step *const steps = &device->steps[STEPS_PER_PART * part], *next = steps;
    *next++ = lp_make_step(LP_STEP_LOAD_REGISTERS, device->operands, 0, entry->inputs);
    *next++ = lp_make_step(LP_STEP_RUN, NULL, program->base + entry->address, 0);
    if (part > 0) {
        *next++ = lp_make_step(LP_STEP_STORE_REGISTERS, value_of(device, program, part), 0,
                               entry->outputs);
    }
    lp_start_job(device, program->engine + part, steps, next);
}

/* Even after one has failed it waits for all, since each writes to the device. */
static lp_status await_parts(lp_device *device, const lp_program *program) {
    const uint64_t before = device->cycles;
    uint64_t latest = before;
    lp_status status = LP_OK;
    for (unsigned part = 0; part < program->parts; part++) {
        device->cycles = before;
        const lp_status own =
            lp_await_job(device, program->engine + part, &device->steps[STEPS_PER_PART * part],
                         program->entries[LP_ENTRY_PART0 + part].cycles);
        status = own == LP_OK ? status : own;
        latest = device->cycles > latest ? device->cycles : latest;
    }
    device->cycles = latest;
    return status;
}

static lp_status join_parts(lp_device *device, const lp_program *program) {
    const lp_entry *join = &program->entries[LP_ENTRY_JOIN];
    const lp_entry *finish = &program->entries[LP_ENTRY_FINISH];
    lp_step *next = device->steps;
    for (unsigned part = 1; part < program->parts; part++) {
        *next++ = lp_make_step(LP_STEP_LOAD_REGISTERS, value_of(device, program, part),
                               finish->inputs, finish->inputs);
        *next++ = lp_make_step(LP_STEP_RUN, NULL, program->base + join->address, 0);
    }
    *next++ = lp_make_step(LP_STEP_RUN, NULL, program->base + finish->address, 0);
    *next++ = lp_make_step(LP_STEP_STORE_REGISTERS, device->operands, 0, finish->outputs);
    return lp_execute_job(device, program->engine, next,
                          (program->parts - 1u) * join->cycles + finish->cycles);
}

lp_status lp_run_split(lp_device *device, const lp_program *program, size_t size,
                       const uint8_t *pair) {
    for (unsigned part = 0; part < program->parts; part++) {
        /* The code of `finish` comes after that of every part, and of `join`. */
        const unsigned last = part == 0 ? LP_ENTRY_FINISH : LP_ENTRY_PART0 + part;
        TRY(lp_load_on(device, program, program->engine + part, last));
    }
    lp_write_operands(device, program, size, program->entries[LP_ENTRY_PART0].inputs, pair);
    for (unsigned part = 0; part < program->parts; part++) {
        start_part(device, program, part);
    }
    TRY(await_parts(device, program));
    return join_parts(device, program);
}

#endif
