#include "core/job.h"

#include <stdatomic.h>

#include "core/soc.h"
#include "litepair/port.h"

/* The timer of a job that only moves a few words must not run out before the job begins. */
#define SETUP_WORDS 64

void lp_forget_programs(lp_device *device, unsigned engine) {
    struct lp_resident *const resident = &device->resident[engine];
    *resident = (struct lp_resident){.is_wiped = resident->is_wiped};
}

static void stop(lp_device *device, unsigned engine) {
    LP_WRITE_REGISTER(lp_engines[engine].base + LP_REGISTER_STOP, 1);
    lp_forget_programs(device, engine);
}

lp_status lp_prepare_engine(lp_device *device, unsigned engine) {
    const uintptr_t base = lp_engines[engine].base;
    if (!is_own_gateware() ||
        LP_READ_REGISTER(base + LP_REGISTER_SIGNATURE) != lp_engines[engine].signature) {
        return LP_WRONG_GATEWARE;
    }
    if (LP_READ_REGISTER(base + LP_REGISTER_STATUS) != LP_CORE_DONE) {
        stop(device, engine);
    }
    return LP_OK;
}

static uint32_t cycle_limit(const lp_engine *engine, const lp_step *step, uint32_t cycles) {
    uint32_t words = SETUP_WORDS;
    for (; step->kind != LP_STEP_END; step++) {
        const bool is_code = step->kind == LP_STEP_LOAD_PROGRAM;
        words +=
            step->count * (is_code ? engine->instruction_halves : 2 * engine->operand_words) / 2;
    }
    return 2 * cycles + words * LP_BUS_CYCLES_PER_WORD;
}

static const char *cause_of(uint32_t status) {
    switch (status) {
    case LP_CORE_BUSY:
        return "an engine's job hung, and was stopped";
    case LP_CORE_BUS_ERROR:
        return "an engine's job met a bus error";
    case LP_CORE_BAD_DESCRIPTOR:
        return "an engine's job has a bad descriptor";
    case LP_CORE_BAD_INSTRUCTION:
        return "an engine met an illegal instruction";
    default:
        return "an engine was reset during its job";
    }
}

void lp_start_job(lp_device *device, unsigned index, const lp_step *steps, lp_step *end) {
    const uintptr_t base = lp_engines[index].base;
    *end = lp_make_step(LP_STEP_END, NULL, 0, 0);
    device->resident[index].is_wiped = false;
    LP_WRITE_REGISTER(base + LP_REGISTER_IRQ_PENDING, 1);
    LP_BEFORE_JOB();
    LP_WRITE_REGISTER(base + LP_REGISTER_JOB, LP_BUS_ADDRESS(steps));
}

lp_status lp_await_job(lp_device *device, unsigned index, const lp_step *steps, uint32_t cycles) {
    const lp_engine *engine = &lp_engines[index];
    LP_WRITE_REGISTER(engine->base + LP_REGISTER_IRQ_ENABLE, 1);
    lp_port_wait(engine, cycle_limit(engine, steps, cycles));
    atomic_signal_fence(memory_order_seq_cst);
    const uint32_t status = LP_READ_REGISTER(engine->base + LP_REGISTER_STATUS);
    device->cycles += LP_READ_REGISTER(engine->base + LP_REGISTER_CYCLES);
    if (status != LP_CORE_DONE) {
        stop(device, index);
        device->cause = cause_of(status);
    }
    LP_WRITE_REGISTER(engine->base + LP_REGISTER_IRQ_PENDING, 1);
    /* The interrupt is shared, and no other engine's may end a wait. */
    LP_WRITE_REGISTER(engine->base + LP_REGISTER_IRQ_ENABLE, 0);
    return status == LP_CORE_DONE ? LP_OK : LP_ENGINE_FAULT;
}

lp_status lp_execute_job(lp_device *device, unsigned index, lp_step *end, uint32_t cycles) {
    lp_start_job(device, index, device->steps, end);
    return lp_await_job(device, index, device->steps, cycles);
}
