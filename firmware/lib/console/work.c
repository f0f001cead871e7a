/* Repeats a command's work as often as it is wanted, and counts its cost. */

#include "console/request.h"
#include "core/soc.h"
#include "litepair/port.h"

void lp_start_work(request *request) {
    lp_port_empty_caches();
    request->engine_cycles = request->device->cycles;
    request->total_cycles = lp_port_cycles();
}

bool lp_repeat_work(request *request, lp_status status) {
    request->status = status;
    request->runs++;
    if (status != LP_OK) {
        return false;
    }
    return request->meter ? lp_meter_next(request->meter) : request->runs < request->runs_wanted;
}

bool lp_finish_work(request *request) {
    uint64_t total = (lp_port_cycles() - request->total_cycles) / request->runs;
    if (LP_ENGINE_CLOCK_HZ != LP_CLOCK_HZ) {
        total = total * LP_ENGINE_CLOCK_HZ / LP_CLOCK_HZ;
    }
    request->total_cycles = total;
    request->engine_cycles = (request->device->cycles - request->engine_cycles) / request->runs;
    const lp_status status = request->status;
    const bool is_verdict = status == LP_INVALID && !request->meter;
    const bool has_cause = status == LP_UNSUPPORTED || status == LP_ENGINE_FAULT;
    const char *problem = has_cause ? request->device->cause : request->problem;
    if (!is_verdict && !lp_report(status, problem)) {
        return false;
    }
    if (request->meter) {
        lp_reply_with_power(request);
        return false;
    }
    lp_put("ok");
    return true;
}

void lp_end_with_cost(const request *request) {
    lp_put_count("cycles", request->engine_cycles);
    lp_put_count("total_cycles", request->total_cycles);
    lp_end_line();
}
