/* `groth16` on the console. */

#include <string.h>

#include "core/invocation.h"
#include "core/status.h"
#include "litepair/groth16.h"

enum { KEY = 1, PROOF, INPUTS, INSECURE_KEY };

#define KEY_PROBLEM                                                                                \
    "KEY must be alpha, beta, gamma, delta and IC, which has one point more than there are INPUTS"

static lp_status check_lengths(lp_invocation *call) {
    const lp_bytes *const values = call->values;
    const size_t size = call->curve->field_bytes, input_bytes = call->curve->order_bytes;
    if (values[INPUTS].length % input_bytes != 0) {
        return lp_refuse(call, LP_BAD_LENGTH,
                         input_bytes == LP_GROTH16_INPUT_BYTES
                             ? "INPUTS must be numbers of 32 bytes each"
                             : "INPUTS must be numbers as long as the curve's order");
    }
    if (values[PROOF].length != LP_GROTH16_PROOF_WORDS * size) {
        return lp_refuse(call, LP_BAD_LENGTH, "PROOF must be A, B and C: 8 field elements");
    }
    if (values[KEY].length != LP_GROTH16_KEY_WORDS(values[INPUTS].length / input_bytes) * size) {
        return lp_refuse(call, LP_BAD_LENGTH, KEY_PROBLEM);
    }
    return LP_OK;
}

lp_status lp_handle_groth16(lp_device *device, lp_invocation *call) {
    const lp_bytes *const values = call->values;
    TRY(check_lengths(call));
    return (values[INSECURE_KEY].length ? lp_groth16_verify_insecure_key : lp_groth16_verify)(
        device, call->curve, values[KEY].data, values[PROOF].data, values[INPUTS].data,
        values[INPUTS].length / call->curve->order_bytes);
}

/* In pieces, each further point of IC is followed by its input. */
typedef struct {
    lp_groth16_inputs inputs;
    uint8_t point[LP_G1_WORDS * LP_MAX_FIELD_BYTES];
    bool has_point;
} terms_so_far;
LP_STATE_FITS(terms_so_far);

static lp_status start(lp_device *device, lp_invocation *call) {
    TRY(check_lengths(call));
    return lp_groth16_inputs_start(device, call->state, call->curve, call->values[KEY].data);
}

static lp_status take(lp_device *device, lp_invocation *call, size_t word, lp_bytes bytes) {
    enum { IC, INPUT };
    terms_so_far *const state = call->state;
    const lp_curve *const curve = call->curve;
    if (state->has_point != (word == INPUT)) {
        return LP_BAD_PIECE;
    }
    if (bytes.length != (word == IC ? LP_G1_WORDS * curve->field_bytes : curve->order_bytes)) {
        return lp_refuse(call, LP_BAD_LENGTH, KEY_PROBLEM);
    }
    if ((state->has_point = word == IC)) {
        memcpy(state->point, bytes.data, bytes.length);
        return LP_OK;
    }
    return lp_groth16_inputs_add(device, &state->inputs, state->point, bytes.data);
}

static lp_status finish(lp_device *device, lp_invocation *call) {
    terms_so_far *const state = call->state;
    return state->has_point
               ? lp_refuse(call, LP_BAD_LENGTH, KEY_PROBLEM)
               : lp_groth16_inputs_verify(device, &state->inputs, call->values[PROOF].data,
                                          call->values[INSECURE_KEY].length != 0);
}

const lp_intake lp_groth16_intake = {start, take, finish};
