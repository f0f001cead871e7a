/* The shape of the tables that the protocols' declarations, in host/protocols, are turned into. */

#pragma once

#include "console/request.h"
#include "core/invocation.h"

/* host/operations/declaration.py says what each is. */
typedef enum {
    CURVE,
    SCALAR,
    CLAIM,
    COORDINATE,
    NUMBER,
    STRING,
    DECIMAL,
    KEYWORD, /* Its value's length is 0 if the line leaves it out. */
} lp_argument_kind;

typedef struct {
    const char *name;
    uint8_t kind;
    uint8_t bytes;
} argument;

struct operation {
    const char *word; /* Empty for a command's only operation. NULL ends a table. */
    const char *usage;
    const char *summary;
    lp_handler *run;
    argument arguments[LP_MAX_ARGUMENTS];
    const lp_curve *curve; /* Unless it is an argument. */
    uint8_t program;       /* One that the curve must have. */
    uint8_t group;
    uint8_t count;    /* Of the arguments. */
    uint8_t repeated; /* This many of the first come once or more. */
    bool last_is_optional;
    bool takes_tag;
    bool is_check; /* Its reply begins with `valid`. */
};

/*
 * Decodes what follows a command's name. Strings go to `room`, which may be the text itself or
 * else takes half its length and two bytes a word. Returns false after sending the error reply.
 */
bool lp_parse_invocation(const command *chosen, token text, uint8_t *room, lp_invocation *call);

/* Runs its handler, with an empty answer. */
lp_status lp_invoke(lp_device *device, lp_invocation *call);
