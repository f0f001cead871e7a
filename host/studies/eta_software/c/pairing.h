/* The reduced eta_T pairing, with its Miller loop split over threads. */

#pragma once

#include "partition.h"

/* The build defines MAX_THREADS. */
typedef struct {
    int threads; /* OpenMP may grant fewer than were asked for. */
    int bounds[MAX_THREADS + 1];
} team;

/* The points must be on the curve, and `threads` from 1 to MAX_THREADS. Returns who did what. */
team pair(const arithmetic *field, quartic *result, const points *input, int threads,
          const step_costs *costs);
