/* pair and bench pair, on the eta_T curves. */

#include "console/request.h"

#if LP_HAS_ETA

void lp_pair_on_eta(request *request, const lp_eta_curve *curve) {
    static const char *const names[LP_ETA_PAIR_WORDS] = {"PX", "PY", "QX", "QY"};
    const size_t size = curve->field_bytes;
    const bool has_points = request->count > 1;
    uint8_t pair[LP_ETA_PAIR_WORDS * LP_MAX_ETA_BYTES], gt[LP_ETA_MAX_GT_WORDS * LP_MAX_ETA_BYTES];
    for (size_t i = 0; has_points && i < LP_ETA_PAIR_WORDS; i++) {
        if (!lp_parse_number(request->arguments[1 + i], names[i], size, &pair[i * size], size)) {
            return;
        }
    }
    lp_start_work(request);
    while (lp_repeat_work(request,
                          lp_eta_pair(request->device, curve, has_points ? pair : NULL, gt))) {
    }
    if (lp_finish_work(request)) {
        lp_put_hex("gt", gt, size, curve->gt_words);
        lp_end_with_cost(request);
    }
}

/* A lone pairing comes first. It gives the latency, and loads the microcode. */
void lp_bench_on_eta(request *request, const lp_eta_curve *curve) {
    lp_device *const device = request->device;
    const uint64_t before = device->cycles;
    lp_status status = lp_eta_check_known_answer(device, curve);
    const uint64_t latency = device->cycles - before;
    const bool is_pipelined = lp_eta_is_pipelined(curve);
    lp_eta_pipeline pipeline = {0};
    if (status == LP_OK && is_pipelined) {
        status = lp_eta_check_step(device, curve, &pipeline);
    }

    lp_start_work(request);
    while (lp_repeat_work(request, status != LP_OK ? status
                                   : is_pipelined  ? lp_eta_check_step(device, curve, &pipeline)
                                                   : lp_eta_check_known_answer(device, curve))) {
    }
    if (lp_finish_work(request)) {
        lp_put_count("runs", request->runs);
        lp_put_count("latency", latency);
        lp_end_with_cost(request);
    }
}

#endif
