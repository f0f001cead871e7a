#include "core/loader.h"

#include "core/job.h"
#include "core/status.h"

/* Moves the program's record to the front. If it has none, the oldest is dropped. */
static struct lp_code *bring_forward(struct lp_code *code, const lp_program *program) {
    size_t at = 0;
    while (at < LP_RESIDENT_PROGRAMS - 1 && code[at].program != program) {
        at++;
    }
    const unsigned instructions = code[at].program == program ? code[at].instructions : 0;
    for (; at > 0; at--) {
        code[at] = code[at - 1];
    }
    *code = (struct lp_code){program, instructions};
    return code;
}

void lp_note_overwritten(struct lp_code *code, unsigned first, unsigned end) {
    if (code->program && code->program->base < end) {
        const unsigned below = first > code->program->base ? first - code->program->base : 0;
        code->instructions = below < code->instructions ? below : code->instructions;
    }
}

lp_step *lp_describe_loading(lp_device *device, const lp_program *program, unsigned engine,
                             const lp_entry *entry) {
    struct lp_resident *resident = &device->resident[engine];
    lp_step *next = device->steps;
    if (resident->program != program) {
        resident->program = program;
        *next++ = lp_make_step(LP_STEP_LOAD_REGISTERS, program->constants, program->first_constant,
                               program->constant_count);
    }
    struct lp_code *const code = bring_forward(resident->code, program);
    if (code->instructions < entry->code_end) {
        const unsigned first = code->instructions & ~1u; /* Even ones begin on a whole word. */
        const unsigned word = first / 2 * lp_engines[engine].instruction_halves;
        *next++ = lp_make_step(LP_STEP_LOAD_PROGRAM, &program->code[word], program->base + first,
                               entry->code_end - first);
        code->instructions = entry->code_end;
        for (size_t other = 1; other < LP_RESIDENT_PROGRAMS; other++) {
            lp_note_overwritten(&code[other], program->base, program->base + entry->code_end);
        }
    }
    return next;
}

lp_status lp_load_on(lp_device *device, const lp_program *program, unsigned engine,
                     unsigned entry) {
    TRY(lp_prepare_engine(device, engine));
    lp_step *const end = lp_describe_loading(device, program, engine, &program->entries[entry]);
    return end == device->steps ? LP_OK : lp_execute_job(device, engine, end, 0);
}

lp_status lp_require_in(lp_device *device, const lp_program *program, unsigned entry) {
    if (lp_has_entry(program, entry)) {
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

void lp_unload(lp_device *device, const lp_program *program) {
    lp_forget_programs(device, program->engine);
}

lp_status lp_expect(lp_device *device, const lp_program *program, bool holds) {
    if (!holds) {
        lp_unload(device, program);
        return LP_FAULT_DETECTED;
    }
    return LP_OK;
}
