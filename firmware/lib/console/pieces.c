/* begin, piece and end: a line whose long arguments come in pieces. Any error drops it. */

#include <string.h>

#include "console/operation.h"
#include "litepair/port.h"

/* For the strings of the first line. The longest are a Groth16 proof and the start of its key. */
#define ROOM_BYTES (24 * LP_MAX_FIELD_BYTES + 64)
#define MAX_PIECES 1000000

static struct {
    const command *command; /* NULL if nothing is under way. */
    uint32_t pieces;
    uint64_t engine_cycles, cpu_cycles;
    lp_invocation call;
    uint8_t room[ROOM_BYTES];
    _Alignas(max_align_t) uint8_t state[LP_MAX_STATE_BYTES];
} job;

void lp_drop_pieces(void) {
    if (job.command) {
        lp_wipe_bytes(&job, sizeof job);
    }
}

/* The last reply counts the work of all the lines, and none of the time between them. */
static void resume_work(request *request) {
    lp_start_work(request);
    request->engine_cycles -= job.engine_cycles;
    request->total_cycles -= job.cpu_cycles;
}

static bool pause_work(request *request, lp_status status) {
    job.engine_cycles = request->device->cycles - request->engine_cycles;
    job.cpu_cycles = lp_port_cycles() - request->total_cycles;
    lp_repeat_work(request, status);
    if (!lp_finish_call(request, &job.call)) {
        return false;
    }
    lp_end_line();
    return true;
}

static token after_first_word(const request *request) {
    char *const start = request->arguments[0].text + request->arguments[0].length;
    return (token){start, (size_t)(request->text.text + request->text.length - start)};
}

static bool begin(request *request) {
    const token line = after_first_word(request);
    if (!job.command->operations) {
        return lp_fail("usage", job.command->name, " takes nothing in pieces");
    }
    if (line.length / 2 > sizeof job.room) {
        return lp_fail("bad_length", "", "the arguments that do not come in pieces are too long");
    }
    if (!lp_parse_beginning(request->device, job.command, line, job.room, &job.call)) {
        return false;
    }
    job.call.state = job.state;
    resume_work(request);
    return pause_work(request, job.call.operation->intake->start(request->device, &job.call));
}

void lp_command_begin(request *request) {
    if ((job.command = lp_find_command(request->arguments[0])) && !begin(request)) {
        lp_drop_pieces();
    }
}

static bool is_in_turn(const request *request, uint32_t wanted) {
    uint64_t number;
    if (!job.command) {
        return lp_fail("bad_piece", "",
                       "no line is under way; an error, a reset or another command ends one");
    }
    return lp_parse_decimal(request->arguments[0], "N", 0, MAX_PIECES, &number) &&
           (number == wanted || lp_fail("bad_piece", "", "a piece was lost or came twice"));
}

/* Replaces each NAME=HEX by the name's place and the item, as lp_next_item takes it. */
static bool decode_words(token text, lp_bytes *items) {
    const argument *const allowed = job.call.operation->piece_words;
    uint8_t *room = (uint8_t *)text.text;
    *items = (lp_bytes){room, 0};
    char *at = text.text;
    for (token word; (word = lp_next_word(&at, text.text + text.length)).length != 0;) {
        char *const sign = memchr(word.text, '=', word.length);
        const token name = {word.text, sign ? (size_t)(sign - word.text) : 0};
        const argument *wanted = lp_parse_name(name, "usage", "each word is NAME=HEX, and NAME",
                                               " must be one of", allowed, sizeof *allowed);
        size_t length;
        uint8_t *const bytes =
            room + 1 + LP_ITEM_LENGTH_BYTES; /* A blank, a name and = leave room. */
        if (!wanted ||
            !lp_decode_bytes((token){sign + 1, word.length - name.length - 1}, wanted->name, bytes,
                             &length) ||
            (wanted->bytes && !lp_require_length(length, wanted->name, wanted->bytes))) {
            return false;
        }
        room[0] = (uint8_t)(wanted - allowed);
        room[1] = (uint8_t)(length >> 8), room[2] = (uint8_t)length;
        room = bytes + length;
        items->length = (size_t)(room - items->data);
    }
    return true;
}

static bool take_piece(request *request) {
    lp_bytes items;
    if (!is_in_turn(request, job.pieces + 1) || !decode_words(after_first_word(request), &items)) {
        return false;
    }
    job.pieces++;
    lp_status status = LP_OK;
    resume_work(request);
    while (items.length != 0 && status == LP_OK) {
        const size_t word = *items.data++;
        items.length--;
        status = job.call.operation->intake->take(request->device, &job.call, word,
                                                  lp_next_item(&items));
    }
    return pause_work(request, status);
}

void lp_command_piece(request *request) {
    if (request->count == 0) {
        lp_refuse_count(request->command, true);
    } else if (take_piece(request)) {
        return;
    }
    lp_drop_pieces();
}

void lp_command_end(request *request) {
    if (request->count != 1) {
        lp_refuse_count(request->command, request->count == 0);
    } else if (is_in_turn(request, job.pieces)) {
        lp_handler *const finish = job.call.operation->intake->finish;
        request->command = job.command;
        resume_work(request);
        lp_repeat_work(request, (finish ? finish : lp_invoke)(request->device, &job.call));
        lp_reply_with_answer(request, &job.call);
    }
    lp_drop_pieces();
}
