/* The bare-metal port: a polled LiteX UART, the uptime counter, and sleep until an interrupt. */

#include "litepair/console.h"
#include "litepair/port.h"
#include "peripherals.h"

/* VexRiscv's own: the CSRs of its interrupt controller, and the data cache's flush instruction. */
#define IRQ_MASK "0xbc0"
#define IRQ_PENDING "0xfc0"
#define INVALIDATE_DATA_CACHE ".word 0x500f"

#define STACK_PAINT 0x5ac3a55cu
#define FRAME_WORDS 16

void lp_port_write(char byte) { uart_write(byte); }

/* Interrupts stay globally disabled: a pending one ends wfi without entering a handler. */
static void sleep_until(unsigned irq) {
    uint32_t pending;
    __asm__ volatile("csrw " IRQ_MASK ", %0" : : "r"(1u << irq));
    do {
        __asm__ volatile("wfi\n csrr %0, " IRQ_PENDING : "=r"(pending));
    } while (!pending);
}

void lp_port_wait(const lp_engine *engine) {
    (void)engine; /* The engines share an interrupt, and one works at a time. */
    sleep_until(LP_IRQ_ENGINES);
    __asm__ volatile(INVALIDATE_DATA_CACHE : : : "memory");
}

uint64_t lp_port_cycles(void) { return uptime_cycles(); }

void lp_port_sleep_us(uint32_t microseconds) {
    const uint64_t end = uptime_cycles() + (uint64_t)microseconds * LP_CLOCK_HZ / 1000000;
    CSR(TIMER0_RELOAD) = 0;
    CSR(TIMER0_EV_ENABLE) = 1;
    for (uint64_t now; (now = uptime_cycles()) < end;) {
        CSR(TIMER0_EN) = 0;
        CSR(TIMER0_LOAD) = end - now < UINT32_MAX ? (uint32_t)(end - now) : UINT32_MAX;
        CSR(TIMER0_EV_PENDING) = 1;
        CSR(TIMER0_EN) = 1;
        sleep_until(LP_IRQ_TIMER0);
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

/* start.S calls this after a CPU exception, so that the host is not left waiting, and restarts. */
void report_trap(void) {
    for (const char *text = "\r\nerr cpu_fault the firmware restarted\r\n"; *text; text++) {
        lp_port_write(*text);
    }
}

int main(void) {
    static lp_console console;
    paint_stack();
    lp_console_greet();
    for (;;) {
        lp_console_receive(&console, uart_read());
    }
}
