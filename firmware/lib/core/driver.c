#include "core/driver.h"

#include <string.h>

#include "core/job.h"
#include "core/loader.h"
#include "core/operands.h"
#include "core/split.h"
#include "core/status.h"

/* Runs the steps before `end`, and then a job for each page. */
static lp_status run_pages(lp_device *device, const lp_program *program, lp_step *end,
                           const lp_page *page) {
    const unsigned engine = program->engine;
    TRY(lp_execute_job(device, engine, end, 0));
    for (; page->constants; page++) {
        lp_step *next = device->steps;
        *next++ = lp_make_step(LP_STEP_LOAD_REGISTERS, page->constants, page->first_constant,
                               page->constant_count);
        *next++ = lp_make_step(LP_STEP_RUN, NULL, program->base + page->address, 0);
        TRY(lp_execute_job(device, engine, next, page->cycles));
    }
    return LP_OK;
}

/* Adds the steps that run an entry which has no pages, and returns the next. */
static lp_step *describe_run(lp_step *next, const lp_program *program, const lp_entry *entry,
                             const uint32_t *inputs, uint32_t *outputs) {
    *next++ = lp_make_step(LP_STEP_LOAD_REGISTERS, inputs, 0, entry->inputs);
    *next++ = lp_make_step(LP_STEP_RUN, NULL, program->base + entry->address, 0);
    *next++ = lp_make_step(LP_STEP_STORE_REGISTERS, outputs, 0, entry->outputs);
    return next;
}

/* Runs an entry on one engine, from operands to operands. */
static lp_status run_on(lp_device *device, const lp_program *program, const lp_entry *entry,
                        const uint32_t *inputs, uint32_t *outputs) {
    TRY(lp_prepare_engine(device, program->engine));
    lp_step *next = lp_describe_loading(device, program, program->engine, entry);
    if (entry->first_page) {
        *next++ = lp_make_step(LP_STEP_LOAD_REGISTERS, inputs, 0, entry->inputs);
        TRY(run_pages(device, program, next, &lp_pages[entry->first_page]));
        next = device->steps;
        *next++ = lp_make_step(LP_STEP_STORE_REGISTERS, outputs, 0, entry->outputs);
    } else {
        next = describe_run(next, program, entry, inputs, outputs);
    }
    return lp_execute_job(device, program->engine, next, entry->cycles);
}

lp_status lp_run_both(lp_device *device, const lp_program *program, const lp_entry *entry,
                      const uint32_t *second) {
    uint32_t *const first = device->operands;
    uint32_t *const later = lp_operand(device, program, lp_second_place(entry));
    if (entry->first_page) {
        TRY(run_on(device, program, entry, first, first));
        return run_on(device, program, entry, second, later);
    }
    TRY(lp_prepare_engine(device, program->engine));
    lp_step *next = lp_describe_loading(device, program, program->engine, entry);
    next = describe_run(next, program, entry, first, first);
    next = describe_run(next, program, entry, second, later);
    return lp_execute_job(device, program->engine, next, 2 * entry->cycles);
}

lp_status lp_start_first(lp_device *device, const lp_program *program, const lp_entry *entry,
                         const lp_entry *last) {
    uint32_t *const first = device->operands;
    TRY(lp_prepare_engine(device, program->engine));
    lp_step *next = lp_describe_loading(device, program, program->engine, last);
    next = describe_run(next, program, entry, first, first);
    lp_start_job(device, program->engine, device->steps, next);
    return LP_OK;
}

lp_status lp_run_second_then(lp_device *device, const lp_program *program, const lp_entry *entry,
                             const uint32_t *second, const lp_entry *last) {
    uint32_t *const first = device->operands;
    uint32_t *const later = lp_operand(device, program, entry->outputs);
    TRY(lp_await_job(device, program->engine, device->steps, entry->cycles));
    lp_step *next = describe_run(device->steps, program, entry, second, later);
    next = describe_run(next, program, last, first, first);
    return lp_execute_job(device, program->engine, next, entry->cycles + last->cycles);
}

static lp_status submit(lp_device *device, const lp_program *program, const lp_entry *entry,
                        size_t size, const uint8_t *inputs) {
#if LP_MAX_PARTS > 1
    if (program->parts > 1 && entry == &program->entries[LP_ENTRY_PAIR] && !device->guards) {
        return lp_run_split(device, program, size, inputs);
    }
#endif
    lp_write_operands(device, program, size, entry->inputs, inputs);
    return run_on(device, program, entry, device->operands, device->operands);
}

lp_status lp_check_guard_answer(lp_device *device, const lp_program *program,
                                const lp_guard_answer *known) {
    TRY(run_on(device, program, &program->entries[known->entry], known->operands,
               device->operands));
    return lp_expect(device, program,
                     lp_add_to_checksum(device->operands, program, known->entry, 0) ==
                         known->checksum);
}

/*
 * A flipped bit of the microcode or of a constant would spoil two runs alike, so each has a load
 * of its own. A lasting fault would too, and the known answer between them is there to show it.
 */
lp_status lp_run_guarded(lp_device *device, const lp_program *program, const lp_entry *entry,
                         size_t size, const uint8_t *inputs, const lp_guard_answer *known) {
    const size_t words = entry->outputs * lp_engines[program->engine].operand_words;
    lp_unload(device, program);
    TRY(submit(device, program, entry, size, inputs));
    memcpy(device->held_outputs, device->operands, words * sizeof *device->operands);
    if (known && entry == &program->entries[known->entry]) {
        TRY(lp_check_guard_answer(device, program, known));
    }
    lp_unload(device, program);
    TRY(submit(device, program, entry, size, inputs));

    uint32_t difference = 0;
    for (size_t i = 0; i < words; i++) {
        difference |= device->held_outputs[i] ^ device->operands[i];
    }
    return lp_expect(device, program, difference == 0);
}

lp_status lp_end_guard(lp_device *device, lp_status status) {
    device->guards--;
    return status;
}

lp_status lp_run_program(lp_device *device, const lp_program *program, unsigned entry_index,
                         size_t size, const uint8_t *inputs, uint8_t *outputs) {
    TRY(lp_require_in(device, program, entry_index));
    const lp_entry *entry = &program->entries[entry_index];
    TRY(device->guards ? lp_run_guarded(device, program, entry, size, inputs, program->guard_answer)
                       : submit(device, program, entry, size, inputs));
    if (outputs) {
        lp_read_operands(device, program, size, 0, entry->outputs, outputs);
    }
    return LP_OK;
}

lp_status lp_run(lp_device *device, const lp_curve *curve, unsigned program, unsigned entry,
                 const uint8_t *inputs, uint8_t *outputs) {
    return lp_run_program(device, &curve->programs[program], entry, curve->field_bytes, inputs,
                          outputs);
}

void lp_read_outputs(const lp_device *device, const lp_curve *curve, unsigned program, size_t first,
                     size_t count, uint8_t *outputs) {
    lp_read_operands(device, &curve->programs[program], curve->field_bytes, first, count, outputs);
}
