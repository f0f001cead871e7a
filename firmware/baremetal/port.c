/* The bare-metal port: a polled LiteX UART, the uptime counter, and sleep until an interrupt. */

#include <unistd.h>

#include "litepair/baremetal.h"
#include "litepair/vexriscv.h"
#include "peripherals.h"

/* VexRiscv's own: the CSRs of its interrupt controller. */
#define IRQ_MASK "0xbc0"
#define IRQ_PENDING "0xfc0"

#define STACK_PAINT 0x5ac3a55cu
#define FRAME_WORDS 16

void lp_port_write(char byte) { uart_write(byte); }

char lp_port_read(void) { return uart_read(); }

/* Interrupts stay globally disabled: a pending one ends wfi without entering a handler. */
static void sleep_until(uint32_t interrupts) {
    uint32_t pending;
    __asm__ volatile("csrw " IRQ_MASK ", %0" : : "r"(interrupts));
    do {
        __asm__ volatile("wfi\n csrr %0, " IRQ_PENDING : "=r"(pending));
    } while (!pending);
}

static void start_timer(uint64_t cycles) {
    CSR(TIMER0_EN) = 0;
    CSR(TIMER0_RELOAD) = 0;
    CSR(TIMER0_LOAD) = cycles < UINT32_MAX ? (uint32_t)cycles : UINT32_MAX;
    CSR(TIMER0_EV_PENDING) = 1;
    CSR(TIMER0_EV_ENABLE) = 1;
    CSR(TIMER0_EN) = 1;
}

void lp_port_wait(const lp_engine *engine, uint32_t cycles) {
    (void)engine; /* The engines share an interrupt, and only that one's is enabled. */
    start_timer((uint64_t)cycles * ((LP_CLOCK_HZ - 1) / LP_ENGINE_CLOCK_HZ + 1));
    sleep_until(1u << LP_IRQ_ENGINES | 1u << LP_IRQ_TIMER0);
    CSR(TIMER0_EN) = 0;
    lp_invalidate_data_cache();
}

void lp_port_empty_caches(void) { lp_empty_caches(); }

uint64_t lp_port_cycles(void) { return uptime_cycles(); }

void lp_port_sleep_us(uint32_t microseconds) {
    const uint64_t end = uptime_cycles() + (uint64_t)microseconds * LP_CLOCK_HZ / 1000000;
    for (uint64_t now; (now = uptime_cycles()) < end;) {
        start_timer(end - now);
        sleep_until(1u << LP_IRQ_TIMER0);
    }
}

extern uint32_t _stack_bottom[], _stack_top[];

/* Marks the stack below this call's own frame, which is small. */
static void __attribute__((noinline)) paint_stack(void) {
    uint32_t *const in_use = (uint32_t *)__builtin_frame_address(0) - FRAME_WORDS;
    for (volatile uint32_t *word = _stack_bottom; word < in_use; word++) {
        *word = STACK_PAINT;
    }
}

size_t lp_port_stack_used(size_t *size) {
    const uint32_t *deepest = _stack_bottom;
    while (*deepest == STACK_PAINT) {
        deepest++;
    }
    *size = (uintptr_t)_stack_top - (uintptr_t)_stack_bottom;
    return (uintptr_t)_stack_top - (uintptr_t)deepest;
}

void lp_port_wipe(void) {
    size_t size;
    lp_wipe_cpu((uintptr_t)_stack_bottom, (uintptr_t)_stack_top - lp_port_stack_used(&size));
}

/* start.S calls this after a CPU exception, so that the host is not left waiting, and restarts. */
void report_trap(void) {
    for (const char *text = "\r\nerr cpu_fault the firmware restarted\r\n"; *text; text++) {
        lp_port_write(*text);
    }
}

/* Asking for input lets a simulator rest. */
void _exit(int status) {
    (void)status;
    for (;;) {
        uart_read();
    }
}

int main(void);
extern void (*const _constructors_start[])(void), (*const _constructors_end[])(void);

/* start.S calls this once the memory is ready. */
void start_program(void) {
    paint_stack();
    for (void (*const *each)(void) = _constructors_start; each < _constructors_end; each++) {
        (*each)();
    }
    _exit(main());
}
