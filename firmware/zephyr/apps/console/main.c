/* The console application. The module's shell does the work, on a thread of its own. */

#include <zephyr/fatal.h>
#include <zephyr/kernel.h>
#include <zephyr/sys/reboot.h>

#include "litepair/console.h"
#include "litepair/port.h"

/* A reset empties the UART's FIFO, which takes up to this long to send. */
#define UART_DRAIN_US 50000

/* By default Zephyr halts in silence, and the host would be left waiting. */
void k_sys_fatal_error_handler(unsigned int reason, const struct arch_esf *registers) {
    ARG_UNUSED(reason);
    ARG_UNUSED(registers);
    for (const char *text = "\r\nerr cpu_fault the firmware restarted\r\n"; *text; text++) {
        lp_port_write(*text);
    }
    k_busy_wait(UART_DRAIN_US);
    sys_reboot(SYS_REBOOT_COLD);
}

int main(void) {
    lp_console_greet();
    return 0;
}
