/* Checks of untrusted points, for the library's own use. */

#pragma once

#include "litepair/litepair.h"

/* Runs a check entry of a program, and names the first of its three tests that fails. */
lp_status lp_run_check(lp_device *device, const lp_curve *curve, unsigned program, unsigned entry,
                       const uint8_t *point);
