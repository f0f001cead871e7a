/* Runs a program's entry on numbers: loads what is missing, and guards the result if asked to. */

#include "driver.h"

#include <string.h>

#include "checks.h"
#include "faults.h"
#include "job.h"

/* Converts a big-endian number to an operand, whose words come lowest first. */
static void to_operand(uint32_t *operand, size_t words, const uint8_t *number, size_t size) {
    const uint32_t *const end = operand + words;
    for (; size >= 4; size -= 4) {
        const uint8_t *bytes = &number[size - 4];
        *operand++ = (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
    }
    uint32_t top = 0;
    for (size_t i = 0; i < size; i++) {
        top = top << 8 | number[i];
    }
    for (; operand < end; top = 0) {
        *operand++ = top;
    }
}

static void from_operand(uint8_t *number, size_t size, const uint32_t *operand) {
    for (; size >= 4; size -= 4) {
        const uint32_t word = *operand++;
        uint8_t *bytes = &number[size - 4];
        bytes[0] = word >> 24, bytes[1] = word >> 16, bytes[2] = word >> 8, bytes[3] = word;
    }
    for (size_t i = 0; i < size; i++) {
        number[size - 1 - i] = *operand >> 8 * i;
    }
}

void lp_write_operands(lp_device *device, const lp_program *program, size_t size, size_t count,
                       const uint8_t *numbers) {
    const size_t stride = lp_engines[program->engine].operand_words;
    for (size_t i = 0; i < count; i++) {
        to_operand(&device->operands[i * stride], stride, &numbers[i * size], size);
    }
}

void lp_read_operands(const lp_device *device, const lp_program *program, size_t size, size_t first,
                      size_t count, uint8_t *numbers) {
    const size_t stride = lp_engines[program->engine].operand_words;
    for (size_t i = 0; i < count; i++) {
        from_operand(&numbers[i * size], size, &device->operands[(first + i) * stride]);
    }
}

/* Loads only the microcode that the entry needs and the engine does not hold yet. */
static lp_step *describe_loading(lp_device *device, const lp_program *program, unsigned engine,
                                 const lp_entry *entry) {
    struct lp_resident *resident = &device->resident[engine];
    lp_step *next = device->steps;
    if (resident->program != program) {
        *resident = (struct lp_resident){.program = program};
        *next++ = lp_make_step(LP_STEP_LOAD_REGISTERS, program->constants, program->first_constant,
                               program->constant_count);
    }
    if (resident->instructions < entry->code_end) {
        const unsigned first = resident->instructions & ~1u; /* Even ones begin on a whole word. */
        const unsigned word = first / 2 * lp_engines[engine].instruction_halves;
        *next++ = lp_make_step(LP_STEP_LOAD_PROGRAM, &program->code[word], first,
                               entry->code_end - first);
        resident->instructions = entry->code_end;
    }
    return next;
}

lp_status lp_load_on(lp_device *device, const lp_program *program, unsigned engine,
                     unsigned entry) {
    TRY(lp_prepare_engine(device, engine));
    lp_step *const end = describe_loading(device, program, engine, &program->entries[entry]);
    return end == device->steps ? LP_OK : lp_execute_job(device, engine, end, 0);
}

static lp_status submit(lp_device *device, const lp_program *program, const lp_entry *entry,
                        size_t size, const uint8_t *inputs) {
#if LP_MAX_PARTS > 1
    if (program->parts > 1 && entry == &program->entries[LP_ENTRY_PAIR] && !device->guards) {
        return lp_run_split(device, program, size, inputs);
    }
#endif
    TRY(lp_prepare_engine(device, program->engine));
    lp_step *next = describe_loading(device, program, program->engine, entry);
    lp_write_operands(device, program, size, entry->inputs, inputs);
    *next++ = lp_make_step(LP_STEP_LOAD_REGISTERS, device->operands, 0, entry->inputs);
    *next++ = lp_make_step(LP_STEP_RUN, NULL, entry->address, 0);
    *next++ = lp_make_step(LP_STEP_STORE_REGISTERS, device->operands, 0, entry->outputs);
    return lp_execute_job(device, program->engine, next, entry->cycles);
}

lp_status lp_check_guard_answer(lp_device *device, const lp_program *program, size_t size) {
    const lp_guard_answer *known = program->guard_answer;
    TRY(submit(device, program, &program->entries[known->entry], size, known->inputs));
    return lp_expect(device, program,
                     lp_add_to_checksum(device, program, known->entry, 0) == known->checksum);
}

/*
 * A flipped bit of the microcode or of a constant would spoil two runs alike, so each has a load
 * of its own. A lasting fault would too, and the known answer between them is there to show it.
 */
static lp_status submit_twice(lp_device *device, const lp_program *program, const lp_entry *entry,
                              size_t size, const uint8_t *inputs) {
    const size_t words = entry->outputs * lp_engines[program->engine].operand_words;
    lp_unload(device, program);
    TRY(submit(device, program, entry, size, inputs));
    memcpy(device->held_outputs, device->operands, words * sizeof *device->operands);
    if (program->guard_answer && entry == &program->entries[program->guard_answer->entry]) {
        TRY(lp_check_guard_answer(device, program, size));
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

lp_status lp_require_in(lp_device *device, const lp_program *program, unsigned entry) {
    if (program->entries[entry].outputs != 0) {
        return LP_OK;
    }
    device->cause = program->absence     ? program->absence
                    : program->shortfall ? program->shortfall
                                         : "the curve has no such operation";
    return LP_UNSUPPORTED;
}

lp_status lp_require_entry(lp_device *device, const lp_curve *curve, unsigned program,
                           unsigned entry) {
    return lp_require_in(device, &curve->programs[program], entry);
}

lp_status lp_load(lp_device *device, const lp_curve *curve, unsigned program_index,
                  unsigned entry) {
    const lp_program *program = &curve->programs[program_index];
    TRY(lp_require_in(device, program, entry));
    const unsigned engines = entry == LP_ENTRY_PAIR ? program->parts : 1;
    for (unsigned part = 0; part < engines; part++) {
        TRY(lp_load_on(device, program, program->engine + part, entry));
    }
    return LP_OK;
}

lp_status lp_run_program(lp_device *device, const lp_program *program, unsigned entry_index,
                         size_t size, const uint8_t *inputs, uint8_t *outputs) {
    const lp_entry *entry = &program->entries[entry_index];
    TRY(lp_require_in(device, program, entry_index));
    TRY((device->guards ? submit_twice : submit)(device, program, entry, size, inputs));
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
