/* Finds a sensor, and turns its monitor's totals into volts and amperes. */

#include "litepair/sensor.h"
#include "core/soc.h"
#include "litepair/port.h"

#define INA_CONFIGURATION 0x00
#define INA_RESET 0x8000
#define INA_WRITE (1u << 24)
#define INA_DEFAULT_ADDRESS 0x40
#define INA_RESET_US 100
/* What each chip's configuration is after a reset, which tells them apart. */
#define INA219_AFTER_RESET 0x399f
#define INA226_AFTER_RESET 0x4127
/* Each converts without pause: 1.1 ms on the shunt, then 0.53 or 0.14 ms on the bus. */
#define INA219_RUNNING 0x39cf
#define INA226_RUNNING 0x4027
#define INA219_VOLTAGE_BITS 0xfff8

/* The Arty's wiring. */
#define XADC_VCCINT 0x01
#define XADC_BOARD_VOLTAGE 0x11
#define XADC_BOARD_CURRENT 0x19
#define XADC_CORE_CURRENT 0x1a

#define LOWEST_RAIL_VOLTS 0.1

static const struct {
    double current_volts; /* One step of each code, at the converter's input. */
    double voltage_volts;
    uint32_t zero;       /* The current code for no current... */
    uint32_t full_scale; /* ...and the most that it rises above that. */
    uint32_t lag_us;
} converters[] = {
    [LP_SENSOR_XADC] = {1 / 4096.0, 1 / 4096.0, 0, 4095, 200},
    [LP_SENSOR_INA219] = {10e-6, 4e-3 / 8, 0x8000, 32000, 3300},
    [LP_SENSOR_INA226] = {2.5e-6, 1.25e-3, 0x8000, 32767, 2500},
};

/* A monitor's registers. A wide one has its high word first. */
typedef volatile struct {
    uint32_t run, samples, current[2], voltage[2], peak;
} totals;
_Static_assert(LP_CSR_INA_TOTALS_PEAK - LP_CSR_INA_TOTALS_RUN == offsetof(totals, peak),
               "the monitor's registers have moved");

static totals *totals_of(const lp_sensor *sensor) {
#ifdef LP_CSR_XADC_TOTALS_RUN
    if (sensor->kind == LP_SENSOR_XADC) {
        return (totals *)LP_CSR_XADC_TOTALS_RUN;
    }
#endif
    (void)sensor;
    return (totals *)LP_CSR_INA_TOTALS_RUN;
}

static double or_default(double value, double fallback) { return value > 0 ? value : fallback; }

static bool ina_configuration(uint32_t write_and_value) {
    CSR(INA_COMMAND) = INA_CONFIGURATION << 16 | write_and_value;
    while (CSR(INA_BUSY)) {
    }
    return !CSR(INA_FAILED);
}

static bool open_ina(lp_sensor *sensor) {
    sensor->address = sensor->address ? sensor->address : INA_DEFAULT_ADDRESS;
    CSR(INA_TOTALS_RUN) = 0;
    CSR(INA_ADDRESS) = sensor->address;
    if (!ina_configuration(INA_WRITE | INA_RESET)) {
        return false;
    }
    lp_port_sleep_us(INA_RESET_US);
    const uint32_t after_reset = ina_configuration(0) ? CSR(INA_RESULT) : 0;
    const bool is_219 = after_reset == INA219_AFTER_RESET;
    const lp_sensor_kind kind = is_219 ? LP_SENSOR_INA219 : LP_SENSOR_INA226;
    if ((!is_219 && after_reset != INA226_AFTER_RESET) || (sensor->kind && sensor->kind != kind)) {
        return false;
    }
    CSR(INA_VOLTAGE_MASK) = is_219 ? INA219_VOLTAGE_BITS : 0xffff;
    sensor->kind = kind;
    sensor->rail = sensor->rail ? sensor->rail : LP_RAIL_BOARD;
    sensor->shunt_ohms = or_default(sensor->shunt_ohms, 0.1);
    sensor->gain = or_default(sensor->gain, 1);
    sensor->divider = or_default(sensor->divider, 1);
    return ina_configuration(INA_WRITE | (is_219 ? INA219_RUNNING : INA226_RUNNING));
}

