/* All that the portable library needs from its platform. A port defines each of these. */

#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "litepair/design.h"

/*
 * Returns once the engine's interrupt is raised, or after at least `cycles` of the engine's clock
 * without one. The CPU must then see what the engine wrote to memory. The library clears the
 * interrupt.
 */
void lp_port_wait(const lp_engine *engine, uint32_t cycles);

/* Overwrites what this thread's finished calls left in its stack, the cache and the registers. */
void lp_port_wipe(void);

/* Only the console and the power measurement need the rest. */

/* Sends one byte to the console, waiting for room if need be. */
void lp_port_write(char byte);

/* Empties the CPU's caches, so that a command's time does not depend on what ran before it. */
void lp_port_empty_caches(void);

/* System clock cycles since any fixed moment. */
uint64_t lp_port_cycles(void);

/* Returns the most bytes that this thread's stack has ever held, and writes how many it can. */
size_t lp_port_stack_used(size_t *size);

/* Waits at least this long, with the CPU asleep. */
void lp_port_sleep_us(uint32_t microseconds);
