/* selftest and bench: operations on stored operands, with their answers checked. */

#include <string.h>

#include "console/operation.h"
#include "core/invocation.h"
#include "core/status.h"
#include "litepair/call.h"
#include "litepair/classic.h"
#include "litepair/console.h"

#define MAX_BENCH_RUNS 1000

typedef struct {
    const char *name;
    unsigned program;              /* Of a bare operation. */
    const char *absence;           /* Of a protocol: what to say for a curve that has no sample. */
    const lp_curve *const *curves; /* Those that the protocol is for, and then NULL. */
    bool is_primitive; /* Then it has an absence only if the firmware lacks it altogether. */
} benchmark;

static const benchmark benchmarks[] = {LP_BENCH_OPERATIONS, {0}};

typedef struct {
    const lp_sample *sample;
    lp_invocation call;
    uint8_t room[LP_MAX_SAMPLE_BYTES];
} loaded_sample;

static bool load_sample(lp_device *device, const lp_sample *sample, loaded_sample *loaded) {
    char *at = (char *)sample->line; /* It is decoded into the room, and so never written. */
    const char *const end = at + strlen(at);
    const command *chosen = lp_find_command(lp_next_word(&at, end));
    loaded->sample = sample;
    return lp_parse_invocation(device, chosen, (token){at, (size_t)(end - at)}, loaded->room,
                               &loaded->call);
}

static lp_status check_sample(lp_device *device, loaded_sample *loaded) {
    const lp_sample *sample = loaded->sample;
    const lp_status status = lp_invoke(device, &loaded->call);
    if (status == LP_WRONG_GATEWARE || status == LP_ENGINE_FAULT || status == LP_FAULT_DETECTED) {
        return status;
    }
    const bool is_right = status == LP_OK && loaded->call.answer_length == sample->answer_length &&
                          memcmp(loaded->call.answer, sample->answer, sample->answer_length) == 0;
    return is_right ? LP_OK : LP_WRONG_ANSWER;
}

static lp_status check_all(lp_device *device, size_t *tests) {
    *tests = 0;
    for (const lp_known_answer *test = lp_known_answers; test->operation; test++, ++*tests) {
        TRY(lp_check_known_answer(device, test));
    }
    for (const lp_eta_curve *curve = lp_eta_curves; LP_HAS_ETA && curve->name; curve++) {
        if (!curve->program.absence) {
            TRY(lp_eta_check_known_answer(device, curve));
            ++*tests;
        }
    }
    for (const lp_primitive *each = lp_primitives; LP_HAS_PRIMITIVES && each->operation; each++) {
        TRY(lp_check_primitive(device, each));
        ++*tests;
    }
    for (const lp_own_entry *entry = lp_own_entries; LP_HAS_OWN_ENTRIES && entry->name; entry++) {
        if (!entry->absence) {
            TRY(lp_check_entry(device, entry));
            ++*tests;
        }
    }
    for (const lp_sample *sample = lp_samples; sample->operation; sample++) {
        loaded_sample loaded;
        if (sample->is_in_selftest) {
            TRY(load_sample(device, sample, &loaded) ? check_sample(device, &loaded)
                                                     : LP_WRONG_ANSWER);
            ++*tests;
        }
    }
    if (*tests == 0) {
        device->cause = "this firmware has nothing to test";
        return LP_UNSUPPORTED;
    }
    return LP_OK;
}

void lp_command_selftest(request *request) {
    size_t tests;
    lp_start_work(request);
    while (lp_repeat_work(request, check_all(request->device, &tests))) {
    }
    if (lp_finish_work(request)) {
        lp_put_count("tests", tests);
        lp_end_with_cost(request);
    }
}

static bool bench_bare(request *request, const benchmark *chosen, const lp_curve *curve) {
    if (!lp_require_program(curve, chosen->program)) {
        return false;
    }
    const lp_known_answer *test = lp_known_answers;
    while (test->curve != curve || strcmp(test->operation, chosen->name) != 0) {
        test++;
    }
    if (!lp_succeeded(lp_load(request->device, curve, test->program, test->entry))) {
        return false;
    }
    /* A variable-time formula has several sets of operands, which take turns. */
    size_t sets = 1;
    while (test[sets].curve == curve && test[sets].program == test->program) {
        sets++;
    }
    lp_start_work(request);
    while (lp_repeat_work(request,
                          lp_check_known_answer(request->device, &test[request->runs % sets]))) {
    }
    return true;
}

static bool bench_protocol(request *request, const benchmark *chosen, const lp_curve *curve) {
    for (const lp_sample *sample = lp_samples; sample->operation; sample++) {
        if (sample->curve == curve && strcmp(sample->operation, chosen->name) == 0) {
            loaded_sample loaded;
            if (!load_sample(request->device, sample, &loaded)) {
                return false;
            }
            lp_start_work(request);
            while (lp_repeat_work(request, check_sample(request->device, &loaded))) {
            }
            return true;
        }
    }
    const lp_curve *const *suited = chosen->curves;
    while (*suited && *suited != curve) {
        suited++;
    }
    return lp_fail("unsupported", "", *suited && curve->absence ? curve->absence : chosen->absence);
}

static bool parse_runs(request *request) {
    return request->count < 3 ||
           lp_parse_count(request->arguments[2], "N", MAX_BENCH_RUNS, &request->runs_wanted);
}

static void bench_on_curve(request *request, const benchmark *chosen) {
    const token *words = request->arguments;
    const lp_eta_curve *eta = NULL;
    if (lp_token_is(words[0], "pair") && !lp_parse_eta_curve(words[1], &eta)) {
        return;
    }
    const lp_curve *curve = eta ? NULL : lp_parse_any_curve(words[1]);
    if (!(curve || eta) || !parse_runs(request)) {
        return;
    }
    if (LP_HAS_ETA && eta) {
        lp_bench_on_eta(request, eta);
    } else if ((chosen->absence ? bench_protocol : bench_bare)(request, chosen, curve) &&
               lp_finish_work(request)) {
        lp_put_count("runs", request->runs);
        if (!chosen->absence && chosen->program != LP_PROGRAM_PAIRING) {
            lp_put_count("blinded", 0);
        }
        lp_end_with_cost(request);
    }
}

void lp_command_bench(request *request) {
    if (memchr(request->arguments[0].text, '.', request->arguments[0].length)) {
        if (parse_runs(request)) {
            lp_bench_own_entry(request);
        }
        return;
    }
    const benchmark *chosen = lp_parse_name(request->arguments[0], "unknown_operation", "OP",
                                            " must be one of", benchmarks, sizeof *benchmarks);
    if (!chosen) {
        return;
    }
    if (!chosen->is_primitive) {
        bench_on_curve(request, chosen);
    } else if (chosen->absence) {
        lp_fail("unsupported", "", chosen->absence);
    } else if (LP_HAS_PRIMITIVES && parse_runs(request)) {
        lp_bench_primitive(request, chosen->name);
    }
}
