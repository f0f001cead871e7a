#include "partition.h"

#include <math.h>

/* Count time in rounds. If every thread works for the time T, then w[1] = T - first_step, and
 * w[i + 1] = T + (1 - skip) w[i]. So each bound is linear in T, and the last one fixes T. */
void partition(int bounds[], int threads, const step_costs *costs) {
    double saving = fmax(0, 1 - costs->skip / costs->round);
    double first_step = costs->first_step / costs->round;
    double slope = 1, offset = first_step;
    for (int i = 1; i < threads; i++) {
        slope = 1 + saving * slope;
        offset *= saving;
    }
    double time = (ROUNDS + offset) / slope, bound = time - first_step;
    bounds[0] = 0;
    for (int i = 1; i < threads; i++) {
        bounds[i] = (int)fmin(ROUNDS, fmax(bounds[i - 1], bound + 0.5));
        bound = time + saving * bound;
    }
    bounds[threads] = ROUNDS;
}
