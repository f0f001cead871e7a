/* A protocol's operation with its arguments, as its handler sees it, and then with its answer. */

#pragma once

#include "litepair/litepair.h"

#define LP_MAX_ARGUMENTS 6
#define LP_MAX_NUMBERS 5
#define LP_MAX_FIELDS 2
#define LP_MAX_ANSWER_BYTES 336
/* In a list, each string follows its length. */
#define LP_ITEM_LENGTH_BYTES 2

typedef struct {
    const struct operation *operation;
    const lp_curve *curve;
    lp_group group; /* The declaration's, for a handler that serves both. */
    /* By argument. Numbers that are neighbours there are also neighbours in memory. */
    lp_bytes values[LP_MAX_ARGUMENTS];
    lp_bytes list; /* The repeated strings, for lp_next_item. */
    lp_bytes tag;  /* Its data is NULL unless the line has dst=HEX. */
    uint64_t decimal;
    uint8_t numbers[LP_MAX_NUMBERS * LP_MAX_FIELD_BYTES];

    const char *problem; /* If set, it replaces the usual message of an error. */
    struct {
        const char *key;
        size_t bytes; /* Of each part. */
        size_t parts; /* With none, the field is a flag that is set. */
    } fields[LP_MAX_FIELDS];
    size_t field_count;
    size_t answer_length;
    uint8_t answer[LP_MAX_ANSWER_BYTES];
} lp_invocation;

/* `bench` and `power` run a handler again and again, so it must leave the arguments as they are. */
typedef lp_status lp_handler(lp_device *device, lp_invocation *call);

/* Takes the first string off a list. */
static inline lp_bytes lp_next_item(lp_bytes *list) {
    const size_t length = (size_t)list->data[0] << 8 | list->data[1];
    const lp_bytes item = {list->data + LP_ITEM_LENGTH_BYTES, length};
    *list = (lp_bytes){item.data + length, list->length - LP_ITEM_LENGTH_BYTES - length};
    return item;
}

/* Adds a field of `parts` values to the reply, and returns where their bytes go. */
static inline uint8_t *lp_answer(lp_invocation *call, const char *key, size_t bytes, size_t parts) {
    call->fields[call->field_count].key = key;
    call->fields[call->field_count].bytes = bytes;
    call->fields[call->field_count++].parts = parts;
    call->answer_length += bytes * parts;
    return &call->answer[call->answer_length - bytes * parts];
}

/* Returns the status, which the message will explain. */
static inline lp_status lp_refuse(lp_invocation *call, lp_status status, const char *message) {
    call->problem = message;
    return status;
}
