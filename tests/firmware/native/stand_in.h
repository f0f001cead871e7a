/* A SoC for the portable library on the host. The generated litepair_soc.h includes this. */

#pragma once

#include <stdint.h>

/* The SoC's own address for its CSRs lies in AddressSanitizer's shadow memory. */
#define STAND_IN_CSRS 0x10000000ul

#define LP_READ_REGISTER stand_in_read
#define LP_WRITE_REGISTER stand_in_write
#define LP_BUS_ADDRESS stand_in_bus_address

uint32_t stand_in_read(uintptr_t address);
void stand_in_write(uintptr_t address, uint32_t value);
uint32_t stand_in_bus_address(const void *pointer);

/* What goes wrong. Without one, every point passes its checks and every signature is valid. */
typedef enum {
    NO_MISHAP,
    FIRST_FLAG_FAILS,
    SECOND_FLAG_FAILS,
    THIRD_FLAG_FAILS,
    RESULT_IS_ZERO,
    BIT_FLIPS,
    JOB_HANGS,
    JOB_MEETS_BUS_ERROR,
    JOB_HAS_BAD_DESCRIPTOR,
    JOB_HAS_BAD_INSTRUCTION,
    JOB_IS_RESET,
    OTHER_GATEWARE,
    SENSOR_IS_SILENT,
    SENSOR_IS_SATURATED,
    SENSOR_IS_MISWIRED,
    MISHAP_COUNT,
} mishap;

/* The mishap strikes the job of that number, from 0. Every job from `job_limit` on hangs. */
void reset_engines(mishap what, unsigned job, unsigned job_limit);
void reset_board(mishap what);
