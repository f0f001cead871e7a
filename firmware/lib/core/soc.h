/* How the library reaches the hardware. A SoC's litepair_soc.h may define any of these itself. */

#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "litepair_soc.h"

#ifndef LP_READ_REGISTER
#define LP_READ_REGISTER(address) (*(volatile uint32_t *)(address))
#define LP_WRITE_REGISTER(address, value) (*(volatile uint32_t *)(address) = (value))
#endif

/* Where an engine, as a bus master, finds what the CPU has at a pointer. */
#ifndef LP_BUS_ADDRESS
#define LP_BUS_ADDRESS(pointer) ((uint32_t)(uintptr_t)(pointer))
#endif

/* Makes the CPU's writes visible to an engine. VexRiscv writes through its cache in order. */
#ifndef LP_BEFORE_JOB
#define LP_BEFORE_JOB() atomic_signal_fence(memory_order_seq_cst)
#endif

/* A job whose memory is slower than this on average, in the engine's cycles, counts as hung. */
#ifndef LP_BUS_CYCLES_PER_WORD
#define LP_BUS_CYCLES_PER_WORD 256u
#endif

/* LiteX's registers, by the names in the generated header. */
#define CSR(name) (*(volatile uint32_t *)LP_CSR_##name)

static inline uint64_t read_wide(const volatile uint32_t *high_then_low) {
    return (uint64_t)high_then_low[0] << 32 | high_then_low[1];
}

/* On other gateware, only the UART, the timer and the reset are sure to be in their places. */
static inline bool is_own_gateware(void) {
#ifdef LP_SOC_SIGNATURE
    return CSR(IDENTITY_SIGNATURE) == LP_SOC_SIGNATURE;
#else
    return true; /* A SoC of one's own has only each engine's signature. */
#endif
}
