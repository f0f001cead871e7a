/*
 * Engines that follow descriptors but run no microcode. A job whose answer is on record gets that
 * answer, and any other a hash of its operands. CYCLES holds the hash too, so that a misread
 * operand shows even in a reply of one bit.
 */

#include <sanitizer/asan_interface.h>
#include <string.h>

#include "litepair/litepair.h"
#include "litepair_registers.h"
#include "require.h"
#include "stand_in.h"

#define MAX_FILE_WORDS 0x8000
#define MAX_OPERAND_BYTES (4 * LP_MAX_JOB_WORDS)
#define WINDOW_BYTES 0x20

extern const lp_known_answer recorded_jobs[];

typedef struct {
    uint32_t status, cycles;
    uint8_t file[4 * MAX_FILE_WORDS]; /* Each register has its lowest byte first. */
} core;

static core cores[LP_ENGINE_COUNT];
static mishap planned;
static unsigned jobs, unlucky_job, last_job;

void reset_engines(mishap what, unsigned job, unsigned job_limit) {
    planned = what, jobs = 0, unlucky_job = job, last_job = job_limit - 1;
    for (size_t i = 0; i < LP_ENGINE_COUNT; i++) {
        cores[i].status = LP_CORE_STOPPED;
    }
}

/* All that a job names is static, and so within 2 GiB of any table. */
uint32_t stand_in_bus_address(const void *pointer) {
    return (uint32_t)((uintptr_t)pointer - (uintptr_t)lp_engines);
}

static void *memory_at(uint32_t address, size_t bytes) {
    void *pointer = (void *)((uintptr_t)lp_engines + (intptr_t)(int32_t)address);
    REQUIRE(!__asan_region_is_poisoned(pointer, bytes), "a job stays within its buffers");
    return pointer;
}

