/* The power monitor's driver. The board needs a sensor that works with the default settings. */

#include <errno.h>

#include <zephyr/drivers/sensor.h>
#include <zephyr/ztest.h>

#include "litepair/sensor.h"
#include "litepair/zephyr.h"

#define UNUSED_ADDRESS 0x4f

static const struct device *const monitor = DEVICE_DT_GET(DT_NODELABEL(power_monitor));

static double channel(enum sensor_channel which) {
    struct sensor_value value = {0};
    zexpect_ok(sensor_channel_get(monitor, which, &value));
    return sensor_value_to_double(&value);
}

static void choose_sensor(lp_sensor sensor) {
    lp_acquire(K_FOREVER)->sensor = sensor;
    lp_release();
}

ZTEST(power_monitor, test_the_channels_are_the_librarys_reading_in_si_units) {
    lp_reading reading;
    const lp_status status = lp_sensor_read(lp_acquire(K_FOREVER), &reading);
    lp_release();
    zassert_equal(status, LP_OK);
    zassert_ok(sensor_sample_fetch(monitor));
    const double volts = channel(SENSOR_CHAN_VOLTAGE), amperes = channel(SENSOR_CHAN_CURRENT);
    zassert_true(volts > 0 && amperes > 0);
    /* These are two windows, so a real sensor's noise lies between them. */
    zexpect_within(volts, reading.volts, 0.05 * volts);
    zexpect_within(amperes, reading.amperes, 0.25 * amperes);
    zexpect_within(channel(SENSOR_CHAN_POWER), volts * amperes, 1e-4);
}

ZTEST(power_monitor, test_other_channels_are_refused) {
    struct sensor_value value;
    zassert_equal(sensor_sample_fetch_chan(monitor, SENSOR_CHAN_DIE_TEMP), -ENOTSUP);
    zassert_equal(sensor_channel_get(monitor, SENSOR_CHAN_DIE_TEMP, &value), -ENOTSUP);
}

ZTEST(power_monitor, test_a_failed_fetch_leaves_no_older_reading) {
    struct sensor_value value;
    zassert_ok(sensor_sample_fetch(monitor));
    choose_sensor((lp_sensor){.kind = LP_SENSOR_INA219, .address = UNUSED_ADDRESS});
    zassert_equal(sensor_sample_fetch(monitor), -EIO);
    zassert_equal(sensor_channel_get(monitor, SENSOR_CHAN_VOLTAGE, &value), -ENODATA);
}

static void use_default_sensor(void *unused) { choose_sensor((lp_sensor){0}); }

ZTEST_SUITE(power_monitor, NULL, NULL, use_default_sensor, NULL, NULL);
