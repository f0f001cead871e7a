/* What the checks against faults share, for the library's own use. */

#pragma once

#include "litepair/litepair.h"

/*
 * Makes the program's next run load it anew. No earlier fault then lingers in it, and the time does
 * not depend on what the engine held.
 */
void lp_unload(lp_device *device, const lp_program *program);

/* LP_OK if a check of the program's work holds. Else LP_FAULT_DETECTED, and it is unloaded. */
lp_status lp_expect(lp_device *device, const lp_program *program, bool holds);

/*
 * Runs a program's `confirm` entry, which must give back its last inputs unchanged, and then its
 * guard answer. host/algorithms/curves/confirmations.py says what each checks.
 */
lp_status lp_confirm(lp_device *device, const lp_curve *curve, unsigned program,
                     const uint8_t *inputs);

/* Continues a checksum, which starts from 0, over the outputs that an entry has just given. */
uint32_t lp_add_to_checksum(const lp_device *device, const lp_program *program, unsigned entry,
                            uint32_t checksum);

/* ecmul.c. */

/* As lp_multiply_trusted, but a product leaves only once it is confirmed. */
lp_status lp_multiply_confirmed(lp_device *device, const lp_curve *curve, lp_group group,
                                const uint8_t *scalar, const uint8_t *point, uint8_t *product);

/* LP_FAULT_DETECTED unless a point that an engine has made is in its group. */
lp_status lp_expect_in_group(lp_device *device, const lp_curve *curve, lp_group group,
                             const uint8_t *point);