static uint64_t mix(uint64_t hash, uint8_t byte) {
    hash = (hash ^ byte) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

static const uint8_t *look_up(const lp_known_answer *table, const lp_known_answer *job,
                              size_t input_bytes) {
    for (; table->operation; table++) {
        if (table->curve == job->curve && table->program == job->program &&
            table->entry == job->entry && memcmp(table->inputs, job->inputs, input_bytes) == 0) {
            return table->outputs;
        }
    }
    return NULL;
}

static size_t flags_of(unsigned entry) {
    switch (entry) {
    case LP_ENTRY_CHECK:
    case LP_ENTRY_CHECK_CURVE:
    case LP_ENTRY_CHECK_G2:
    case LP_ENTRY_COMBINE:
    case LP_ENTRY_DECOMPRESS:
    case LP_ENTRY_ORDINATE:
        return 3;
    case LP_ENTRY_MAP:
    case LP_ENTRY_PRODUCT:
        return 1;
    default:
        return 0;
    }
}

/* A zero first byte keeps each number below the modulus and the order. */
static void invent(uint8_t *outputs, size_t count, size_t size, unsigned entry, uint64_t hash) {
    memset(outputs, 0, count * size);
    for (size_t i = 0; i < count; i++) {
        uint8_t *number = &outputs[i * size];
        if (entry == LP_ENTRY_FINISH || entry == LP_ENTRY_PRODUCT || i < flags_of(entry)) {
            number[size - 1] = i <= flags_of(entry); /* A product of pairings is one. */
            continue;
        }
        for (size_t at = 1; at < size; at++) {
            number[at] = (uint8_t)(hash = mix(hash, 1));
        }
    }
}

/* A wrong verdict lasts for two jobs, since a guarded call runs each twice and compares them. */
static void spoil(uint8_t *outputs, size_t count, size_t size, unsigned entry) {
    const bool is_now = jobs == unlucky_job, is_repeat = jobs == unlucky_job + 1;
    const size_t flag = (size_t)planned - FIRST_FLAG_FAILS;
    if (planned == BIT_FLIPS && is_now) {
        outputs[size - 1] ^= 1;
    } else if (planned == RESULT_IS_ZERO && (is_now || is_repeat)) {
        memset(outputs, 0, count * size);
    } else if (flag < flags_of(entry) && flag < count && (is_now || is_repeat)) {
        outputs[(flag + 1) * size - 1] = 0;
    }
}

static lp_known_answer identify(const lp_program *program, unsigned address) {
    const lp_curve *curve = lp_curves;
    while ((uintptr_t)program - (uintptr_t)curve->programs >= LP_PROGRAM_COUNT * sizeof *program) {
        REQUIRE(++curve < lp_curves + LP_CURVE_COUNT, "the resident program is a curve's");
    }
    unsigned entry = 0;
    while (!program->entries[entry].outputs || program->entries[entry].address != address) {
        REQUIRE(++entry < program->entry_count, "a job runs an entry of the resident program");
    }
    return (lp_known_answer){
        .curve = curve, .program = (unsigned)(program - curve->programs), .entry = entry};
}

static void run(core *core, size_t stride, const lp_program *program, unsigned address) {
    lp_known_answer job = identify(program, address);
    const lp_entry *entry = &program->entries[job.entry];
    const size_t size = job.curve->field_bytes;
    uint8_t inputs[MAX_OPERAND_BYTES], outputs[MAX_OPERAND_BYTES];
    uint64_t hash = mix(mix(mix(1, job.curve - lp_curves), job.program), job.entry);
    for (size_t i = 0; i < entry->inputs; i++) {
        for (size_t at = 0; at < size; at++) {
            hash = mix(hash, inputs[i * size + at] = core->file[i * stride + size - 1 - at]);
        }
    }
    core->cycles = (uint32_t)hash;

    job.inputs = inputs;
    const uint8_t *known = look_up(lp_known_answers, &job, entry->inputs * size);
    if (known || (known = look_up(recorded_jobs, &job, entry->inputs * size))) {
        memcpy(outputs, known, entry->outputs * size);
    } else if (job.entry == LP_ENTRY_CONFIRM) {
        memcpy(outputs, &inputs[(entry->inputs - entry->outputs) * size], entry->outputs * size);
    } else {
        invent(outputs, entry->outputs, size, job.entry, hash);
    }
    spoil(outputs, entry->outputs, size, job.entry);
    memset(core->file, 0, entry->outputs * stride);
    for (size_t i = 0; i < entry->outputs; i++) {
        for (size_t at = 0; at < size; at++) {
            core->file[i * stride + size - 1 - at] = outputs[i * size + at];
        }
    }
}

static bool is_eta(const lp_program *program) {
    for (const lp_eta_curve *curve = lp_eta_curves; curve->name; curve++) {
        if (program == &curve->program) {
            return true;
        }
    }
    return false;
}

/* Its check passes for half of all pairs, and its pairing is whatever the registers held. */
static void run_eta(core *core, size_t stride, const lp_program *program, unsigned address) {
    if (address == program->entries[LP_ENTRY_CHECK].address) {
        const uint8_t is_on_curve = core->file[0] & 1;
        memset(core->file, 0, stride);
        core->file[0] = is_on_curve;
    }
}

/* These leave the registers as they were. */
static bool is_primitive_or_own(const lp_program *program) {
    for (const lp_own_entry *each = lp_own_entries; each->name; each++) {
        if (program == each->program) {
            return true;
        }
    }
    for (const lp_primitive *each = lp_primitives; each->operation; each++) {
        if (program == &each->program) {
            return true;
        }
    }
    return false;
}

static void follow(unsigned index, uint32_t descriptor) {
    const lp_engine *engine = &lp_engines[index];
    const size_t stride = 4 * engine->operand_words;
    const lp_device *device = memory_at(descriptor - offsetof(lp_device, steps), sizeof(lp_device));
    REQUIRE(engine->registers * engine->operand_words <= MAX_FILE_WORDS, "the stand-in has room");
    bool is_scrub = false;
    for (const lp_step *step = device->steps; step->kind != LP_STEP_END; step++) {
        REQUIRE(step < &device->steps[LP_MAX_STEPS], "a descriptor ends");
        if (step->kind == LP_STEP_LOAD_PROGRAM) {
            const size_t words = (step->count * engine->instruction_halves + 1) / 2;
            is_scrub |= memory_at(step->address, 4 * words) == engine->scrub_code;
        } else if (step->kind != LP_STEP_RUN) {
            REQUIRE(step->first + step->count <= engine->registers, "a job's registers exist");
            const size_t bytes = step->count * stride;
            void *memory = memory_at(step->address, bytes);
            void *registers = &cores[index].file[step->first * stride];
            const bool is_load = step->kind == LP_STEP_LOAD_REGISTERS;
            memcpy(is_load ? registers : memory, is_load ? memory : registers, bytes);
        } else if (!is_scrub && !is_primitive_or_own(device->resident[index].program)) {
            const lp_program *program = device->resident[index].program;
            (is_eta(program) ? run_eta : run)(&cores[index], stride, program,
                                              step->first - program->base);
        }
    }
}

static uint32_t next_status(void) {
    static const uint32_t endings[MISHAP_COUNT] = {
        [JOB_HANGS] = LP_CORE_BUSY,
        [JOB_MEETS_BUS_ERROR] = LP_CORE_BUS_ERROR,
        [JOB_HAS_BAD_DESCRIPTOR] = LP_CORE_BAD_DESCRIPTOR,
        [JOB_HAS_BAD_INSTRUCTION] = LP_CORE_BAD_INSTRUCTION,
        [JOB_IS_RESET] = LP_CORE_STOPPED,
    };
    return jobs > last_job ? LP_CORE_BUSY : jobs == unlucky_job ? endings[planned] : LP_CORE_DONE;
}

static unsigned engine_at(uintptr_t address) {
    unsigned index = 0;
    while (address - lp_engines[index].base >= WINDOW_BYTES) {
        REQUIRE(++index < LP_ENGINE_COUNT, "a register belongs to an engine");
    }
    return index;
}

uint32_t stand_in_read(uintptr_t address) {
    const unsigned index = engine_at(address);
    const uintptr_t offset = address - lp_engines[index].base;
    if (offset == LP_REGISTER_SIGNATURE) {
        return lp_engines[index].signature;
    }
    return offset == LP_REGISTER_STATUS ? cores[index].status : cores[index].cycles;
}

void stand_in_write(uintptr_t address, uint32_t value) {
    const unsigned index = engine_at(address);
    const uintptr_t offset = address - lp_engines[index].base;
    core *core = &cores[index];
    if (offset == LP_REGISTER_STOP) {
        core->status = LP_CORE_STOPPED;
    } else if (offset == LP_REGISTER_JOB) {
        core->cycles = 0;
        if ((core->status = next_status()) == LP_CORE_DONE) {
            follow(index, value);
        }
        jobs++;
    }
}
