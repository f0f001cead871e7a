/* Parses a protocol's line, as its table of operations says. */

#include <string.h>

#include "console/operation.h"
#include "console/slots.h"
#include "core/invocation.h"
#include "litepair/encodings.h"

#define TAG_PREFIX "dst="
#define TAG_PREFIX_LENGTH (sizeof TAG_PREFIX - 1)

typedef struct {
    char *at;
    const char *end;
    uint8_t *room;
    uint8_t *number;
    size_t lacking; /* How many fewer words there are than arguments. */
    lp_device *device;
    const command *command;
} reader;

static const operation *read_operation(const command *chosen, reader *in) {
    if (!*chosen->operations->word) {
        return chosen->operations;
    }
    const token word = lp_next_word(&in->at, in->end);
    return lp_parse_name(word, word.length ? "unknown_operation" : "usage", chosen->name,
                         " must be followed by one of", chosen->operations, sizeof(operation));
}

static bool is_tag(token word) {
    return word.length >= TAG_PREFIX_LENGTH &&
           lp_token_is((token){word.text, TAG_PREFIX_LENGTH}, TAG_PREFIX);
}

/* Counts the words that are left, apart from a last one that is a tag. */
static size_t count_arguments(reader in, const operation *operation) {
    size_t count = 0;
    token last = {0};
    for (token word; (word = lp_next_word(&in.at, in.end)).length != 0; last = word) {
        count++;
    }
    return count - (operation->takes_tag && is_tag(last));
}

static bool refuse_count(const operation *operation, bool too_few) {
    return lp_fail("usage",
                   too_few ? "missing argument: " : "too many arguments: ", operation->usage);
}

static bool check_count(const operation *operation, size_t given, size_t wanted, size_t repeated) {
    const bool too_many = !repeated && given > wanted;
    const bool too_few = given + operation->last_is_optional + operation->joinable_pairs < wanted ||
                         (repeated && (given - wanted) % repeated != 0);
    return (!too_many && !too_few) || refuse_count(operation, too_few);
}

static bool read_string(reader *in, token word, const argument *wanted, lp_bytes *value) {
    value->data = in->room;
    if (!lp_decode_bytes(word, wanted->name, in->room, &value->length)) {
        return false;
    }
    in->room += value->length;
    return !wanted->bytes || lp_require_length(value->length, wanted->name, wanted->bytes);
}

static bool read_number(reader *in, token word, const char *name, size_t significant, size_t length,
                        lp_bytes *value) {
    *value = (lp_bytes){in->number, length};
    in->number += length;
    return lp_parse_number(word, name, significant, in->number - length, length);
}

static token zero_if_longer(token word, size_t bytes) {
    return lp_is_longer_than(word, bytes) ? (token){"0", 1} : word;
}

/* Only a line that is short of words can have one in the place of two, and it is a long one. */
static bool is_joined(const reader *in, const lp_invocation *call, size_t index, token word) {
    const argument *first = &call->operation->arguments[index], *second = first + 1;
    if (!in->lacking || !second->name || second->kind != first->kind) {
        return false;
    }
    return first->kind == CLAIM ? lp_is_der(word)
                                : first->kind == COORDINATE && lp_is_sec1(word, call->curve);
}

/* A point is decoded later, since that is part of the operation's work. */
static bool read_joined(reader *in, lp_invocation *call, size_t index, token word) {
    const size_t size = call->curve->field_bytes;
    const bool is_point = call->operation->arguments[index].kind == COORDINATE;
    uint8_t *const numbers = in->number;
    call->values[index] = (lp_bytes){numbers, size};
    call->values[index + 1] = (lp_bytes){numbers + size, size};
    in->number += 2 * size, in->lacking--;
    if (is_point) {
        call->sec1_goes = numbers;
        return read_string(in, word, &(argument){.name = "the point"}, &call->sec1);
    }
    lp_bytes der;
    return read_string(in, word, &(argument){.name = "the signature"}, &der) &&
           lp_report(lp_decode_signature(call->curve, der, numbers),
                     "the signature is one word, but is not strict DER");
}

/* Even a string goes among the numbers, since the slot's name is too short to make room for it. */
static bool read_key(reader *in, const lp_invocation *call, const argument *wanted, token word,
                     lp_bytes *value) {
    const bool is_on_any_curve = wanted->kind == SCALAR;
    uint8_t *const secret = in->number;
    *value = (lp_bytes){secret, is_on_any_curve ? call->curve->field_bytes : wanted->bytes};
    in->number += value->length;
    return lp_parse_key(in->device, word, is_on_any_curve ? call->curve->name : in->command->name,
                        !is_on_any_curve, secret);
}

