/* Describes a job to an engine, and sees it through. */

#pragma once

#include "core/soc.h"
#include "litepair/litepair.h"
#include "litepair_registers.h"

static inline lp_step lp_make_step(uint32_t kind, const void *address, unsigned first,
                                   unsigned count) {
    return (lp_step){kind, LP_BUS_ADDRESS(address), (uint16_t)first, (uint16_t)count};
}

/* Drops the device's record of the code and constants that an engine holds. */
void lp_forget_programs(lp_device *device, unsigned engine);

/*
 * Checks the gateware, and stops whatever a reset or a fault left running. The device then forgets
 * what the engine held.
 */
lp_status lp_prepare_engine(lp_device *device, unsigned engine);

/* Starts the steps before `end`, which is overwritten. They must stay until the job is awaited. */
void lp_start_job(lp_device *device, unsigned engine, const lp_step *steps, lp_step *end);

/* The job's microcode takes at most `cycles`. */
lp_status lp_await_job(lp_device *device, unsigned engine, const lp_step *steps, uint32_t cycles);

/* Both of those, on the device's steps. */
lp_status lp_execute_job(lp_device *device, unsigned engine, lp_step *end, uint32_t cycles);
