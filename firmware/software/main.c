/* Runs the operation once, and prints its cycles and outputs as 32-bit hex words. */

#include <string.h>

#include "../baremetal/peripherals.h"
#include "field.h"

static void put_word(uint32_t word) {
    for (int shift = 28; shift >= 0; shift -= 4) {
        uart_write("0123456789abcdef"[word >> shift & 0xf]);
    }
    uart_write('\n');
}

/* The output stops short, which the host reports. */
void report_trap(void) {
    for (;;) {
        uart_read();
    }
}

void start_program(void) {
    static fp io[OPERATION_INPUTS + OPERATION_OUTPUTS];
    memcpy(io, inputs, sizeof inputs);
    const uint64_t start = uptime_cycles();
    operation(io);
    put_word((uint32_t)(uptime_cycles() - start));
    for (unsigned i = 0; i < OPERATION_OUTPUTS * FP_LIMBS; i++) {
        put_word(io[i / FP_LIMBS].limb[i % FP_LIMBS]);
    }
    /* Asking for input lets the simulator see that there is none, and stop. */
    report_trap();
}
