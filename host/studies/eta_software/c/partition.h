/* Shares out the Miller loop's rounds, so that all threads finish together. */

#pragma once

#include "step_costs.h"

/* Thread i gets the rounds from bounds[i] up to bounds[i + 1], which may be none. */
void partition(int bounds[], int threads, const step_costs *costs);
