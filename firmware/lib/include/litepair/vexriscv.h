/* What any port for a VexRiscv with a data cache needs. */

#pragma once

#include <stdint.h>

#include "litepair_soc.h"

#define LP_DATA_CACHE_BYTES 4096
#define LP_CACHE_LINE_BYTES 32

/*
 * VexRiscv's own instruction. The cache writes through, so nothing is lost. The CPU obeys a flush
 * even in the two words after a jump, so without the nops the function before this one would too.
 */
static inline void lp_invalidate_data_cache(void) {
    __asm__ volatile("nop\n nop\n .word 0x500f" : : : "memory");
}

/* The two flushes overlap, by an amount that depends on what was cached, so they are repeated. */
static inline void lp_empty_caches(void) {
    for (unsigned round = 0; round < 2; round++) {
        lp_invalidate_data_cache();
        __asm__ volatile(".word 0x100f" : : : "memory"); /* fence.i, whatever -march is. */
    }
}

#define LP_INTERRUPTS_ENABLED 8 /* In mstatus. */

static inline uint32_t lp_lock_interrupts(void) {
    uint32_t status;
    __asm__ volatile("csrrci %0, mstatus, %1"
                     : "=r"(status)
                     : "i"(LP_INTERRUPTS_ENABLED)
                     : "memory");
    return status & LP_INTERRUPTS_ENABLED;
}

static inline void lp_unlock_interrupts(uint32_t key) {
    __asm__ volatile("csrs mstatus, %0" : : "r"(key) : "memory");
}

static inline __attribute__((always_inline)) void lp_fill_cache(uintptr_t from, unsigned bytes) {
    for (unsigned at = 0; at < bytes; at += LP_CACHE_LINE_BYTES) {
        (void)*(volatile uint32_t *)(from + at);
    }
}

/* Clears the registers that a call need not preserve, and in which it may have left anything. */
static inline __attribute__((always_inline)) void lp_clear_scratch_registers(void) {
    __asm__ volatile(".irp name, t0, t1, t2, t3, t4, t5, t6, a0, a1, a2, a3, a4, a5, a6, a7\n"
                     "li \\name, 0\n"
                     ".endr"
                     :
                     :
                     : "t0", "t1", "t2", "t3", "t4", "t5", "t6", "a0", "a1", "a2", "a3", "a4", "a5",
                       "a6", "a7", "memory");
}

/*
 * The body of an lp_port_wipe. The stack has been used down to `deepest`. From `harmless` on, as
 * much memory as the cache holds has no secret once that is done, as at the bottom of a large
 * stack.
 */
static inline __attribute__((always_inline)) void lp_wipe_cpu(uintptr_t harmless,
                                                              uintptr_t deepest) {
    lp_clear_scratch_registers(); /* First, or an interrupt could save them behind the wipe. */
    volatile uint32_t *in_use;
    __asm__ volatile("mv %0, sp" : "=r"(in_use));
    for (volatile uint32_t *word = (uint32_t *)(deepest & ~(uintptr_t)3); word < in_use; word++) {
        *word = 0;
    }
    lp_invalidate_data_cache();
#ifdef LP_L2_CACHE_BYTES
    /* LiteX's L2 cache writes back. The code at the DRAM's start pushes the zeros out of it. */
    lp_fill_cache(LP_DRAM_BASE, LP_L2_CACHE_BYTES);
#endif
    /* An invalidated line keeps its data, until another takes its place. */
    lp_fill_cache(harmless, LP_DATA_CACHE_BYTES);
    lp_clear_scratch_registers();
}
