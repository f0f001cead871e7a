#include "litepair/encodings.h"

#include <string.h>

#include "core/loader.h"
#include "core/operands.h"
#include "core/scalars.h"
#include "core/status.h"
#include "curves/checks.h"

enum { SEC1_EVEN = 2, SEC1_ODD, SEC1_WHOLE };
enum { DER_INTEGER = 0x02, DER_SEQUENCE = 0x30, DER_LONG_FORM = 0x80 };

static lp_status decompress(lp_device *device, const lp_curve *curve, bool bit, const uint8_t *x,
                            uint8_t *point) {
    const size_t size = curve->field_bytes;
    uint8_t inputs[2 * LP_MAX_FIELD_BYTES], *const y = point + size;
    lp_widen(curve, (uint8_t[]){bit}, 1, inputs);
    memcpy(inputs + size, x, size);
    TRY(lp_run_check(device, curve, LP_PROGRAM_SEC1, LP_ENTRY_ORDINATE, inputs));
    memcpy(point, inputs + size, size);
    lp_read_outputs(device, curve, LP_PROGRAM_SEC1, CHECK_FLAGS, 1, y);
    /* No later check would see a fault that chose the other root. */
    if (curve->modulus) {
        lp_negate_if((y[size - 1] & 1) != bit, y, curve->modulus, size);
        return LP_OK;
    }
    const lp_program *program = &curve->programs[LP_PROGRAM_SEC1];
    const uint32_t *y_over_x = lp_operand(device, program, CHECK_FLAGS + 1);
    return lp_expect(device, program, (*y_over_x & 1) == bit);
}

lp_status lp_decode_point(lp_device *device, const lp_curve *curve, lp_bytes sec1, uint8_t *point) {
    const size_t size = curve->field_bytes;
    if (sec1.length == 1 + 2 * size && sec1.data[0] == SEC1_WHOLE &&
        !lp_is_zero(sec1.data + 1, 2 * size)) {
        memmove(point, sec1.data + 1, 2 * size);
        return LP_OK;
    }
    if (sec1.length == 1 + size && (sec1.data[0] == SEC1_EVEN || sec1.data[0] == SEC1_ODD)) {
        return decompress(device, curve, sec1.data[0] == SEC1_ODD, sec1.data + 1, point);
    }
    return LP_BAD_ENCODING;
}

/* Takes a value off the front. No signature is long enough for two bytes of length. */
static bool take_value(lp_bytes *rest, uint8_t tag, lp_bytes *value) {
    if (rest->length < 2 || rest->data[0] != tag) {
        return false;
    }
    const bool is_long = rest->length > 2 && rest->data[1] == (DER_LONG_FORM | 1);
    const size_t header = 2 + is_long, length = rest->data[header - 1];
    if ((length >= DER_LONG_FORM) != is_long || length > rest->length - header) {
        return false;
    }
    *value = (lp_bytes){rest->data + header, length};
    *rest = (lp_bytes){value->data + length, rest->length - header - length};
    return true;
}

/* It must not be negative, and may have a leading zero only to avoid seeming so. */
static bool take_integer(const lp_curve *curve, lp_bytes *rest, uint8_t *number) {
    lp_bytes value;
    if (!take_value(rest, DER_INTEGER, &value) || value.length == 0 || value.data[0] & 0x80) {
        return false;
    }
    if (value.length > 1 && value.data[0] == 0) {
        value = (lp_bytes){value.data + 1, value.length - 1};
        if (!(value.data[0] & 0x80)) {
            return false;
        }
    }
    lp_widen(curve, value.data, value.length > curve->order_bytes ? 0 : value.length, number);
    return true;
}

lp_status lp_decode_signature(const lp_curve *curve, lp_bytes der, uint8_t *signature) {
    uint8_t numbers[2 * LP_MAX_FIELD_BYTES];
    lp_bytes inner;
    if (!take_value(&der, DER_SEQUENCE, &inner) || der.length != 0 ||
        !take_integer(curve, &inner, numbers) ||
        !take_integer(curve, &inner, numbers + curve->field_bytes) || inner.length != 0) {
        return LP_BAD_ENCODING;
    }
    memcpy(signature, numbers, 2 * curve->field_bytes);
    return LP_OK;
}
