/* help, info, ping, selftest and bench. */

#include "litepair/console.h"
#include "litepair/port.h"
#include "request.h"

#define MAX_BENCH_RUNS 1000

static const struct {
    const char *name;
    unsigned program;
} bench_operations[] = {LP_BENCH_OPERATIONS, {0}};

void lp_command_help(request *request) {
    (void)request;
    for (const command *each = lp_commands; each->name; each++) {
        lp_put(each->name);
        lp_put(each->arguments);
        lp_put(": ");
        lp_put(each->summary);
        lp_end_line();
    }
    lp_put("ok");
    lp_end_line();
}

static bool can_pair(const lp_curve *curve) { return !curve->programs[LP_PROGRAM_PAIRING].absence; }

static bool can_run_anything(const lp_curve *curve) {
    bool any = false;
    for (size_t program = 0; program < LP_PROGRAM_COUNT; program++) {
        any |= !curve->programs[program].absence;
    }
    return any;
}

static void put_curves(const char *key, bool (*is_listed)(const lp_curve *)) {
    const char *separator = "";
    lp_put(key);
    for (const lp_curve *curve = lp_curves; curve < lp_curves + LP_CURVE_COUNT; curve++) {
        if (is_listed(curve)) {
            lp_put(separator);
            lp_put(curve->name);
            separator = ",";
        }
    }
    lp_put(*separator ? "" : "-");
}

void lp_command_info(request *request) {
    (void)request;
    lp_put("ok design=" LP_DESIGN_NAME " build=" LP_BUILD_ID);
    lp_put_count("protocol", LP_PROTOCOL_VERSION);
    lp_put_count("clock_hz", lp_port_clock_hz());
    put_curves(" curves=", can_run_anything);
    put_curves(" pairings=", can_pair);
    lp_put_count("simulated", lp_port_is_simulated());
    lp_end_line();
}

void lp_command_ping(request *request) {
    token bytes = request->arguments[0];
    if (lp_parse_bytes(&bytes, "HEX")) {
        lp_put("ok");
        lp_put_hex("echo", (uint8_t *)bytes.text, bytes.length, 1);
        lp_put(bytes.length ? "" : "-");
        lp_end_line();
    }
}

void lp_command_selftest(request *request) {
    lp_status status = lp_known_answers[0].operation ? LP_OK : LP_UNSUPPORTED;
    size_t tests = 0;
    lp_start_work(request);
    while (status == LP_OK && lp_known_answers[tests].operation) {
        status = lp_check_known_answer(request->device, &lp_known_answers[tests++]);
    }
    if (lp_finish_work(request, status)) {
        lp_put_count("tests", tests);
        lp_end_with_cost(request);
    }
}

static const lp_known_answer *parse_benchmark(token operation, token curve_name) {
    size_t index = 0;
    while (bench_operations[index].name && !lp_token_is(operation, bench_operations[index].name)) {
        index++;
    }
    if (!bench_operations[index].name) {
        lp_begin_error("unknown_operation");
        lp_put("OP must be one of");
        for (index = 0; bench_operations[index].name; index++) {
            lp_put(" ");
            lp_put(bench_operations[index].name);
        }
        lp_end_line();
        return NULL;
    }
    const lp_curve *curve = lp_parse_curve(curve_name, bench_operations[index].program);
    for (const lp_known_answer *test = lp_known_answers; test->operation; test++) {
        if (test->curve == curve && lp_token_is(operation, test->operation)) {
            return test;
        }
    }
    return NULL;
}

void lp_command_bench(request *request) {
    const lp_known_answer *test = parse_benchmark(request->arguments[0], request->arguments[1]);
    uint32_t runs = 1;
    if (!test || (request->count == 3 &&
                  !lp_parse_count(request->arguments[2], "N", MAX_BENCH_RUNS, &runs))) {
        return;
    }
    lp_status status = lp_load(request->device, test->curve, test->program, test->entry);
    lp_start_work(request);
    for (uint32_t run = 0; status == LP_OK && run < runs; run++) {
        status = lp_check_known_answer(request->device, test);
    }
    if (lp_finish_work(request, status)) {
        request->engine_cycles /= runs;
        request->total_cycles /= runs;
        lp_put_count("runs", runs);
        lp_end_with_cost(request);
    }
}
