/* Writes replies, and measures the cost that they report. */

#include "litepair/port.h"
#include "request.h"

static const struct {
    const char *code;
    const char *message;
} failures[] = {
    [LP_UNSUPPORTED] = {"unsupported", "this design cannot run that operation"},
    [LP_BAD_LENGTH] = {"bad_length", "the input's length is not a whole number of items"},
    [LP_OUT_OF_RANGE] = {"out_of_range", "a coordinate is out of range for the curve's field"},
    [LP_NOT_ON_CURVE] = {"not_on_curve", "a point is not on the curve"},
    [LP_NOT_IN_SUBGROUP] = {"not_in_subgroup", "a point is not in the prime-order subgroup"},
    [LP_WRONG_ANSWER] = {"wrong_answer", "an engine failed a known-answer test"},
    [LP_WRONG_GATEWARE] = {"wrong_gateware", "the gateware is not of this firmware's design"},
    [LP_ENGINE_FAULT] = {"engine_fault", "an engine stopped its job with an error"},
};

void lp_put(const char *text) {
    while (*text != '\0') {
        lp_port_write(*text++);
    }
}

void lp_put_decimal(uint64_t value) {
    char digits[21] = {0}, *first = &digits[sizeof digits - 1];
    do {
        *--first = (char)('0' + value % 10);
        value /= 10;
    } while (value != 0);
    lp_put(first);
}

static void put_key(const char *key) {
    lp_put(" ");
    lp_put(key);
    lp_put("=");
}

void lp_put_count(const char *key, uint64_t value) {
    put_key(key);
    lp_put_decimal(value);
}

static void put_nibble(unsigned value) {
    lp_port_write((char)('0' + value + ((9 - value) >> 8 & ('a' - '9' - 1))));
}

void lp_put_hex(const char *key, const uint8_t *bytes, size_t length, size_t count) {
    put_key(key);
    for (size_t item = 0; item < count; item++) {
        lp_put(item ? "," : "");
        for (size_t i = 0; i < length; i++, bytes++) {
            put_nibble(*bytes >> 4);
            put_nibble(*bytes & 0xf);
        }
    }
}

void lp_end_line(void) { lp_put("\r\n"); }

void lp_begin_error(const char *code) {
    lp_put("err ");
    lp_put(code);
    lp_put(" ");
}

bool lp_fail(const char *code, const char *subject, const char *problem) {
    lp_begin_error(code);
    lp_put(subject);
    lp_put(problem);
    lp_end_line();
    return false;
}

void lp_start_work(request *request) {
    request->engine_cycles = request->device->cycles;
    request->total_cycles = lp_port_cycles();
}

bool lp_finish_work(request *request, lp_status status) {
    request->total_cycles = lp_port_cycles() - request->total_cycles;
    request->engine_cycles = request->device->cycles - request->engine_cycles;
    if (status != LP_OK) {
        return lp_fail(failures[status].code, "", failures[status].message);
    }
    lp_put("ok");
    return true;
}

void lp_end_with_cost(const request *request) {
    lp_put_count("cycles", request->engine_cycles);
    lp_put_count("total_cycles", request->total_cycles);
    lp_end_line();
}
