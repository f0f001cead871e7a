/* sha256 and expand_xmd, and the intake of a message in pieces. */

#include "core/invocation.h"

lp_status lp_take_into_hash(lp_device *device, lp_invocation *call, size_t word, lp_bytes bytes) {
    (void)device, (void)word;
    lp_hash_add(call->state, bytes.data, bytes.length);
    return LP_OK;
}

static lp_status start_message(lp_device *device, lp_invocation *call) {
    (void)device;
    lp_message_start(call->state);
    return LP_OK;
}

const lp_intake lp_message_intake = {start_message, lp_take_into_hash, NULL};

lp_status lp_handle_sha256(lp_device *device, lp_invocation *call) {
    (void)device;
    uint8_t *const digest = lp_answer(call, "out", LP_SHA256_BYTES, 1);
    if (call->state) {
        lp_hash_finish(call->state, digest);
    } else {
        lp_sha256(call->values[0].data, call->values[0].length, digest);
    }
    return LP_OK;
}

static lp_status start_sha256(lp_device *device, lp_invocation *call) {
    (void)device;
    lp_sha256_start(call->state);
    return LP_OK;
}

const lp_intake lp_sha256_intake = {start_sha256, lp_take_into_hash, NULL};

_Static_assert(sizeof(lp_expansion) <= LP_MAX_ANSWER_BYTES, "it takes the answer's place");

static uint8_t next_expanded(lp_invocation *call) {
    uint8_t byte;
    lp_expansion_read((void *)call->answer, &byte, 1);
    return byte;
}

lp_status lp_handle_expand_xmd(lp_device *device, lp_invocation *call) {
    (void)device;
    lp_message room;
    const size_t length = (size_t)call->decimal;
    void *const expansion = lp_answer(call, "out", length, 1);
    call->next_byte = next_expanded;
    const lp_status status =
        lp_expansion_start(expansion, lp_message_at(call, 0, &room), call->values[1], length);
    return lp_refuse(call, status, "DST must not be empty");
}
