/* A protocol's operations, each declared by its parameters and one function that does the work. */

#pragma once

#include "../checks.h"
#include "litepair/examples.h"
#include "request.h"

#define MAX_PARAMETERS 6
#define MAX_NUMBERS 5
#define MAX_FIELDS 2
#define MAX_ANSWER_BYTES (LP_IBE_OVERHEAD_BYTES + LP_IBE_MAX_MESSAGE_BYTES)

typedef enum {
    CURVE,
    SCALAR,     /* A number that fits the order's bytes, padded to the field's. */
    CLAIM,      /* The same in a signature, where one that is too long becomes 0. */
    COORDINATE, /* A number that fits the field's bytes. */
    NUMBER,     /* A number of `bytes` bytes. */
    STRING,     /* Exactly `bytes` bytes, or any number if that is 0. */
    DECIMAL,
    KEYWORD, /* The parameter's own name. Its value's length is 0 if the line leaves it out. */
} parameter_kind;

typedef struct {
    const char *name;
    uint8_t kind;
    uint8_t bytes;
} parameter;

/* An operation with its arguments, and then with its answer. */
typedef struct call {
    const operation *operation;
    const lp_curve *curve;
    /* By parameter. Numbers that are neighbours there are also neighbours in memory. */
    lp_bytes values[MAX_PARAMETERS];
    lp_bytes list; /* The repeated strings, for lp_next_item. */
    lp_bytes tag;  /* Its data is NULL unless the line has dst=HEX. */
    uint64_t decimal;
    uint8_t numbers[MAX_NUMBERS * LP_MAX_FIELD_BYTES];

    const char *problem; /* If set, it replaces the usual message of an error. */
    struct {
        const char *key;
        size_t bytes; /* Of each part. */
        size_t parts; /* With none, the field is a flag that is set. */
    } fields[MAX_FIELDS];
    size_t field_count;
    size_t answer_length;
    uint8_t answer[MAX_ANSWER_BYTES];
} call;

struct operation {
    const char *name; /* Empty for a command's only operation. NULL ends a table. */
    const char *summary;
    lp_status (*run)(lp_device *, call *);
    parameter parameters[MAX_PARAMETERS];
    const lp_curve *curve; /* Unless it is a parameter. */
    uint8_t program;       /* One that the curve must have. */
    uint8_t variant;       /* For a function that serves several operations. */
    uint8_t repeated;      /* This many of the first parameters come once or more. */
    bool last_is_optional;
    bool takes_tag;
    bool is_check; /* Its reply begins with `valid`. */
};

/* call.c. */

/*
 * Decodes what follows a command's name. Strings go to `room`, which may be the text itself or
 * else takes half its length and two bytes a word. Returns false after sending the error reply.
 */
bool lp_parse_call(const command *chosen, token text, uint8_t *room, call *call);
/* Takes the first string off a list. */
lp_bytes lp_next_item(lp_bytes *list);
void lp_put_usage(const command *chosen, const operation *operation);

/* operation.c. */

/* Adds a field to the reply, and returns where its bytes go. */
uint8_t *lp_answer(call *call, const char *key, size_t bytes, size_t parts);
/* Returns the status, which the message will explain. */
lp_status lp_refuse(call *call, lp_status status, const char *message);
lp_status lp_run_call(lp_device *device, call *call);
