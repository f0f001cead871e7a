/* sensor and power. */

#include <string.h>

#include "console/request.h"
#include "core/soc.h"

/* The addresses that the chips' two pins can select. */
#define FIRST_INA_ADDRESS 0x40
#define LAST_INA_ADDRESS 0x4f

static const char *const kinds[] = {"auto", "xadc", "ina219", "ina226", NULL};
static const char *const rails[] = {"core", "board", NULL};
static const char *const keys[] = {"rail", "address", "shunt_mohm", "gain", "divider", NULL};
enum { RAIL, ADDRESS, SHUNT_MOHM, GAIN, DIVIDER };

static void put_sensor(const lp_sensor *sensor) {
    lp_put(" sensor=");
    lp_put(kinds[sensor->kind]);
    lp_put(" rail=");
    lp_put(rails[sensor->rail - LP_RAIL_CORE]);
    lp_put(CSR(IDENTITY_SIMULATED) ? " source=simulated" : " source=measured");
}

static bool parse_address(token word, uint8_t *address) {
    return lp_parse_number(word, "address", 1, address, 1) &&
           ((*address >= FIRST_INA_ADDRESS && *address <= LAST_INA_ADDRESS) ||
            lp_fail("out_of_range", "address", " must be hex, from 40 to 4f"));
}

static bool parse_setting(token word, lp_sensor *sensor) {
    char *const equals = memchr(word.text, '=', word.length);
    if (!equals) {
        return lp_fail("usage", "", "write each setting as KEY=VALUE, without spaces");
    }
    const token name = {word.text, (size_t)(equals - word.text)};
    const token value = {equals + 1, word.length - name.length - 1};
    size_t key, rail;
    if (!lp_parse_choice(name, "KEY", keys, &key)) {
        return false;
    }
    switch (key) {
    case RAIL:
        if (!lp_parse_choice(value, "rail", rails, &rail)) {
            return false;
        }
        sensor->rail = LP_RAIL_CORE + rail;
        return true;
    case ADDRESS:
        return parse_address(value, &sensor->address);
    case SHUNT_MOHM:
        if (!lp_parse_quantity(value, keys[key], &sensor->shunt_ohms)) {
            return false;
        }
        sensor->shunt_ohms /= 1e3;
        return true;
    default:
        return lp_parse_quantity(value, keys[key], key == GAIN ? &sensor->gain : &sensor->divider);
    }
}

/* Settings replace all earlier ones, but only if their sensor answers. */
static bool parse_sensor(const request *request, lp_sensor *sensor) {
    size_t kind;
    if (!lp_parse_choice(request->arguments[0], "KIND", kinds, &kind)) {
        return false;
    }
    *sensor = (lp_sensor){.kind = (lp_sensor_kind)kind};
    if (request->count == MAX_WORDS) {
        return lp_fail("usage", "", "too many arguments: give each setting once");
    }
    for (size_t i = 1; i < request->count; i++) {
        if (!parse_setting(request->arguments[i], sensor)) {
            return false;
        }
    }
    return true;
}

void lp_command_sensor(request *request) {
    lp_sensor wanted = request->device->sensor, found;
    lp_reading reading;
    if ((request->count && !parse_sensor(request, &wanted)) ||
        !lp_succeeded(lp_sensor_open(&wanted, &found))) {
        return;
    }
    request->device->sensor = wanted;
    if (!lp_succeeded(lp_sensor_read(request->device, &reading))) {
        return;
    }
    lp_put("ok");
    put_sensor(&found);
    if (found.address) {
        lp_put_hex("address", &found.address, 1, 1);
    }
    lp_put_quantity("shunt_mohm", 1e3 * found.shunt_ohms);
    lp_put_quantity("gain", found.gain);
    lp_put_quantity("divider", found.divider);
    lp_put_quantity("volts", reading.volts);
    lp_put_quantity("current_ma", 1e3 * reading.amperes);
    lp_put_quantity("power_mw", 1e3 * reading.volts * reading.amperes);
    lp_end_line();
}

void lp_command_power(request *request) {
    uint32_t milliseconds;
    lp_meter meter;
    if (!lp_parse_count(request->arguments[0], "MS", LP_MAX_POWER_MS, &milliseconds)) {
        return;
    }
    const token name = request->arguments[1];
    const command *measured = lp_find_command(name);
    if (!measured) {
        return;
    }
    if (!measured->does_work) {
        lp_fail("usage", measured->name, " runs no engine, so there is nothing to measure");
    } else if (lp_succeeded(lp_meter_start(&meter, request->device, milliseconds))) {
        lp_run_command(measured, &(struct request){.device = request->device, .meter = &meter},
                       name.text + name.length, request->text.text + request->text.length);
    }
}

void lp_reply_with_power(request *request) {
    lp_power power;
    if (!lp_succeeded(lp_meter_finish(request->meter, &power))) {
        return;
    }
    lp_put("ok");
    lp_put_quantity("idle_mw", power.idle_mw);
    lp_put_quantity("busy_mw", power.busy_mw);
    lp_put_quantity("noise_mw", power.noise_mw);
    lp_put_count("within_noise", power.within_noise);
    lp_put_quantity("energy_uj", power.energy_uj);
    lp_put_quantity("active_uj", power.active_uj);
    lp_put_quantity("spread_uj", power.spread_uj);
    lp_put_quantity("time_us", power.time_us);
    lp_put_quantity("volts", power.volts);
    lp_put_count("operations", power.operations);
    lp_put_count("samples", power.samples);
    lp_put_count("rounds", power.rounds);
    put_sensor(&request->meter->sensor);
    request->total_cycles = (uint64_t)(power.time_us * (LP_ENGINE_CLOCK_HZ / 1e6) + 0.5);
    lp_end_with_cost(request);
}
