/* The CSRs as plain memory, with steady sensors in it, and a port whose time flies. */

#define _DEFAULT_SOURCE

#include <string.h>
#include <sys/mman.h>

#include "core/soc.h"
#include "litepair/port.h"
#include "require.h"

#define CSR_BYTES 0x4000
/* Each look at the clock takes a minute, so even the longest `power` needs only a few runs. */
#define CYCLES_PER_LOOK (60ull * LP_CLOCK_HZ)

#define INA226_ADDRESS 0x40
#define INA219_ADDRESS 0x41
#define INA226_AFTER_RESET 0x4127
#define INA219_AFTER_RESET 0x399f
#define INA_NO_CURRENT 0x8000

static uint64_t now;

static void __attribute__((constructor)) map_csrs(void) {
    void *const wanted = (void *)STAND_IN_CSRS;
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS;
    REQUIRE(mmap(wanted, CSR_BYTES, PROT_READ | PROT_WRITE, flags, -1, 0) == wanted,
            "the CSRs' address is free");
}

/* The low word of a wide register is its second. */
#define SET_TOTALS(monitor, zero, what)                                                            \
    do {                                                                                           \
        CSR(monitor##_TOTALS_SAMPLES) = what != SENSOR_IS_SILENT;                                  \
        (&CSR(monitor##_TOTALS_CURRENT))[1] = zero + (what == SENSOR_IS_MISWIRED ? 0 : 100);       \
        (&CSR(monitor##_TOTALS_VOLTAGE))[1] = 1400;                                                \
        CSR(monitor##_TOTALS_PEAK) = what == SENSOR_IS_SATURATED ? 0xffff : zero + 100;            \
    } while (0)

void reset_board(mishap what) {
    now = 0;
    memset((void *)STAND_IN_CSRS, 0, CSR_BYTES);
    CSR(IDENTITY_SIGNATURE) = LP_SOC_SIGNATURE + (what == OTHER_GATEWARE);
    CSR(IDENTITY_SIMULATED) = CSR(UART_TXEMPTY) = 1;
    CSR(ENTROPY_READY) = 1;
    CSR(ENTROPY_FAILURES) = what == SENSOR_IS_SILENT;
    SET_TOTALS(INA, INA_NO_CURRENT, what);
    SET_TOTALS(XADC, 0, what);
}

/* The driver sleeps between resetting an INA and asking which kind it is. */
void lp_port_sleep_us(uint32_t microseconds) {
    const uint32_t address = CSR(INA_ADDRESS);
    CSR(INA_RESULT) = address == INA226_ADDRESS   ? INA226_AFTER_RESET
                      : address == INA219_ADDRESS ? INA219_AFTER_RESET
                                                  : 0;
}

uint64_t lp_port_cycles(void) { return now += CYCLES_PER_LOOK; }

size_t lp_port_stack_used(size_t *size) { return *size = 1; }

/* A job is over as soon as it starts, and the host's caches and stack are not under test. */
void lp_port_wait(const lp_engine *engine, uint32_t cycles) {}
void lp_port_empty_caches(void) {}
void lp_port_wipe(void) {}
