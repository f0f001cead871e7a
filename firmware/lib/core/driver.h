/* Runs a program's entry on numbers: loads what is missing, and guards the result if asked to. */

#pragma once

#include "litepair/litepair.h"

/* As lp_run, on numbers of `size` bytes, and for a program outside the table of curves too. */
lp_status lp_run_program(lp_device *device, const lp_program *program, unsigned entry, size_t size,
                         const uint8_t *inputs, uint8_t *outputs);

/* Runs an entry twice, with `known` between the runs if it is not NULL, as LP_GUARDED describes. */
lp_status lp_run_guarded(lp_device *device, const lp_program *program, const lp_entry *entry,
                         size_t size, const uint8_t *inputs, const lp_guard_answer *known);

/* LP_FAULT_DETECTED unless the program gives this answer. */
lp_status lp_check_guard_answer(lp_device *device, const lp_program *program, size_t size,
                                const lp_guard_answer *known);
