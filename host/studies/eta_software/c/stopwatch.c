#define _POSIX_C_SOURCE 200809L

#include "stopwatch.h"

#include <time.h>

static uint64_t ticks(void) {
#ifdef WITH_X86
    __builtin_ia32_lfence(); /* Lets the work that is being timed finish. */
    return __builtin_ia32_rdtsc();
#else
    return 0;
#endif
}

reading now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (reading){(uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec, ticks()};
}

reading since(reading start) {
    reading end = now();
    return (reading){end.nanoseconds - start.nanoseconds, end.ticks - start.ticks};
}
