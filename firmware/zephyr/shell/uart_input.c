/* Zephyr 3.7's UART driver drops a byte at the end of its interrupt, so this stands in for that. */

#include "uart_input.h"

#include <zephyr/arch/cpu.h>
#include <zephyr/devicetree.h>
#include <zephyr/irq.h>

#define UART DT_CHOSEN(zephyr_console)
#define REGISTER(name) DT_REG_ADDR_BY_NAME(UART, name)
#define EVENT_RX 0x2u

BUILD_ASSERT(!IS_ENABLED(CONFIG_UART_INTERRUPT_DRIVEN),
             "LitePair's shell takes the UART's interrupt: turn CONFIG_UART_INTERRUPT_DRIVEN off");

static void (*notify)(void);

void lp_uart_ignore(void) { sys_write32(0, REGISTER(ev_enable)); }

/* Clearing the event would take a byte out of the FIFO, so it is only masked. */
static void on_interrupt(const void *unused) {
    ARG_UNUSED(unused);
    lp_uart_ignore();
    notify();
}

void lp_uart_listen(void) {
    /* The event marks only the first byte to reach an empty FIFO. */
    if (sys_read32(REGISTER(rxempty))) {
        sys_write32(EVENT_RX, REGISTER(ev_enable));
    } else {
        notify();
    }
}

void lp_uart_connect(void (*on_input)(void)) {
    notify = on_input;
    lp_uart_ignore();
    IRQ_CONNECT(DT_IRQN(UART), DT_IRQ(UART, priority), on_interrupt, NULL, 0);
    irq_enable(DT_IRQN(UART));
}
