/* Writes replies. */

#include "console/request.h"
#include "litepair/port.h"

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
    [LP_WRONG_GATEWARE] = {"wrong_gateware",
                           "the gateware is of another design or build; load both again"},
    [LP_ENGINE_FAULT] = {"engine_fault", "an engine stopped its job with an error"},
    [LP_NO_SENSOR] = {"no_sensor",
                      "no such power sensor answers; check its supply, SDA, SCL and address"},
    [LP_SENSOR_SATURATED] = {"sensor_saturated",
                             "the current is past the sensor's range; use a smaller shunt"},
    [LP_SENSOR_MISWIRED] =
        {"sensor_miswired",
         "the sensor sees no voltage, or no current from IN+ to IN-; check IN+, IN- and VBUS"},
    [LP_INVALID] = {"not_valid", "the line gives valid=0, so it is not measured"},
    [LP_BAD_ENCODING] = {"bad_encoding", "a point's first byte or its flags are not allowed, or do "
                                         "not suit its length on this curve"},
    [LP_BAD_SECRET] = {"out_of_range", "a secret key must be from 1 to the group's order less 1"},
    [LP_INFINITE_KEY] = {"infinite_key", "a key is the point at infinity"},
    [LP_BAD_PUBLIC_INPUT] = {"out_of_range", "a public input is not below the group's order"},
    [LP_EMPTY_LIST] = {"usage", "the list is empty"},
    [LP_FAULT_DETECTED] = {"fault_detected",
                           "an engine's result failed its check, and is withheld"},
    [LP_BAD_KEY_LENGTH] = {"bad_length", "KEY must be 16, 24 or 32 bytes"},
    [LP_PARTIAL_BLOCK] = {"bad_length", "BLOCKS ends in a partial block; a block is 16 bytes"},
    [LP_EVEN_MODULUS] = {"even_modulus", "MOD is even, and Montgomery's method needs it odd"},
    [LP_BAD_BASE] = {"out_of_range", "BASE is not below MOD"},
    [LP_LIST_TOO_LONG] = {"bad_length", "the list is too long"},
    [LP_FORGEABLE_KEY] = {"forgeable_key",
                          "anyone can forge proofs for this key, since two of its beta, gamma and "
                          "delta are equal or opposite; its setup needs a contribution; to check "
                          "anyway, add insecure-key"},
    [LP_SMALL_ORDER] = {"small_order", "U has small order, so anyone would know the secret"},
    [LP_WRONG_HASH] = {"wrong_hash", "the versioned hash is not that of the commitment"},
    [LP_WRONG_PROOF] = {"wrong_proof", "the proof does not show that value at that point"},
    [LP_BAD_PIECE] = {"bad_piece", "the pieces are not in the order that the operation needs"},
    [LP_ENTROPY_FAULT] = {"entropy_failed",
                          "the entropy source has failed a health test; reboot tests it again"},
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

void lp_put_quantity(const char *key, double value) {
    const uint64_t thousandths = (uint64_t)((value < 0 ? -value : value) * 1000 + 0.5);
    put_key(key);
    lp_put(value < 0 && thousandths ? "-" : "");
    lp_put_decimal(thousandths / 1000);
    lp_put(".");
    for (unsigned place = 100; place; place /= 10) {
        lp_put_decimal(thousandths / place % 10);
    }
}

static void put_nibble(unsigned value) {
    lp_port_write((char)('0' + value + ((9 - value) >> 8 & ('a' - '9' - 1))));
}

void lp_put_bytes(const uint8_t *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        put_nibble(bytes[i] >> 4);
        put_nibble(bytes[i] & 0xf);
    }
}

void lp_put_hex(const char *key, const uint8_t *bytes, size_t length, size_t count) {
    put_key(key);
    lp_put(length ? "" : "-");
    for (size_t item = 0; item < count; item++) {
        lp_put(item ? "," : "");
        lp_put_bytes(&bytes[item * length], length);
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

bool lp_report(lp_status status, const char *message) {
    return status == LP_OK ||
           lp_fail(failures[status].code, "", message ? message : failures[status].message);
}

bool lp_succeeded(lp_status status) { return lp_report(status, NULL); }
