/* A protocol's operation with its arguments, as its handler sees it, and then with its answer. */

#pragma once

#include "litepair/bls12_381.h"

#define LP_MAX_ARGUMENTS 6
#define LP_MAX_NUMBERS 5
#define LP_MAX_FIELDS 3
#define LP_MAX_ANSWER_BYTES 336
/* In a list, each string follows its length. */
#define LP_ITEM_LENGTH_BYTES 2

typedef struct lp_invocation {
    const struct operation *operation;
    const lp_curve *curve;
    lp_group group; /* The declaration's, for a handler that serves both. */
    /* By argument. Numbers that are neighbours there are also neighbours in memory. */
    lp_bytes values[LP_MAX_ARGUMENTS];
    lp_bytes list; /* The repeated strings, for lp_next_item. */
    lp_bytes tag;  /* Its data is NULL unless the line has dst=HEX. */
    uint64_t decimal;
    lp_bytes sec1;      /* If the line has a point as one string. */
    uint8_t *sec1_goes; /* The place among the numbers to which it is decoded. */
    void *state; /* NULL unless the long arguments come in pieces. Then they are empty here. */
    uint8_t numbers[LP_MAX_NUMBERS * LP_MAX_FIELD_BYTES];

    const char *problem; /* If set, it replaces the usual message of an error. */
    struct {
        const char *key;
        size_t bytes; /* Of each part. */
        size_t parts; /* With none, the field is the decimal number `bytes`. */
    } fields[LP_MAX_FIELDS];
    size_t field_count;
    size_t answer_length;
    _Alignas(max_align_t) uint8_t answer[LP_MAX_ANSWER_BYTES];
    /* If set, it gives the bytes of a field that is too long to keep. */
    uint8_t (*next_byte)(struct lp_invocation *);
} lp_invocation;

/* `bench` and `power` run a handler again and again, so it must leave the arguments as they are. */
typedef lp_status lp_handler(lp_device *device, lp_invocation *call);

/* What an operation may keep from piece to piece. A product of pairings is most of it. */
#define LP_MAX_STATE_BYTES (sizeof(lp_product) + sizeof(lp_message) + 640)
#define LP_STATE_FITS(type) _Static_assert(sizeof(type) <= LP_MAX_STATE_BYTES, "the state fits")

/* How an operation takes its long arguments in pieces. Its state is zeros at first. */
typedef struct {
    lp_handler *start;
    /* `word` counts among the words that its declaration allows in a piece. */
    lp_status (*take)(lp_device *device, lp_invocation *call, size_t word, lp_bytes bytes);
    lp_handler *finish; /* NULL stands for the operation's own handler. */
} lp_intake;

/* The `take` of a state that begins with an lp_hash. */
lp_status lp_take_into_hash(lp_device *device, lp_invocation *call, size_t word, lp_bytes bytes);

/* Returns the message of an operation with the default intake, however it came. */
static inline const lp_message *lp_message_at(const lp_invocation *call, size_t argument,
                                              lp_message *room) {
    return call->state ? call->state : lp_message_of(room, call->values[argument]);
}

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

static inline void lp_answer_count(lp_invocation *call, const char *key, size_t count) {
    lp_answer(call, key, count, 0);
}

/* Returns the status, which the message will explain. */
static inline lp_status lp_refuse(lp_invocation *call, lp_status status, const char *message) {
    call->problem = message;
    return status;
}
