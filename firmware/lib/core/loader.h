/* Keeps track of the microcode that each engine holds. */

#pragma once

#include "litepair/litepair.h"

/* Begins the device's steps with those that load what an engine lacks. Returns the next step. */
lp_step *lp_describe_loading(lp_device *device, const lp_program *program, unsigned engine,
                             const lp_entry *entry);

/* Loads what one of the program's engines lacks of an entry, if anything. */
lp_status lp_load_on(lp_device *device, const lp_program *program, unsigned engine, unsigned entry);

/* As lp_require_entry. */
lp_status lp_require_in(lp_device *device, const lp_program *program, unsigned entry);

/*
 * Makes the program's next run load it anew. No earlier fault then lingers in it, and the time does
 * not depend on what the engine held.
 */
void lp_unload(lp_device *device, const lp_program *program);

/* LP_OK if a check of the program's work holds. Else LP_FAULT_DETECTED, and it is unloaded. */
lp_status lp_expect(lp_device *device, const lp_program *program, bool holds);
