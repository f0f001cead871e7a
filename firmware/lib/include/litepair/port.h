/* All that the portable library needs from its platform. A port defines each of these. */

#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "litepair/design.h"

/* Sends one byte to the console, waiting for room if need be. */
void lp_port_write(char byte);

/*
 * Returns once the engine's interrupt is raised, and the CPU can see what the engine wrote to
 * memory. The library clears the interrupt.
 */
void lp_port_wait(const lp_engine *engine);

/* System clock cycles since any fixed moment. */
uint64_t lp_port_cycles(void);

/* Returns the most bytes that this thread's stack has ever held, and writes how many it can. */
size_t lp_port_stack_used(size_t *size);

/* Waits at least this long, with the CPU asleep. */
void lp_port_sleep_us(uint32_t microseconds);