static bool open_xadc(lp_sensor *sensor) {
#ifdef LP_CSR_XADC_TOTALS_RUN
    const bool on_board = sensor->rail == LP_RAIL_BOARD;
    CSR(XADC_CURRENT_CHANNEL) = on_board ? XADC_BOARD_CURRENT : XADC_CORE_CURRENT;
    CSR(XADC_VOLTAGE_CHANNEL) = on_board ? XADC_BOARD_VOLTAGE : XADC_VCCINT;
    sensor->kind = LP_SENSOR_XADC;
    sensor->rail = on_board ? LP_RAIL_BOARD : LP_RAIL_CORE;
    sensor->address = 0;
    sensor->shunt_ohms = or_default(sensor->shunt_ohms, on_board ? 0.005 : 0.010);
    sensor->gain = or_default(sensor->gain, 50);
    sensor->divider = or_default(sensor->divider, on_board ? 5.99 : 3);
    lp_sensor_begin_window(sensor);
    lp_port_sleep_us(lp_sensor_lag_us(sensor));
    CSR(XADC_TOTALS_RUN) = 0;
    return CSR(XADC_TOTALS_SAMPLES) != 0;
#else
    (void)sensor;
    return false;
#endif
}

lp_status lp_sensor_open(const lp_sensor *wanted, lp_sensor *found) {
    if (!is_own_gateware()) {
        return LP_WRONG_GATEWARE;
    }
    lp_sensor sensor = *wanted;
    const bool may_be_xadc = wanted->kind == LP_SENSOR_ANY || wanted->kind == LP_SENSOR_XADC;
    if (!(wanted->kind != LP_SENSOR_XADC && open_ina(&sensor))) {
        sensor = *wanted;
        if (!may_be_xadc || !open_xadc(&sensor)) {
            return LP_NO_SENSOR;
        }
    }
    *found = sensor;
    return LP_OK;
}

void lp_sensor_begin_window(const lp_sensor *sensor) { totals_of(sensor)->run = 1; }

lp_status lp_sensor_end_window(const lp_sensor *sensor, lp_reading *reading) {
    totals *const window = totals_of(sensor);
    window->run = 0;
    const uint32_t samples = window->samples, zero = converters[sensor->kind].zero;
    if (samples == 0 || (sensor->kind != LP_SENSOR_XADC && CSR(INA_FAILED))) {
        return LP_NO_SENSOR;
    }
    if (window->peak >= zero + converters[sensor->kind].full_scale) {
        return LP_SENSOR_SATURATED;
    }
    const double current = (double)read_wide(window->current) / samples - zero;
    const double voltage = (double)read_wide(window->voltage) / samples;
    const lp_reading mean = {
        .volts = voltage * converters[sensor->kind].voltage_volts * sensor->divider,
        .amperes = current * lp_sensor_step_amperes(sensor),
        .samples = samples,
    };
    if (mean.amperes <= 0 || mean.volts < LOWEST_RAIL_VOLTS) {
        return LP_SENSOR_MISWIRED;
    }
    *reading = mean;
    return LP_OK;
}

uint32_t lp_sensor_lag_us(const lp_sensor *sensor) { return converters[sensor->kind].lag_us; }

double lp_sensor_step_amperes(const lp_sensor *sensor) {
    return converters[sensor->kind].current_volts / (sensor->gain * sensor->shunt_ohms);
}

lp_status lp_sensor_read(lp_device *device, lp_reading *reading) {
    lp_sensor sensor;
    const lp_status status = lp_sensor_open(&device->sensor, &sensor);
    if (status != LP_OK) {
        return status;
    }
    lp_port_sleep_us(lp_sensor_lag_us(&sensor));
    lp_sensor_begin_window(&sensor);
    lp_port_sleep_us(2 * lp_sensor_lag_us(&sensor));
    return lp_sensor_end_window(&sensor, reading);
}
