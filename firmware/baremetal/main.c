/* The bare-metal port: a polled LiteX UART, the uptime counter, and sleep until an interrupt. */

#include "litepair/console.h"
#include "litepair/port.h"
#include "peripherals.h"

/* VexRiscv's own: the CSRs of its interrupt controller, and the data cache's flush instruction. */
#define IRQ_MASK "0xbc0"
#define IRQ_PENDING "0xfc0"
#define INVALIDATE_DATA_CACHE ".word 0x500f"

void lp_port_write(char byte) { uart_write(byte); }

/* Interrupts stay globally disabled: a pending one ends wfi without entering a handler. */
void lp_port_wait(const lp_engine *engine) {
    uint32_t pending;
    __asm__ volatile("csrw " IRQ_MASK ", %0" : : "r"(1u << engine->irq));
    do {
        __asm__ volatile("wfi\n csrr %0, " IRQ_PENDING : "=r"(pending));
    } while (!pending);
    __asm__ volatile(INVALIDATE_DATA_CACHE : : : "memory");
}

uint64_t lp_port_cycles(void) { return uptime_cycles(); }

uint32_t lp_port_clock_hz(void) { return LP_CLOCK_HZ; }

bool lp_port_is_simulated(void) { return LP_SIMULATED; }

/* start.S calls this after a CPU exception and then restarts, so that the host is not left waiting.
 */
void report_trap(void) {
    for (const char *text = "\r\nerr cpu_fault the firmware restarted\r\n"; *text; text++) {
        lp_port_write(*text);
    }
}

int main(void) {
    static lp_console console;
    for (;;) {
        lp_console_receive(&console, uart_read());
    }
}
