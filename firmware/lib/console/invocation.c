/* Parses a protocol's line, as its table of operations says. */

#include <string.h>

#include "console/operation.h"
#include "core/invocation.h"

#define TAG_PREFIX "dst="
#define TAG_PREFIX_LENGTH (sizeof TAG_PREFIX - 1)

typedef struct {
    char *at;
    const char *end;
    uint8_t *room;
    uint8_t *number;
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

static bool check_count(const operation *operation, size_t given) {
    const size_t wanted = operation->count, repeated = operation->repeated;
    const bool too_many = !repeated && given > wanted;
    const bool too_few = given + operation->last_is_optional < wanted ||
                         (repeated && (given - wanted) % repeated != 0);
    if (too_many || too_few) {
        lp_begin_error("usage");
        lp_put(too_few ? "missing argument: " : "too many arguments: ");
        lp_put(operation->usage);
        lp_end_line();
    }
    return !too_many && !too_few;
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

static bool read_value(reader *in, lp_invocation *call, size_t index) {
    const argument *wanted = &call->operation->arguments[index];
    const token word = lp_next_word(&in->at, in->end);
    const lp_curve *curve = call->curve;
    lp_bytes *value = &call->values[index];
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
        return lp_parse_decimal(word, wanted->name, 0, UINT64_MAX, &call->decimal);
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
    return read_string(in, digits, &(argument){"dst", STRING, 0}, &call->tag) &&
           (call->tag.length || lp_fail("bad_length", "dst", " must not be empty"));
}

bool lp_parse_invocation(const command *chosen, token text, uint8_t *room, lp_invocation *call) {
    reader in = {text.text, text.text + text.length, room, call->numbers};
    const operation *operation = read_operation(chosen, &in);
    if (!operation) {
        return false;
    }
    *call = (lp_invocation){
        .operation = operation, .curve = operation->curve, .group = operation->group};
    const size_t given = count_arguments(in, operation);
    if ((call->curve && !lp_require_program(call->curve, operation->program)) ||
        !check_count(operation, given)) {
        return false;
    }
    const size_t repeated = operation->repeated;
    const size_t singles = repeated ? operation->count - repeated : given;
    bool is_read = read_list(&in, call, given - singles);
    for (size_t i = 0; is_read && i < singles; i++) {
        is_read = read_value(&in, call, repeated + i);
    }
    return is_read && read_tag(&in, call);
}
