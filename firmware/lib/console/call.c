/* Parses a protocol's line, as its table of operations says. */

#include <string.h>

#include "operation.h"

#define TAG_PREFIX "dst="
#define TAG_PREFIX_LENGTH (sizeof TAG_PREFIX - 1)
/* In a list, each string follows its length. The operation's name leaves room for the first. */
#define LENGTH_BYTES 2

typedef struct {
    char *at;
    const char *end;
    uint8_t *room;
    uint8_t *number;
} reader;

static size_t count_parameters(const operation *operation) {
    size_t count = 0;
    while (count < MAX_PARAMETERS && operation->parameters[count].name) {
        count++;
    }
    return count;
}

void lp_put_usage(const command *chosen, const operation *operation) {
    const size_t count = count_parameters(operation);
    lp_put(chosen->name);
    lp_put(*operation->name ? " " : "");
    lp_put(operation->name);
    for (size_t i = 0; i < count; i++) {
        const bool is_optional = operation->last_is_optional && i + 1 == count;
        lp_put(is_optional ? " [" : operation->repeated > 1 && i == 0 ? " (" : " ");
        lp_put(operation->parameters[i].name);
        lp_put(is_optional ? "]" : i + 1 != operation->repeated ? "" : i ? ")..." : "...");
    }
    lp_put(operation->takes_tag ? " [" TAG_PREFIX "HEX]" : "");
}

static const operation *read_operation(const command *chosen, reader *in) {
    if (!*chosen->operations->name) {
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

static bool check_count(const command *chosen, const operation *operation, size_t given) {
    const size_t wanted = count_parameters(operation), repeated = operation->repeated;
    const bool too_many = !repeated && given > wanted;
    const bool too_few = given + operation->last_is_optional < wanted ||
                         (repeated && (given - wanted) % repeated != 0);
    if (too_many || too_few) {
        lp_begin_error("usage");
        lp_put(too_few ? "missing argument: " : "too many arguments: ");
        lp_put_usage(chosen, operation);
        lp_end_line();
    }
    return !too_many && !too_few;
}

static bool read_string(reader *in, token word, const parameter *wanted, lp_bytes *value) {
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

static bool read_value(reader *in, call *call, size_t index) {
    const parameter *wanted = &call->operation->parameters[index];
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

static bool read_list(reader *in, call *call, size_t items) {
    call->list.data = in->room;
    for (size_t i = 0; i < items; i++) {
        const parameter *wanted = &call->operation->parameters[i % call->operation->repeated];
        uint8_t *const length = in->room;
        lp_bytes item;
        in->room += LENGTH_BYTES;
        if (!read_string(in, lp_next_word(&in->at, in->end), wanted, &item)) {
            return false;
        }
        length[0] = (uint8_t)(item.length >> 8), length[1] = (uint8_t)item.length;
    }
    call->list.length = (size_t)(in->room - call->list.data);
    return true;
}

lp_bytes lp_next_item(lp_bytes *list) {
    const lp_bytes item = {list->data + LENGTH_BYTES, (size_t)list->data[0] << 8 | list->data[1]};
    *list = (lp_bytes){item.data + item.length, list->length - LENGTH_BYTES - item.length};
    return item;
}

static bool read_tag(reader *in, call *call) {
    const token word = lp_next_word(&in->at, in->end);
    if (word.length == 0) {
        return true;
    }
    const token digits = {word.text + TAG_PREFIX_LENGTH, word.length - TAG_PREFIX_LENGTH};
    return read_string(in, digits, &(parameter){"dst", STRING, 0}, &call->tag) &&
           (call->tag.length || lp_fail("bad_length", "dst", " must not be empty"));
}

bool lp_parse_call(const command *chosen, token text, uint8_t *room, call *call) {
    reader in = {text.text, text.text + text.length, room, call->numbers};
    const operation *operation = read_operation(chosen, &in);
    if (!operation) {
        return false;
    }
    *call = (struct call){.operation = operation, .curve = operation->curve};
    const size_t given = count_arguments(in, operation);
    if ((call->curve && !lp_require_program(call->curve, operation->program)) ||
        !check_count(chosen, operation, given)) {
        return false;
    }
    const size_t repeated = operation->repeated;
    const size_t singles = repeated ? count_parameters(operation) - repeated : given;
    bool is_read = read_list(&in, call, given - singles);
    for (size_t i = 0; is_read && i < singles; i++) {
        is_read = read_value(&in, call, repeated + i);
    }
    return is_read && read_tag(&in, call);
}
