/* Checks a result that was made with a secret, by its mathematics. */

#pragma once

#include "litepair/litepair.h"

/*
 * Runs a program's `confirm` entry, which must give back its last inputs unchanged, and then its
 * guard answer. host/algorithms/curves/confirmations.py says what each checks.
 */
lp_status lp_confirm(lp_device *device, const lp_curve *curve, unsigned program,
                     const uint8_t *inputs);
