/* Runs a program's entry on numbers: loads what is missing, and guards the result if asked to. */

#pragma once

#include "litepair/litepair.h"

/* As lp_run, on numbers of `size` bytes, and for a program outside the table of curves too. */
lp_status lp_run_program(lp_device *device, const lp_program *program, unsigned entry, size_t size,
                         const uint8_t *inputs, uint8_t *outputs);

static inline size_t lp_second_place(const lp_entry *entry) {
    return entry->inputs > entry->outputs ? entry->inputs : entry->outputs;
}

/*
 * Runs a `multiply` or `confirm` entry on the device's operands and then on `second`, in one job.
 * The second outputs begin at the operand that `lp_second_place` gives.
 */
lp_status lp_run_both(lp_device *device, const lp_program *program, const lp_entry *entry,
                      const uint32_t *second);

/*
 * The same in a program without pages, in two halves, between which the CPU can prepare `second`.
 * A later entry, `last`, then takes the outputs of both runs, and its own become the device's
 * operands.
 */
lp_status lp_start_first(lp_device *device, const lp_program *program, const lp_entry *entry,
                         const lp_entry *last);
lp_status lp_run_second_then(lp_device *device, const lp_program *program, const lp_entry *entry,
                             const uint32_t *second, const lp_entry *last);

/* Runs an entry twice, with `known` between the runs if it is not NULL, as LP_GUARDED describes. */
lp_status lp_run_guarded(lp_device *device, const lp_program *program, const lp_entry *entry,
                         size_t size, const uint8_t *inputs, const lp_guard_answer *known);

/* LP_FAULT_DETECTED unless the program gives this answer. */
lp_status lp_check_guard_answer(lp_device *device, const lp_program *program,
                                const lp_guard_answer *known);
