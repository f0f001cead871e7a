/* Keeps track of the microcode that each engine holds. */

#pragma once

#include "litepair/litepair.h"

/* Begins the device's steps with those that load what an engine lacks. Returns the next step. */
lp_step *lp_describe_loading(lp_device *device, const lp_program *program, unsigned engine,
                             const lp_entry *entry);

/* Cuts a record short, if the words from `first` to before `end` held some of its code. */
void lp_note_overwritten(struct lp_code *code, unsigned first, unsigned end);

/* Loads what one of the program's engines lacks of an entry, if anything. */
lp_status lp_load_on(lp_device *device, const lp_program *program, unsigned engine, unsigned entry);

/* Whether the firmware has a program, such as a shortcut that it can also do without. */
static inline bool lp_holds(const lp_curve *curve, unsigned program) {
    return !curve->programs[program].absence;
}

static inline bool lp_has_entry(const lp_program *program, unsigned entry) {
    return entry < program->entry_count && program->entries[entry].outputs != 0;
}

/* As lp_require_entry. */
lp_status lp_require_in(lp_device *device, const lp_program *program, unsigned entry);

/*
 * Makes the next run of any program on its engine load it anew. No earlier fault then lingers, and
 * the time does not depend on what the engine held.
 */
void lp_unload(lp_device *device, const lp_program *program);

/* LP_OK if a check of the program's work holds. Else LP_FAULT_DETECTED, and it is unloaded. */
lp_status lp_expect(lp_device *device, const lp_program *program, bool holds);
