/* What AES, SHA-512 and the exponentiation share. */

#pragma once

#include "litepair/classic.h"

#define REGISTER_BYTES 16 /* Of a block engine. */

/* Finds an operation's smallest program of at least `bits`, or returns NULL. */
const lp_primitive *lp_find_primitive(const char *operation, size_t bits);

/* Returns the last entry that takes at most `inputs` registers. The first always does. */
unsigned lp_largest_entry(const lp_primitive *primitive, size_t inputs);

/* As lp_run. */
lp_status lp_run_primitive(lp_device *device, const lp_primitive *primitive, unsigned entry,
                           const uint8_t *inputs, uint8_t *outputs);

/* Returns LP_UNSUPPORTED, with its cause. */
lp_status lp_lacking(lp_device *device, const char *cause);
