/* Builds a job's descriptor, starts an engine and collects its result. */

#include <stdatomic.h>

#include "checks.h"
#include "litepair/port.h"
#include "litepair_registers.h"
#include "soc.h"

static volatile uint32_t *engine_register(const lp_engine *engine, unsigned offset) {
    return (volatile uint32_t *)(engine->base + offset);
}

static lp_step step(uint32_t kind, const void *address, unsigned first, unsigned count) {
    return (lp_step){kind, (uint32_t)(uintptr_t)address, (uint16_t)first, (uint16_t)count};
}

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
        *next++ = step(LP_STEP_LOAD_REGISTERS, program->constants, program->first_constant,
                       program->constant_count);
    }
    if (resident->instructions < entry->code_end) {
        const unsigned first = resident->instructions & ~1u; /* Even ones begin on a whole word. */
        const unsigned word = first / 2 * lp_engines[program->engine].instruction_halves;
        *next++ = step(LP_STEP_LOAD_PROGRAM, &program->code[word], first, entry->code_end - first);
        resident->instructions = entry->code_end;
    }
    return next;
}

static bool execute_job(lp_device *device, const lp_engine *engine) {
    *engine_register(engine, LP_REGISTER_IRQ_PENDING) = 1;
    *engine_register(engine, LP_REGISTER_IRQ_ENABLE) = 1;
    /* VexRiscv writes through its cache in order, so only the compiler needs a fence. */
    atomic_signal_fence(memory_order_seq_cst);
    *engine_register(engine, LP_REGISTER_JOB) = (uint32_t)(uintptr_t)device->steps;
    lp_port_wait(engine);
    atomic_signal_fence(memory_order_seq_cst);
    *engine_register(engine, LP_REGISTER_IRQ_PENDING) = 1;
    device->cycles += *engine_register(engine, LP_REGISTER_CYCLES);
    return *engine_register(engine, LP_REGISTER_STATUS) == LP_CORE_DONE;
}

/* With no inputs, the job only loads the microcode. */
static lp_status submit(lp_device *device, const lp_program *program, const lp_entry *entry,
                        size_t size, const uint8_t *inputs) {
    const lp_engine *engine = &lp_engines[program->engine];
    if (!is_own_gateware() ||
        *engine_register(engine, LP_REGISTER_SIGNATURE) != engine->signature) {
        return LP_WRONG_GATEWARE;
    }

    lp_step *next = describe_loading(device, program, entry);
    if (inputs) {
        const size_t stride = engine->operand_words;
        for (size_t i = 0; i < entry->inputs; i++) {
            to_operand(&device->operands[i * stride], stride, &inputs[i * size], size);
        }
        *next++ = step(LP_STEP_LOAD_REGISTERS, device->operands, 0, entry->inputs);
        *next++ = step(LP_STEP_RUN, NULL, entry->address, 0);
        *next++ = step(LP_STEP_STORE_REGISTERS, device->operands, 0, entry->outputs);
    }
    *next = step(LP_STEP_END, NULL, 0, 0);
    if (!execute_job(device, engine)) {
        device->resident[program->engine].program = NULL;
        return LP_ENGINE_FAULT;
    }
    return LP_OK;
}

lp_status lp_require_entry(lp_device *device, const lp_curve *curve, unsigned program_index,
                           unsigned entry_index) {
    const lp_program *program = &curve->programs[program_index];
    if (program->entries[entry_index].outputs != 0) {
        return LP_OK;
    }
    device->absence = program->absence ? program->absence : program->shortfall;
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
    TRY(submit(device, program, entry, curve->field_bytes, inputs));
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
