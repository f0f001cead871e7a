/*
 * Overwrites a thread's secrets wherever the kernel has copied them: an interrupt saves registers
 * on the thread's stack and on its own, and a switch of threads saves them in the thread's record.
 *
 * The registers are cleared first, so that an interrupt has nothing more to save. Interrupts can
 * then stay enabled for all but a short part.
 */

#include <zephyr/irq.h>
#include <zephyr/kernel.h>
#include <zephyr/linker/linker-defs.h>

#include "litepair/litepair.h"
#include "litepair/port.h"
#include "litepair/vexriscv.h"

#define STACK_PAINT 0xaaaaaaaau /* What CONFIG_INIT_STACKS fills a stack with. */
/* More than an interrupt takes of the stack that it arrives on. */
#define INTERRUPT_FRAME_BYTES 256

/* Zephyr's own search goes by the byte, and so would depend on a secret's first. */
static uintptr_t deepest_use(uintptr_t bottom) {
    const uint32_t *word = (const uint32_t *)bottom;
    while (*word == STACK_PAINT) {
        word++;
    }
    return (uintptr_t)word;
}

static uintptr_t stack_bottom(void) {
    const size_t sentinel_bytes = IS_ENABLED(CONFIG_STACK_SENTINEL) ? sizeof(uint32_t) : 0;
    return k_current_get()->stack_info.start + sentinel_bytes;
}

size_t lp_port_stack_used(size_t *size) {
    const uintptr_t start = k_current_get()->stack_info.start;
    *size = k_current_get()->stack_info.size;
    return start + *size - deepest_use(stack_bottom());
}

static void wipe_kernel_copies(void) {
    const uintptr_t top = (uintptr_t)_kernel.cpus[0].irq_stack;
    const uintptr_t deepest = deepest_use(top - CONFIG_ISR_STACK_SIZE);
    struct k_thread *const thread = k_current_get();
    lp_clear_scratch_registers();
    const unsigned key = irq_lock();
    lp_wipe_bytes((void *)deepest, top - deepest);
    /* While a thread runs, this copy is dead: the next switch writes it anew. */
    lp_wipe_bytes(&thread->callee_saved, sizeof thread->callee_saved);
    irq_unlock(key);
}

void lp_port_wipe(void) {
    wipe_kernel_copies();
    /* An interrupt that comes after the search may go deeper than anything before it. */
    const uintptr_t bottom = stack_bottom();
    const uintptr_t margin = (uintptr_t)__builtin_frame_address(0) - INTERRUPT_FRAME_BYTES;
    const uintptr_t deepest = deepest_use(bottom);
    lp_wipe_cpu((uintptr_t)__rom_region_start, MAX(bottom, MIN(deepest, margin)));
}

/*
 * A reset leaves the registers as they were, and the kernel would save them where no wipe goes. The
 * linker puts this between Zephyr's reset code and its first C function.
 */
__attribute__((naked)) void __wrap_z_prep_c(void) {
    __asm__(".irp name, t3, t4, t5, t6, a1, a2, a3, a4, a5, a6, a7, "
            "s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11\n"
            "li \\name, 0\n"
            ".endr\n"
            "tail __real_z_prep_c");
}
