#include "pairing.h"

#include <omp.h>

/* Each thread walks from the input to its own first round, so nothing is precomputed. */
static quartic miller_share(const arithmetic *field, points at, const int bounds[], int thread) {
    quartic f = {.low.c0.words = {1}};
    if (thread == 0) {
        first_step(field, &f, &at);
    }
    int start = bounds[thread], stop = bounds[thread + 1];
    for (int round = 0; start < stop && round < start; round++) {
        skip_round(field, &at);
    }
    for (int round = start; round < stop; round++) {
        run_round(field, &f, &at);
    }
    return f;
}

/* The power (q^2 - 1)(q + 1 - 2^612). */
static void final_exponentiation(const arithmetic *field, quartic *f) {
    make_unitary(field, f);
    quartic to_the_q = *f, divisor = *f;
    square_repeatedly(field, &to_the_q, DEGREE);
    square_repeatedly(field, &divisor, ROUNDS + 1);
    conjugate(&divisor);
    quartic_multiply(field, f, f, &to_the_q);
    quartic_multiply(field, f, f, &divisor);
}

team pair(const arithmetic *field, quartic *result, const points *input, int threads,
          const step_costs *costs) {
    team granted;
    quartic shares[MAX_THREADS];
#pragma omp parallel num_threads(threads)
    {
        /* Only here is the team's size known. Each thread plans for itself, to save a barrier. */
        team own = {.threads = omp_get_num_threads()};
        partition(own.bounds, own.threads, costs);
        int thread = omp_get_thread_num();
        if (thread == 0) {
            granted = own;
        }
        shares[thread] = miller_share(field, *input, own.bounds, thread);
        for (int stride = 1; stride < own.threads; stride *= 2) {
#pragma omp barrier
            if (thread % (2 * stride) == 0 && thread + stride < own.threads) {
                quartic_multiply(field, &shares[thread], &shares[thread], &shares[thread + stride]);
            }
        }
    }
    *result = shares[0];
    final_exponentiation(field, result);
    return granted;
}
