/* Alternates idle and busy windows, so that drift and a sensor's offset cancel out. */

#include "litepair/power.h"
#include "core/soc.h"
#include "litepair/port.h"

#define MIN_ROUNDS 4
#define ROUND_MS 100
#define GOLDEN_RATIO 0x9e3779b9u /* Its fractional part, in units of 2^-32. */

static double microseconds(uint64_t cycles) { return (double)cycles * (1e6 / LP_CLOCK_HZ); }

static uint64_t cycles_in(uint32_t us) { return (uint64_t)us * LP_CLOCK_HZ / 1000000; }

static void begin_phase(lp_meter *meter, lp_phase phase, uint32_t us) {
    meter->phase = phase;
    meter->phase_began = lp_port_cycles();
    meter->phase_ends = meter->phase_began + cycles_in(us);
}

/* Welford's update, with the `count`th value. */
static void add(lp_moments *moments, uint32_t count, double value) {
    const double distance = value - moments->mean;
    moments->mean += distance / count;
    moments->squares += distance * (value - moments->mean);
}

/* Newton's method, from above. The C library's brings errno, which bare metal has no place for. */
static double square_root(double value) {
    double root = 0, next = 1 + value;
    while (value > 0 && (root == 0 || next < root)) {
        root = next;
        next = (root + value / root) / 2;
    }
    return root;
}

static double deviation(const lp_moments *moments, uint32_t count) {
    return square_root(moments->squares / (count - 1));
}

/* Student's t for 95% on both sides, within 1% from three degrees of freedom up. */
static double t_quantile(uint32_t degrees) { return 1.96 + 2.4 / (degrees - 1); }

lp_status lp_meter_start(lp_meter *meter, const lp_device *device, uint32_t milliseconds) {
    *meter = (lp_meter){.status = LP_OUT_OF_RANGE};
    if (milliseconds >= 1 && milliseconds <= LP_MAX_POWER_MS) {
        meter->status = lp_sensor_open(&device->sensor, &meter->sensor);
    }
    meter->milliseconds = milliseconds;
    meter->rounds_wanted = MIN_ROUNDS;
    begin_phase(meter, LP_METER_WARMING, 0);
    return meter->status;
}

/* Each round runs the operation twice or more, so a slow one gets fewer and longer rounds. */
static void plan_rounds(lp_meter *meter) {
    const double first_run_ms = microseconds(lp_port_cycles() - meter->phase_began) / 1e3;
    const double round_ms = 3 * first_run_ms > ROUND_MS ? 3 * first_run_ms : ROUND_MS;
    const uint32_t rounds = (uint32_t)(meter->milliseconds / round_ms);
    meter->rounds_wanted = rounds > MIN_ROUNDS ? rounds : MIN_ROUNDS;
    const uint32_t share_us = meter->milliseconds * 1000 / (2 * meter->rounds_wanted);
    const uint32_t lag_us = lp_sensor_lag_us(&meter->sensor);
    meter->window_us = share_us > lag_us ? share_us : lag_us;
    /* The board's capacitors delay a change of current too. */
    meter->settle_us = lag_us + share_us / 8;
}

static double end_window(lp_meter *meter, lp_reading *reading) {
    *reading = (lp_reading){0};
    meter->status = lp_sensor_end_window(&meter->sensor, reading);
    meter->samples += reading->samples;
    return 1e3 * reading->volts * reading->amperes;
}

/*
 * An INA does not see the shunt while it converts the bus voltage. If every round met its period at
 * the same phase, all would share one error, which their scatter would not show. So each waits for
 * another fraction of the sensor's lag. It cannot sleep, since a sleep may be rounded to a tick.
 */
static void shift_phase(const lp_meter *meter) {
    const uint32_t fraction = (meter->rounds * meter->rounds * GOLDEN_RATIO) >> 16;
    const uint64_t end =
        lp_port_cycles() + cycles_in(fraction * lp_sensor_lag_us(&meter->sensor) >> 16);
    while (lp_port_cycles() < end) {
    }
}

static void take_idle_window(lp_meter *meter) {
    lp_reading reading;
    lp_port_sleep_us(meter->settle_us);
    lp_sensor_begin_window(&meter->sensor);
    lp_port_sleep_us(meter->window_us);
    meter->idle_mw_in_round = end_window(meter, &reading);
    shift_phase(meter);
    begin_phase(meter, LP_METER_SETTLING, meter->settle_us);
}

static void end_round(lp_meter *meter) {
    lp_reading reading;
    const uint64_t cycles = lp_port_cycles() - meter->phase_began;
    const double busy_mw = end_window(meter, &reading);
    const double time_us = microseconds(cycles) / meter->operations_in_round;
    const uint32_t round = ++meter->rounds;
    add(&meter->idle_mw, round, meter->idle_mw_in_round);
    add(&meter->rise_mw, round, busy_mw - meter->idle_mw_in_round);
    add(&meter->time_us, round, time_us);
    add(&meter->energy_uj, round, busy_mw * time_us / 1e3);
    add(&meter->volts, round, reading.volts);
    meter->operations += meter->operations_in_round;
}

bool lp_meter_next(lp_meter *meter) {
    if (meter->status != LP_OK || meter->rounds == meter->rounds_wanted) {
        return false;
    }
    if (meter->phase == LP_METER_SETTLING) {
        if (lp_port_cycles() >= meter->phase_ends) {
            meter->operations_in_round = 0;
            begin_phase(meter, LP_METER_BUSY, meter->window_us);
            lp_sensor_begin_window(&meter->sensor);
        }
        return true;
    }
    if (meter->phase == LP_METER_BUSY) {
        meter->operations_in_round++;
        if (lp_port_cycles() < meter->phase_ends) {
            return true;
        }
        end_round(meter);
        if (meter->status != LP_OK || meter->rounds == meter->rounds_wanted) {
            return false;
        }
    } else {
        plan_rounds(meter);
    }
    take_idle_window(meter);
    return meter->status == LP_OK;
}

lp_status lp_meter_finish(const lp_meter *meter, lp_power *power) {
    if (meter->status != LP_OK) {
        return meter->status;
    }
    if (meter->rounds != meter->rounds_wanted) {
        return LP_BAD_LENGTH;
    }
    const uint32_t rounds = meter->rounds;
    const double rise_mw = meter->rise_mw.mean, time_us = meter->time_us.mean;
    const double scatter_mw =
        t_quantile(rounds - 1) * deviation(&meter->rise_mw, rounds) / square_root(rounds);
    /* A quiet sensor gives the same code every time, and still cannot see less than a step. */
    const double step_mw = 1e3 * meter->volts.mean * lp_sensor_step_amperes(&meter->sensor);
    const double noise_mw = scatter_mw > step_mw ? scatter_mw : step_mw;
    *power = (lp_power){
        .idle_mw = meter->idle_mw.mean,
        .busy_mw = meter->idle_mw.mean + rise_mw,
        .noise_mw = noise_mw,
        .within_noise = rise_mw <= noise_mw,
        .time_us = time_us,
        .energy_uj = meter->energy_uj.mean,
        .active_uj = rise_mw * time_us / 1e3,
        .spread_uj = deviation(&meter->energy_uj, rounds),
        .volts = meter->volts.mean,
        .operations = meter->operations,
        .samples = meter->samples,
        .rounds = rounds,
    };
    return LP_OK;
}
