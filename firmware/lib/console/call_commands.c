/* call, and what bench and info do with the entries of a user's own programs. */

#include <string.h>

#include "console/request.h"
#include "core/loader.h"
#include "core/spelling.h"
#include "litepair/call.h"

/* An entry's rows, one for each of its curves, are neighbours. */
static bool is_first_of_its_name(const lp_own_entry *entry) {
    return entry == lp_own_entries || strcmp(entry->name, entry[-1].name) != 0;
}

static const lp_own_entry *parse_name(token word) {
    for (const lp_own_entry *entry = lp_own_entries; entry->name; entry++) {
        if (lp_is_spelled(word.text, word.length, entry->spelling)) {
            return entry;
        }
    }
    lp_begin_error("unknown_operation");
    lp_put(LP_HAS_OWN_ENTRIES
               ? "PROGRAM.ENTRY must be one of"
               : "PROGRAM.ENTRY is for a plug-in's program, and this design has none");
    for (const lp_own_entry *entry = lp_own_entries; entry->name; entry++) {
        if (is_first_of_its_name(entry)) {
            lp_put(" ");
            lp_put(entry->name);
        }
    }
    lp_end_line();
    return NULL;
}

/* Reads the request's first two words. Returns NULL after sending the error reply. */
static const lp_own_entry *parse_entry(const request *request) {
    const lp_own_entry *const first = parse_name(request->arguments[0]), *end = first;
    if (!LP_HAS_OWN_ENTRIES || !first) {
        return NULL;
    }
    const token curve = request->arguments[1];
    for (; end->name && (end == first || !is_first_of_its_name(end)); end++) {
        if (lp_is_spelled(curve.text, curve.length, end->curve_spellings)) {
            return !end->absence || lp_fail("unsupported", "", end->absence) ? end : NULL;
        }
    }
    lp_begin_error("unknown_curve");
    lp_put("CURVE must be one that has this entry:");
    for (const lp_own_entry *entry = first; entry < end; entry++) {
        lp_put(" ");
        lp_put(entry->curve);
    }
    lp_end_line();
    return NULL;
}

static bool parse_words(const request *request, const lp_own_entry *entry, uint8_t *inputs) {
    const token curve = request->arguments[1];
    const char *const end = request->text.text + request->text.length;
    char *at = curve.text + curve.length;
    size_t given = 0;
    for (token word; (word = lp_next_word(&at, end)).length != 0; given++) {
        const size_t size = entry->word_bytes;
        if (given < entry->inputs &&
            !lp_parse_number(word, "WORD", size, &inputs[given * size], size)) {
            return false;
        }
    }
    if (given != entry->inputs) {
        lp_begin_error("usage");
        lp_put(given < entry->inputs ? "missing argument: " : "too many arguments: ");
        lp_put(entry->name);
        lp_put(" takes ");
        lp_put_decimal(entry->inputs);
        lp_put(entry->inputs == 1 ? " word" : " words");
        lp_end_line();
    }
    return given == entry->inputs;
}

static void call(request *request, const lp_own_entry *entry, uint8_t *words) {
    lp_start_work(request);
    while (lp_repeat_work(request, lp_call(request->device, entry, words, NULL))) {
    }
    if (lp_finish_work(request)) {
        for (size_t i = 0; i < entry->outputs; i++) {
            lp_read_call_output(request->device, entry, i, words);
            lp_put(i ? "," : " out=");
            lp_put_bytes(words, entry->word_bytes);
        }
        lp_end_with_cost(request);
    }
}

void lp_command_call(request *request) {
    static uint8_t words[LP_MAX_CALL_BYTES]; /* They may be too many for the stack. */
    const lp_own_entry *entry = parse_entry(request);
    if (entry && parse_words(request, entry, words)) {
        call(request, entry, words);
    }
    lp_wipe_bytes(words, sizeof words);
}

void lp_bench_own_entry(request *request) {
    const lp_own_entry *entry = parse_entry(request);
    if (!entry || !lp_succeeded(lp_load_on(request->device, entry->program, entry->program->engine,
                                           entry->known->entry))) {
        return;
    }
    lp_start_work(request);
    while (lp_repeat_work(request, lp_check_entry(request->device, entry))) {
    }
    if (lp_finish_work(request)) {
        lp_put_count("runs", request->runs);
        lp_end_with_cost(request);
    }
}

void lp_put_own_entries(const char *key) {
    const char *last = NULL;
    lp_put(key);
    for (const lp_own_entry *entry = lp_own_entries; entry->name; entry++) {
        if (!entry->absence && !(last && strcmp(last, entry->name) == 0)) {
            lp_put(last ? "," : "");
            lp_put(last = entry->name);
        }
    }
    lp_put(last ? "" : "-");
}
