/* Runs a protocol's operation, and writes its reply. */

#include "console/operation.h"

#include "core/invocation.h"
#include "core/status.h"
#include "litepair/encodings.h"

lp_status lp_invoke(lp_device *device, lp_invocation *call) {
    call->field_count = call->answer_length = 0;
    if (call->sec1.data) {
        device->guards += call->operation->takes_secret;
        const lp_status status = lp_decode_point(device, call->curve, call->sec1, call->sec1_goes);
        device->guards -= call->operation->takes_secret;
        TRY(status);
    }
    return call->operation->run(device, call);
}

static void put_fields(lp_invocation *call) {
    const uint8_t *next = call->answer;
    for (size_t i = 0; i < call->field_count; i++) {
        const size_t bytes = call->fields[i].bytes, parts = call->fields[i].parts;
        if (call->next_byte) {
            lp_put_hex(call->fields[i].key, NULL, bytes, 0);
            for (size_t left = bytes; left != 0; left--) {
                lp_put_bytes((uint8_t[]){call->next_byte(call)}, 1);
            }
        } else if (parts) {
            lp_put_hex(call->fields[i].key, next, bytes, parts);
            next += bytes * parts;
        } else {
            lp_put_count(call->fields[i].key, bytes);
        }
    }
}

bool lp_finish_call(request *request, const lp_invocation *call) {
    if (request->status == LP_BAD_LENGTH && !call->problem) {
        return lp_fail("bad_length", "the input does not suit this operation, which ",
                       call->operation->summary);
    }
    request->problem = call->problem;
    return lp_finish_work(request);
}

void lp_reply_with_answer(request *request, lp_invocation *call) {
    if (!lp_finish_call(request, call)) {
        return;
    }
    if (call->operation->is_check) {
        lp_put_count("valid", request->status == LP_OK);
    }
    if (request->status == LP_OK) {
        put_fields(call);
    }
    request->command->does_work ? lp_end_with_cost(request) : lp_end_line();
}

void lp_run_protocol(request *request) {
    lp_invocation call;
    if (!lp_parse_invocation(request->device, request->command, request->text,
                             (uint8_t *)request->text.text, &call)) {
        return;
    }
    lp_start_work(request);
    while (lp_repeat_work(request, lp_invoke(request->device, &call))) {
    }
    lp_reply_with_answer(request, &call);
}
