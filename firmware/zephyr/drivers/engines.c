/* Owns the SoC's lp_device, and puts its holder to sleep while an engine works. */

#define DT_DRV_COMPAT litepair_engines

#include <zephyr/arch/cpu.h>
#include <zephyr/device.h>
#include <zephyr/irq.h>
#include <zephyr/kernel.h>

#include "litepair/port.h"
#include "litepair/random.h"
#include "litepair/vexriscv.h"
#include "litepair/zephyr.h"
#include "litepair_registers.h"
#include "litepair_soc.h"

BUILD_ASSERT(DT_SAME_NODE(DT_DRV_INST(0), DT_NODELABEL(gpio_in)),
             "Zephyr 3.7's interrupt controller serves the engines only under the label gpio_in");
BUILD_ASSERT(DT_NUM_REGS(DT_DRV_INST(0)) == LP_ENGINE_COUNT,
             "The devicetree and the generated sources are of different designs");
BUILD_ASSERT(CONFIG_MAIN_STACK_SIZE >= 2560, "Seeding the DRBG at boot needs this much stack");

#ifdef CONFIG_LITEPAIR_SHELL
#include "../shell/raw_line.h"
static lp_device *const engines = &lp_raw_console.device;
#else
static lp_device engines[1];
#endif

static K_MUTEX_DEFINE(engines_lock);
static K_SEM_DEFINE(job_ended, 0, 1);

lp_device *lp_acquire(k_timeout_t timeout) {
    return k_mutex_lock(&engines_lock, timeout) == 0 ? engines : NULL;
}

void lp_release(void) { k_mutex_unlock(&engines_lock); }

/* The line stays high until the library clears IRQ_PENDING, so it is masked between waits. */
static void on_interrupt(const void *unused) {
    ARG_UNUSED(unused);
    irq_disable(DT_INST_IRQN(0));
    k_sem_give(&job_ended);
}

void lp_port_wait(const lp_engine *engine, uint32_t cycles) {
    const uint32_t microseconds = cycles / (LP_ENGINE_CLOCK_HZ / 1000000) + 1;
    /* Part of the present tick is already gone. */
    const k_timepoint_t end = sys_timepoint_calc(K_TICKS(k_us_to_ticks_ceil64(microseconds) + 1));
    lp_clear_scratch_registers(); /* The next thread would inherit them. */
    while (sys_read32(engine->base + LP_REGISTER_IRQ_PENDING) == 0 && !sys_timepoint_expired(end)) {
        irq_enable(DT_INST_IRQN(0));
        (void)k_sem_take(&job_ended, sys_timepoint_timeout(end));
    }
    irq_disable(DT_INST_IRQN(0));
    lp_invalidate_data_cache();
}

static int start_engines(const struct device *device) {
    ARG_UNUSED(device);
    IRQ_CONNECT(DT_INST_IRQN(0), DT_INST_IRQ(0, priority), on_interrupt, NULL, 0);
    (void)lp_add_seed(engines, (lp_bytes){0}); /* lp_entropy reports a failed source. */
    (void)lp_wipe(engines);                    /* A reset may have cut a command short. */
    return 0;
}

DEVICE_DT_INST_DEFINE(0, start_engines, NULL, NULL, NULL, POST_KERNEL,
                      CONFIG_KERNEL_INIT_PRIORITY_DEVICE, NULL);
