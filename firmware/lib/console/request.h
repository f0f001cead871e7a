/* One console line on its way through a command: its words, its reply and its cost. */

#pragma once

#include "litepair/litepair.h"

#define MAX_ARGUMENTS 8

typedef struct {
    char *text;
    size_t length;
} token;

typedef struct request request;

typedef struct {
    const char *name;
    const char *arguments;
    const char *summary;
    unsigned counts; /* Bit n is set if the command takes n arguments. */
    void (*run)(request *);
} command;

struct request {
    lp_device *device;
    token arguments[MAX_ARGUMENTS];
    size_t count;
    uint64_t engine_cycles;
    uint64_t total_cycles;
};

extern const command lp_commands[]; /* Ends with a NULL name. */

/* arguments.c. A parser that returns false or NULL has sent the error reply. */

bool lp_token_is(token word, const char *keyword);
const lp_curve *lp_parse_curve(token word, unsigned program);
/* For a command whose curve is implied. */
const lp_curve *lp_require_curve(const char *name, unsigned program);
bool lp_parse_count(token word, const char *name, uint32_t limit, uint32_t *count);
/* A hex number of at most `significant` bytes, written to `length` bytes. */
bool lp_parse_number(token word, const char *name, size_t significant, uint8_t *number,
                     size_t length);
/* `parts` comma-separated field elements. */
bool lp_parse_coordinate(token word, const char *name, const lp_curve *curve, size_t parts,
                         uint8_t *coordinate);
/* Replaces a hex string by its bytes. */
bool lp_parse_bytes(token *word, const char *name);

/* reply.c. Error messages name arguments and never repeat them, because they may be secret. */

void lp_put(const char *text);
void lp_put_decimal(uint64_t value);
void lp_put_count(const char *key, uint64_t value);
/* `count` comma-separated hex strings of `length` bytes each. */
void lp_put_hex(const char *key, const uint8_t *bytes, size_t length, size_t count);
void lp_end_line(void);
void lp_begin_error(const char *code);
/* Sends a whole error line, of `subject` then `problem`. Returns false. */
bool lp_fail(const char *code, const char *subject, const char *problem);

/* Call once the arguments are parsed. */
void lp_start_work(request *request);
/* Stops the clocks. Sends the error line and returns false, or begins the ok line. */
bool lp_finish_work(request *request, lp_status status);
/* Ends an ok line with `cycles` and `total_cycles`. */
void lp_end_with_cost(const request *request);

/* The commands. */

void lp_command_help(request *request);
void lp_command_info(request *request);
void lp_command_ping(request *request);
void lp_command_selftest(request *request);
void lp_command_bench(request *request);
void lp_command_ecmul(request *request);
void lp_command_g2mul(request *request);
void lp_command_x25519(request *request);
void lp_command_pair(request *request);
void lp_command_eth(request *request);
