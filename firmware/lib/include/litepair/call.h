/* The entries of your own programs, which plug-ins add with register_algorithm. */

#pragma once

#include "litepair/litepair.h"

/* Finds PROGRAM.ENTRY on a curve, ignoring case, - and _. Returns NULL if there is none. */
const lp_own_entry *lp_find_entry(const char *name, const char *curve);

/*
 * Runs an entry as LP_GUARDED does: twice, with a known answer between the runs. `inputs` and
 * `outputs` hold as many big-endian numbers of `word_bytes` as the entry says, and may overlap.
 * If `outputs` is NULL, they stay in the device, for lp_read_call_output.
 */
lp_status lp_call(lp_device *device, const lp_own_entry *entry, const uint8_t *inputs,
                  uint8_t *outputs);

/* Copies one of the last call's outputs. */
void lp_read_call_output(const lp_device *device, const lp_own_entry *entry, size_t index,
                         uint8_t *output);

/* Runs an entry once, on stored operands. LP_WRONG_ANSWER if the result is not the model's. */
lp_status lp_check_entry(lp_device *device, const lp_own_entry *entry);
