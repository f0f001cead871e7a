/* The console UART's interrupt, as a signal that there is input. It never takes a byte itself. */

#pragma once

/* Names the function that each lp_uart_listen leads to, which may run in an interrupt. */
void lp_uart_connect(void (*on_input)(void));

/* Calls that function once, as soon as the UART holds a byte. */
void lp_uart_listen(void);

/* Withdraws an lp_uart_listen that has not been answered. */
void lp_uart_ignore(void);
