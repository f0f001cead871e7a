/* Runs the parts of a Miller loop on several engines at once. The first then ends the pairing. */

#pragma once

#include "litepair/litepair.h"

/* The result is left in the operands. */
lp_status lp_run_split(lp_device *device, const lp_program *program, size_t size,
                       const uint8_t *pair);
