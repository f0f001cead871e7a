/* The driver's own steps, for what runs a program outside the table of curves. */

#pragma once

#include "litepair/litepair.h"

/* Makes `count` big-endian numbers of `size` bytes the device's operands. */
void lp_write_operands(lp_device *device, const lp_program *program, size_t size, size_t count,
                       const uint8_t *numbers);

/* The reverse, from operand number `first` on. */
void lp_read_operands(const lp_device *device, const lp_program *program, size_t size, size_t first,
                      size_t count, uint8_t *numbers);

/* Loads what one of the program's engines lacks of an entry, if anything. */
lp_status lp_load_on(lp_device *device, const lp_program *program, unsigned engine, unsigned entry);

/* As lp_require_entry. */
lp_status lp_require_in(lp_device *device, const lp_program *program, unsigned entry);

/* As lp_run, on numbers of `size` bytes. */
lp_status lp_run_program(lp_device *device, const lp_program *program, unsigned entry, size_t size,
                         const uint8_t *inputs, uint8_t *outputs);

/* LP_FAULT_DETECTED unless the program gives its guard answer, which it must have. */
lp_status lp_check_guard_answer(lp_device *device, const lp_program *program, size_t size);

/* Runs a pairing on all of its program's engines, and leaves the result in the operands. */
lp_status lp_run_split(lp_device *device, const lp_program *program, size_t size,
                       const uint8_t *pair);
