/* What a bare-metal application has beside litepair/port.h. The C library's streams are the UART.
 */

#pragma once

#include "litepair/port.h"

/* Waits for the next byte from the UART. */
char lp_port_read(void);