static bool read_value(reader *in, lp_invocation *call, size_t index, token word) {
    const argument *wanted = &call->operation->arguments[index];
    const lp_curve *curve = call->curve;
    lp_bytes *value = &call->values[index];
    if (wanted->is_key && lp_names_slot(word)) {
        return read_key(in, call, wanted, word, value);
    }
    switch (wanted->kind) {
    case CURVE:
        return (call->curve = lp_parse_curve(word, call->operation->program)) != NULL;
    case SCALAR:
        return read_number(in, word, wanted->name, curve->order_bytes, curve->field_bytes, value);
    case CLAIM:
        return read_number(in, zero_if_longer(word, curve->order_bytes), wanted->name,
                           curve->order_bytes, curve->field_bytes, value);
    case COORDINATE:
        return read_number(in, word, wanted->name, curve->field_bytes, curve->field_bytes, value);
    case NUMBER:
        return read_number(in, word, wanted->name, wanted->bytes, wanted->bytes, value);
    case DECIMAL:
        return lp_parse_decimal(word, wanted->name, wanted->bytes != 0,
                                wanted->bytes ? wanted->bytes : UINT64_MAX, &call->decimal);
    case KEYWORD:
        value->length = word.length;
        return lp_token_is(word, wanted->name) ||
               lp_fail("usage", "a last, optional argument can only be ", wanted->name);
    default:
        return read_string(in, word, wanted, value);
    }
}

/* The operation's word leaves room for the first string's length. */
static bool read_list(reader *in, lp_invocation *call, size_t items) {
    call->list.data = in->room;
    for (size_t i = 0; i < items; i++) {
        const argument *wanted = &call->operation->arguments[i % call->operation->repeated];
        uint8_t *const length = in->room;
        lp_bytes item;
        in->room += LP_ITEM_LENGTH_BYTES;
        if (!read_string(in, lp_next_word(&in->at, in->end), wanted, &item)) {
            return false;
        }
        length[0] = (uint8_t)(item.length >> 8), length[1] = (uint8_t)item.length;
    }
    call->list.length = (size_t)(in->room - call->list.data);
    return true;
}

static bool read_tag(reader *in, lp_invocation *call) {
    const token word = lp_next_word(&in->at, in->end);
    if (word.length == 0) {
        return true;
    }
    const token digits = {word.text + TAG_PREFIX_LENGTH, word.length - TAG_PREFIX_LENGTH};
    return read_string(in, digits, &(argument){.name = "dst"}, &call->tag) &&
           (call->tag.length || lp_fail("bad_length", "dst", " must not be empty"));
}

/* Reads the arguments that do not repeat, from `words` words. */
static bool read_singles(reader *in, lp_invocation *call, size_t words, bool has_long_ones) {
    const operation *operation = call->operation;
    for (size_t i = operation->repeated; i < operation->count; i++) {
        if (operation->arguments[i].is_long && !has_long_ones) {
            continue;
        }
        if (words-- == 0) {
            return (operation->last_is_optional && i + 1 == operation->count) ||
                   refuse_count(operation, true);
        }
        const token word = lp_next_word(&in->at, in->end);
        const bool is_pair = is_joined(in, call, i, word);
        if (!(is_pair ? read_joined : read_value)(in, call, i, word)) {
            return false;
        }
        i += is_pair;
    }
    return true;
}

static bool require_intake(const operation *operation) {
    return operation->intake || lp_fail("usage", operation->usage, " takes nothing in pieces");
}

static bool parse(lp_device *device, const command *chosen, token text, uint8_t *room,
                  lp_invocation *call, bool has_long_ones) {
    reader in = {text.text, text.text + text.length, room, call->numbers, 0, device, chosen};
    const operation *operation = read_operation(chosen, &in);
    if (!operation) {
        return false;
    }
    *call = (lp_invocation){
        .operation = operation, .curve = operation->curve, .group = operation->group};
    if ((call->curve && !lp_require_program(call->curve, operation->program)) ||
        !(has_long_ones || require_intake(operation))) {
        return false;
    }
    const size_t given = count_arguments(in, operation);
    const size_t repeated = has_long_ones ? operation->repeated : 0;
    size_t wanted = 0;
    for (const argument *each = operation->arguments; each->name; each++) {
        wanted += has_long_ones || !each->is_long;
    }
    const size_t singles = repeated ? wanted - repeated : given;
    in.lacking = given < wanted ? wanted - given : 0;
    return check_count(operation, given, wanted, repeated) &&
           read_list(&in, call, given - singles) &&
           read_singles(&in, call, singles, has_long_ones) && read_tag(&in, call);
}

bool lp_parse_invocation(lp_device *device, const command *chosen, token text, uint8_t *room,
                         lp_invocation *call) {
    return parse(device, chosen, text, room, call, true);
}

bool lp_parse_beginning(lp_device *device, const command *chosen, token text, uint8_t *room,
                        lp_invocation *call) {
    return parse(device, chosen, text, room, call, false);
}
