/* Elapsed time, and on x86 the ticks of the time-stamp counter too. */

#pragma once

#include <stdint.h>

typedef struct {
    uint64_t nanoseconds;
    uint64_t ticks; /* 0 where there is no counter. */
} reading;

reading now(void);
reading since(reading start);
