#include "step_costs.h"

#include <math.h>

#include "stopwatch.h"

/* The trials are short and take turns, so that each step gets some that nothing disturbs. */
enum { TRIALS = 16, ROUNDS_PER_TRIAL = 4, SKIPS_PER_TRIAL = 64 };

static void keep_least(double *least, reading start, int steps) {
    *least = fmin(*least, fmax(1, (double)since(start).nanoseconds) / steps);
}

step_costs measure_steps(const arithmetic *field, const points *sample) {
    step_costs costs = {INFINITY, INFINITY, INFINITY};
    points at = *sample;
    quartic f;
    for (int trial = 0; trial < TRIALS; trial++) {
        reading start = now();
        for (int i = 0; i < ROUNDS_PER_TRIAL; i++) {
            first_step(field, &f, &at);
        }
        keep_least(&costs.first_step, start, ROUNDS_PER_TRIAL);
        start = now();
        for (int i = 0; i < SKIPS_PER_TRIAL; i++) {
            skip_round(field, &at);
        }
        keep_least(&costs.skip, start, SKIPS_PER_TRIAL);
        start = now();
        for (int i = 0; i < ROUNDS_PER_TRIAL; i++) {
            run_round(field, &f, &at);
        }
        keep_least(&costs.round, start, ROUNDS_PER_TRIAL);
    }
    return costs;
}
