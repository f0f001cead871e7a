/* Measures the Miller loop's steps on this machine. */

#pragma once

#include "miller.h"

/* In nanoseconds. */
typedef struct {
    double first_step, skip, round;
} step_costs;

step_costs measure_steps(const arithmetic *field, const points *sample);
