/* The portable library's console and clock. drivers/engines.c waits for the engines. */

#include <zephyr/device.h>
#include <zephyr/drivers/uart.h>
#include <zephyr/init.h>
#include <zephyr/irq.h>
#include <zephyr/kernel.h>

#include "litepair/port.h"
#include "litepair/vexriscv.h"

#define CPU_CLOCK_HZ DT_PROP(DT_NODELABEL(cpu0), clock_frequency)

BUILD_ASSERT(
    CONFIG_SYS_CLOCK_HW_CYCLES_PER_SEC == CPU_CLOCK_HZ,
    "The clock is not the SoC's: EXTRA_CONF_FILE must include the generated litepair.conf");

void lp_port_write(char byte) {
    uart_poll_out(DEVICE_DT_GET(DT_CHOSEN(zephyr_console)), (unsigned char)byte);
}

void lp_port_empty_caches(void) { lp_empty_caches(); }

uint64_t lp_port_cycles(void) { return k_cycle_get_64(); }

void lp_port_sleep_us(uint32_t microseconds) {
    lp_clear_scratch_registers(); /* The next thread would inherit them. */
    k_sleep(K_USEC(microseconds));
}

/*
 * The interrupt controller's driver unlocks interrupts during boot, when a tick would overwrite the
 * stack that the boot runs on. Each thread starts with them unlocked, so there is no key to keep.
 */
static int lock_interrupts_until_threads_run(void) {
    (void)irq_lock();
    return 0;
}

SYS_INIT(lock_interrupts_until_threads_run, PRE_KERNEL_1, 99);
