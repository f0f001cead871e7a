/* Runs a program's entry on numbers: loads what is missing, and guards the result if asked to. */

#include <string.h>

#include "checks.h"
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

/* Loads only the microcode that the entry needs and the engine does not hold yet. */
static lp_step *describe_loading(lp_device *device, const lp_program *program,
                                 const lp_entry *entry) {
    struct lp_resident *resident = &device->resident[program->engine];
    lp_step *next = device->steps;
    if (resident->program != program) {
        *resident = (struct lp_resident){.program = program};
        *next++ = lp_make_step(LP_STEP_LOAD_REGISTERS, program->constants, program->first_constant,
                               program->constant_count);
    }
    if (resident->instructions < entry->code_end) {
        const unsigned first = resident->instructions & ~1u; /* Even ones begin on a whole word. */
        const unsigned word = first / 2 * lp_engines[program->engine].instruction_halves;
        *next++ = lp_make_step(LP_STEP_LOAD_PROGRAM, &program->code[word], first,
                               entry->code_end - first);
        resident->instructions = entry->code_end;
    }
    return next;
}

/* With no inputs, the job only loads the microcode. */
static lp_status submit(lp_device *device, const lp_program *program, const lp_entry *entry,
                        size_t size, const uint8_t *inputs) {
    TRY(lp_prepare_engine(device, program->engine));
    lp_step *next = describe_loading(device, program, entry);
    if (inputs) {
        const size_t stride = lp_engines[program->engine].operand_words;
        for (size_t i = 0; i < entry->inputs; i++) {
            to_operand(&device->operands[i * stride], stride, &inputs[i * size], size);
        }
        *next++ = lp_make_step(LP_STEP_LOAD_REGISTERS, device->operands, 0, entry->inputs);
        *next++ = lp_make_step(LP_STEP_RUN, NULL, entry->address, 0);
        *next++ = lp_make_step(LP_STEP_STORE_REGISTERS, device->operands, 0, entry->outputs);
    }
    return lp_execute_job(device, program->engine, next, entry->cycles);
}

/*
 * A flipped bit of the microcode or of a constant would spoil two runs alike, so each has a load
 * of its own. That also makes the time independent of what the engine held.
 */
static lp_status submit_twice(lp_device *device, const lp_program *program, const lp_entry *entry,
                              size_t size, const uint8_t *inputs) {
    const size_t words = entry->outputs * lp_engines[program->engine].operand_words;
    struct lp_resident *resident = &device->resident[program->engine];
    resident->program = NULL;
    TRY(submit(device, program, entry, size, inputs));
    memcpy(device->first_outputs, device->operands, words * sizeof *device->operands);
    resident->program = NULL;
    TRY(submit(device, program, entry, size, inputs));

    uint32_t difference = 0;
    for (size_t i = 0; i < words; i++) {
        difference |= device->first_outputs[i] ^ device->operands[i];
    }
    if (difference != 0) {
        resident->program = NULL;
        return LP_FAULT_DETECTED;
    }
    return LP_OK;
}

lp_status lp_end_guard(lp_device *device, lp_status status) {
    device->guards--;
    return status;
}

lp_status lp_require_entry(lp_device *device, const lp_curve *curve, unsigned program_index,
                           unsigned entry_index) {
    const lp_program *program = &curve->programs[program_index];
    if (program->entries[entry_index].outputs != 0) {
        return LP_OK;
    }
    device->cause = program->absence ? program->absence : program->shortfall;
    return LP_UNSUPPORTED;
}

lp_status lp_load(lp_device *device, const lp_curve *curve, unsigned program_index,
                  unsigned entry_index) {
    const lp_program *program = &curve->programs[program_index];
    TRY(lp_require_entry(device, curve, program_index, entry_index));
    return submit(device, program, &program->entries[entry_index], 0, NULL);
}

lp_status lp_run(lp_device *device, const lp_curve *curve, unsigned program_index,
                 unsigned entry_index, const uint8_t *inputs, uint8_t *outputs) {
    const lp_program *program = &curve->programs[program_index];
    const lp_entry *entry = &program->entries[entry_index];
    TRY(lp_require_entry(device, curve, program_index, entry_index));
    TRY((device->guards ? submit_twice : submit)(device, program, entry, curve->field_bytes,
                                                 inputs));
    if (outputs) {
        lp_read_outputs(device, curve, program_index, 0, entry->outputs, outputs);
    }
    return LP_OK;
}

void lp_read_outputs(const lp_device *device, const lp_curve *curve, unsigned program, size_t first,
                     size_t count, uint8_t *outputs) {
    const size_t size = curve->field_bytes;
    const size_t stride = lp_engines[curve->programs[program].engine].operand_words;
    for (size_t i = 0; i < count; i++) {
        from_operand(&outputs[i * size], size, &device->operands[(first + i) * stride]);
    }
}
