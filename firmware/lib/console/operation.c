/* Runs a protocol's operation, and writes its reply. */

#include "console/operation.h"

#include "core/invocation.h"

lp_status lp_invoke(lp_device *device, lp_invocation *call) {
    call->field_count = call->answer_length = 0;
    return call->operation->run(device, call);
}

static void put_fields(const lp_invocation *call) {
    const uint8_t *next = call->answer;
    for (size_t i = 0; i < call->field_count; i++) {
        const size_t bytes = call->fields[i].bytes, parts = call->fields[i].parts;
        if (parts) {
            lp_put_hex(call->fields[i].key, next, bytes, parts);
        } else {
            lp_put_count(call->fields[i].key, 1);
        }
        next += bytes * parts;
    }
}

void lp_run_protocol(request *request) {
    lp_invocation call;
    if (!lp_parse_invocation(request->command, request->text, (uint8_t *)request->text.text,
                             &call)) {
        return;
    }
    lp_start_work(request);
    while (lp_repeat_work(request, lp_invoke(request->device, &call))) {
    }
    if (request->status == LP_BAD_LENGTH && !call.problem) {
        lp_fail("bad_length", "the input does not suit this operation, which ",
                call.operation->summary);
        return;
    }
    request->problem = call.problem;
    if (!lp_finish_work(request)) {
        return;
    }
    if (call.operation->is_check) {
        lp_put_count("valid", request->status == LP_OK);
    }
    if (request->status == LP_OK) {
        put_fields(&call);
    }
    lp_end_with_cost(request);
}
