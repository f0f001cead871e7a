/* LiteX's UART, polled, and its uptime counter. */

#pragma once

#include "core/soc.h"

#define UART_EVENT_RX 0x2u

static inline void uart_write(char byte) {
    while (CSR(UART_TXFULL)) {
    }
    CSR(UART_RXTX) = (uint8_t)byte;
}

static inline char uart_read(void) {
    while (CSR(UART_RXEMPTY)) {
    }
    const char byte = (char)CSR(UART_RXTX);
    CSR(UART_EV_PENDING) = UART_EVENT_RX;
    return byte;
}

static inline uint64_t uptime_cycles(void) {
    CSR(TIMER0_UPTIME_LATCH) = 1;
    return read_wide(&CSR(TIMER0_UPTIME_CYCLES));
}
