/* Passes a failure up to the caller. */

#pragma once

#include "litepair/litepair.h"

/* Returns from the calling function, unless the status is LP_OK. */
#define TRY(expression)                                                                            \
    do {                                                                                           \
        const lp_status tried = (expression);                                                      \
        if (tried != LP_OK) {                                                                      \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)
