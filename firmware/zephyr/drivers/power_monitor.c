/* The power monitor as a Zephyr sensor, in volts, amperes and watts. */

#define DT_DRV_COMPAT litepair_power_monitor

#include <errno.h>

#include <zephyr/device.h>
#include <zephyr/drivers/sensor.h>

#include "device_api.h"
#include "litepair/sensor.h"
#include "litepair/zephyr.h"

static lp_reading latest; /* Guarded by the device's lock. */
static bool has_reading;

static bool is_offered(enum sensor_channel channel) {
    return channel == SENSOR_CHAN_VOLTAGE || channel == SENSOR_CHAN_CURRENT ||
           channel == SENSOR_CHAN_POWER;
}

static int fetch_sample(const struct device *sensor, enum sensor_channel channel) {
    ARG_UNUSED(sensor);
    if (channel != SENSOR_CHAN_ALL && !is_offered(channel)) {
        return -ENOTSUP;
    }
    const lp_status status = lp_sensor_read(lp_acquire(K_FOREVER), &latest);
    has_reading = status == LP_OK;
    lp_release();
    return status == LP_OK ? 0 : -EIO;
}

static int get_channel(const struct device *sensor, enum sensor_channel channel,
                       struct sensor_value *value) {
    ARG_UNUSED(sensor);
    if (!is_offered(channel)) {
        return -ENOTSUP;
    }
    lp_acquire(K_FOREVER);
    const lp_reading reading = latest;
    const bool is_valid = has_reading;
    lp_release();
    if (!is_valid) {
        return -ENODATA;
    }
    switch (channel) {
    case SENSOR_CHAN_VOLTAGE:
        return sensor_value_from_double(value, reading.volts);
    case SENSOR_CHAN_CURRENT:
        return sensor_value_from_double(value, reading.amperes);
    default:
        return sensor_value_from_double(value, reading.volts * reading.amperes);
    }
}

static DEVICE_API(sensor, power_monitor_api) = {
    .sample_fetch = fetch_sample,
    .channel_get = get_channel,
};

SENSOR_DEVICE_DT_INST_DEFINE(0, NULL, NULL, NULL, NULL, POST_KERNEL, CONFIG_SENSOR_INIT_PRIORITY,
                             &power_monitor_api);
