/*
 * Runs the operation once, and sends its cycles and outputs as 32-bit words.
 *
 * Words after the program in the ROM may ask for something else, so that a slow simulator can run
 * short windows of a long operation. All the operation's state is then on the stack.
 */

#include <string.h>

#include "../baremetal/peripherals.h"
#include "field.h"

enum {
    RUN,
    SLEEP,
    SAVE,   /* Then the cycles to each checkpoint from the one before, and 0. */
    RESUME, /* Then a checkpoint: a count, and so many words of the stack. */
};

extern const uint32_t _data_source[]; /* The program has no data, so this is where it ends. */
extern uint32_t _stack_top[];
void interrupt(void);
_Noreturn void resume(const uint32_t *stack, uint32_t count, volatile uint32_t *clock_latch);

static const uint32_t *next_gap;

static void put_words(const uint32_t *words, size_t count) {
    for (size_t i = 0; i < 4 * count; i++) {
        uart_write(((const char *)words)[i]);
    }
}

/* Asking for input lets the simulator see that there is none, and stop. */
_Noreturn void report_trap(void) {
    for (;;) {
        uart_read();
    }
}

static void await_checkpoint(void) {
    CSR(TIMER0_EN) = 0;
    if (*next_gap == 0) {
        report_trap();
    }
    CSR(TIMER0_LOAD) = *next_gap++;
    CSR(TIMER0_EN) = 1;
    CSR(TIMER0_EV_PENDING) = 1;
    CSR(TIMER0_EV_ENABLE) = 1;
}

/* The timer's interrupt calls this, with the registers on the stack. */
void save_checkpoint(const uint32_t *stack) {
    const uint32_t count = _stack_top - stack;
    put_words(&count, 1);
    put_words(stack, count);
    await_checkpoint();
}

void start_program(void) {
    const uint32_t request = _data_source[0];
    fp io[OPERATION_INPUTS + OPERATION_OUTPUTS];
    memcpy(io, inputs, sizeof inputs);
    if (request == RESUME) {
        resume(&_data_source[2], _data_source[1], &CSR(TIMER0_UPTIME_LATCH));
    } else if (request == SAVE) {
        next_gap = &_data_source[1];
        await_checkpoint();
        __asm__ volatile("csrw mtvec, %0\n csrw 0xbc0, %1\n csrsi mstatus, 8"
                         :
                         : "r"(interrupt), "r"(1u << LP_IRQ_TIMER0));
    }
    const uint64_t start = uptime_cycles();
    while (request == SLEEP) {
        __asm__ volatile("wfi");
    }
    operation(io);
    const uint64_t cycles = uptime_cycles() - start;
    __asm__ volatile("csrci mstatus, 8");
    if (request == RUN) {
        put_words((const uint32_t[]){(uint32_t)cycles, (uint32_t)(cycles >> 32)}, 2);
        put_words(io[0].limb, OPERATION_OUTPUTS * FP_LIMBS);
    }
    report_trap();
}
