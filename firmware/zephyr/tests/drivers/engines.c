/* The engines' driver: one holder at a time, who sleeps until the interrupt. Any design serves. */

#include <zephyr/ztest.h>

#include "litepair/zephyr.h"

#define STACK_BYTES 10240
#define ROUNDS 4

static K_THREAD_STACK_DEFINE(other_stack, STACK_BYTES);
static struct k_thread other;

static void start_other(k_thread_entry_t entry, int priority, void *result) {
    k_thread_create(&other, other_stack, K_THREAD_STACK_SIZEOF(other_stack), entry, result, NULL,
                    NULL, priority, 0, K_NO_WAIT);
}

static void try_to_acquire(void *acquired, void *unused1, void *unused2) {
    *(bool *)acquired = lp_acquire(K_MSEC(2)) != NULL;
    if (*(bool *)acquired) {
        lp_release();
    }
}

static bool another_thread_can_acquire(void) {
    bool acquired;
    start_other(try_to_acquire, K_LOWEST_APPLICATION_THREAD_PRIO, &acquired);
    k_thread_join(&other, K_FOREVER);
    return acquired;
}

ZTEST(engines, test_the_device_is_free_after_as_many_releases_as_acquisitions) {
    lp_device *const device = lp_acquire(K_NO_WAIT);
    zassert_not_null(device);
    zexpect_equal_ptr(lp_acquire(K_NO_WAIT), device);
    lp_release();
    zexpect_false(another_thread_can_acquire());
    lp_release();
    zexpect_true(another_thread_can_acquire());
}

static lp_status run_job(const lp_known_answer *job) {
    const lp_status status = lp_check_known_answer(lp_acquire(K_FOREVER), job);
    lp_release();
    return status;
}

static void count(void *counter, void *unused1, void *unused2) {
    for (;;) {
        ++*(volatile uint32_t *)counter;
    }
}

ZTEST(engines, test_a_thread_of_lower_priority_runs_during_a_job) {
    uint32_t counter = 0;
    start_other(count, K_LOWEST_APPLICATION_THREAD_PRIO, &counter);
    /* With cold caches, a short job may end before the switch of threads does. */
    for (int round = 0; round < ROUNDS; round++) {
        zexpect_equal(run_job(lp_known_answers), LP_OK);
    }
    k_thread_abort(&other);
    zexpect_true(counter > 0);
}

/* Without its interrupt, the holder would sleep until a tick, and the job would still be right. */
ZTEST(engines, test_the_interrupt_ends_the_wait) {
    const uint64_t tick = k_ticks_to_cyc_ceil64(1);
    lp_device *const device = lp_acquire(K_FOREVER);
    zexpect_ok(lp_check_known_answer(device, lp_known_answers)); /* This loads the microcode. */
    const uint64_t start = k_cycle_get_64(), worked_before = device->cycles;
    zexpect_ok(lp_check_known_answer(device, lp_known_answers));
    const uint64_t taken = k_cycle_get_64() - start, worked = device->cycles - worked_before;
    lp_release();
    zexpect_true(taken < 2 * worked + tick, "%u cycles for %u", (unsigned)taken, (unsigned)worked);
}

static void run_jobs(void *right, void *unused1, void *unused2) {
    for (int round = 0; round < ROUNDS; round++) {
        *(int *)right += run_job(lp_known_answers) == LP_OK;
    }
}

ZTEST(engines, test_two_threads_each_get_right_answers) {
    int ours = 0, theirs = 0;
    start_other(run_jobs, k_thread_priority_get(k_current_get()), &theirs);
    run_jobs(&ours, NULL, NULL);
    k_thread_join(&other, K_FOREVER);
    zassert_equal(ours, ROUNDS);
    zassert_equal(theirs, ROUNDS);
}

ZTEST_SUITE(engines, NULL, NULL, NULL, NULL, NULL);
