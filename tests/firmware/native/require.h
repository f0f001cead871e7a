#pragma once

#include <stdio.h>
#include <stdlib.h>

/* It aborts, which makes libFuzzer save the input. */
#define REQUIRE(condition, complaint)                                                              \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fputs("broken promise: " complaint "\n", stderr);                                      \
            abort();                                                                               \
        }                                                                                          \
    } while (0)
