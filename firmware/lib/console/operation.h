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
    const char *name; /* NULL ends a list. */
    uint16_t bytes;
    uint8_t kind;
    bool is_long;
    bool is_key;
} argument;

struct operation {
    const char *word; /* Empty for a command's only operation. NULL ends a table. */
    const char *usage;
    const char *summary;
    lp_handler *run; /* NULL if its curve lacks its program. */
    const argument *arguments;
    const lp_intake *intake; /* NULL unless it takes input in pieces. */
    const argument *piece_words;
    const lp_curve *curve; /* Unless it is an argument. */
    uint8_t program;       /* One that the curve must have. */
    uint8_t group;
    uint8_t count;    /* Of the arguments. */
    uint8_t repeated; /* This many of the first come once or more. */
    uint8_t joinable_pairs;
    bool takes_secret;
    bool last_is_optional;
    bool takes_tag;
    bool is_check; /* Its reply begins with `valid`. */
};

/*
 * Decodes what follows a command's name. Strings go to `room`, which may be the text itself or
 * else takes half its length and two bytes a word. Returns false after sending the error reply.
 */
bool lp_parse_invocation(lp_device *device, const command *chosen, token text, uint8_t *room,
                         lp_invocation *call);

/* The same for a line that leaves out the long arguments, since they will come in pieces. */
bool lp_parse_beginning(lp_device *device, const command *chosen, token text, uint8_t *room,
                        lp_invocation *call);

/* Runs its handler, with an empty answer. */
lp_status lp_invoke(lp_device *device, lp_invocation *call);

/* As lp_finish_work, with the operation's own message for an error. */
bool lp_finish_call(request *request, const lp_invocation *call);
/* Does that, and sends the whole reply. */
void lp_reply_with_answer(request *request, lp_invocation *call);
