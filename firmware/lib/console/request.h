/* One console line on its way through a command: its words, its reply and its cost. */

#pragma once

#include "litepair/commands.h"
#include "litepair/eta.h"
#include "litepair/power.h"

#define MAX_WORDS 8

typedef struct {
    char *text;
    size_t length;
} token;

static inline lp_bytes lp_bytes_of(token word) {
    return (lp_bytes){(uint8_t *)word.text, word.length};
}

typedef struct request request;
typedef struct operation operation;

typedef struct {
    const char *name;
    const char *arguments;
    const char *summary;
    unsigned counts; /* Bit n is set if the command takes n arguments. */
    bool does_work;
    void (*run)(request *);
    const operation *operations; /* Of a protocol. */
    const char *absence;         /* Why this firmware has no `run`, if so. */
} command;

struct request {
    lp_device *device;
    const command *command;
    token text; /* All that follows the command's name. */
    token arguments[MAX_WORDS];
    size_t count;
    lp_meter *meter;      /* Set if `power` is running the command. */
    uint32_t runs_wanted; /* Without a meter. The work runs once even if this is 0. */
    uint32_t runs;
    lp_status status;
    const char *problem; /* If set, it replaces the usual message for the status. */
    uint64_t engine_cycles;
    uint64_t total_cycles;
};

/* The generated litepair_commands.c has this table, which ends with a NULL name. */
extern const command lp_commands[];

/* line.c. */

/* Returns the next word, which is empty at the end of the line. */
token lp_next_word(char **at, const char *end);
/* Returns NULL after sending the error reply. */
const command *lp_find_command(token name);
void lp_run_command(const command *chosen, request *request, char *arguments, const char *end);

/* Sends the error for a line with too few words, or too many. */
void lp_refuse_count(const command *chosen, bool too_few);

/* pieces.c. Wipes any long input that is under way. */

void lp_drop_pieces(void);

/* random_commands.c. */

void lp_put_entropy_state(void);
/* Replaces a seed's hex by its bytes, or else sends the error reply. */
bool lp_parse_seed(token *word);

/* arguments.c and hex.c. A parser that returns false or NULL has sent the error reply. */

bool lp_token_is(token word, const char *keyword);
/* Finds a row, in a table whose rows begin with their names and whose last has none. */
const void *lp_parse_name(token word, const char *code, const char *subject, const char *problem,
                          const void *table, size_t row_bytes);
const lp_curve *lp_parse_any_curve(token word);
/* The curve is NULL if the word names no eta_T curve. One that is absent is an error. */
bool lp_parse_eta_curve(token word, const lp_eta_curve **curve);
bool lp_require_program(const lp_curve *curve, unsigned program);
/* Both of those. */
const lp_curve *lp_parse_curve(token word, unsigned program);
bool lp_parse_decimal(token word, const char *name, uint64_t low, uint64_t high, uint64_t *value);
/* From 1 to the limit. */
bool lp_parse_count(token word, const char *name, uint32_t limit, uint32_t *count);
/* A positive decimal number, with a fraction or without. */
bool lp_parse_quantity(token word, const char *name, double *quantity);
/* One of the keywords in `choices`, which ends with NULL. */
bool lp_parse_choice(token word, const char *name, const char *const *choices, size_t *index);
/* A hex number of at most `significant` bytes, written to `length` bytes. */
bool lp_parse_number(token word, const char *name, size_t significant, uint8_t *number,
                     size_t length);
/* Whether it is a hex number of more significant bytes. It takes a time that shows how many. */
bool lp_is_longer_than(token word, size_t bytes);
/* Whether a word that may be a number is meant as a whole point, or as a whole signature. */
bool lp_is_sec1(token word, const lp_curve *curve);
bool lp_is_der(token word);
/* `parts` comma-separated field elements. */
bool lp_parse_coordinate(token word, const char *name, const lp_curve *curve, size_t parts,
                         uint8_t *coordinate);
/* Decodes a hex string into `bytes`, which may overlap it if they start no later. */
bool lp_decode_bytes(token word, const char *name, uint8_t *bytes, size_t *length);
/* Replaces a hex string by its bytes. */
bool lp_parse_bytes(token *word, const char *name);
bool lp_require_length(size_t length, const char *name, size_t wanted);

/* reply.c. Error messages name arguments and never repeat them, because they may be secret. */

void lp_put(const char *text);
void lp_put_decimal(uint64_t value);
void lp_put_count(const char *key, uint64_t value);
/* In decimal, to three places. */
void lp_put_quantity(const char *key, double value);
void lp_put_bytes(const uint8_t *bytes, size_t length);
/* `count` comma-separated hex strings of `length` bytes each. */
void lp_put_hex(const char *key, const uint8_t *bytes, size_t length, size_t count);
void lp_end_line(void);
void lp_begin_error(const char *code);
/* Sends a whole error line, of `subject` then `problem`. Returns false. */
bool lp_fail(const char *code, const char *subject, const char *problem);
/* Sends the error line for any status but LP_OK. */
bool lp_succeeded(lp_status status);
/* The same, with another message unless that is NULL. */
bool lp_report(lp_status status, const char *message);

/*
 * work.c. Once its arguments are parsed, a command does its work in this loop, which `bench` and
 * `power` keep going. So the work must leave its inputs as they were.
 *
 *     lp_start_work(request);
 *     while (lp_repeat_work(request, work())) {
 *     }
 *     if (lp_finish_work(request)) ...
 */

void lp_start_work(request *request);
bool lp_repeat_work(request *request, lp_status status);
/*
 * Stops the clocks. Sends an error or `power`'s reply and returns false, or begins the ok line, as
 * it does for a check that gave LP_INVALID.
 */
bool lp_finish_work(request *request);
/* Ends an ok line with the `cycles` and `total_cycles` of one run, on the engines' clock. */
void lp_end_with_cost(const request *request);

/* The commands. */

#define DECLARE_COMMAND(name, arguments, summary, counts) void lp_command_##name(request *request);
LP_COMMANDS(DECLARE_COMMAND)
/* What every protocol has in the place of such a function. */
void lp_run_protocol(request *request);
void lp_reply_with_power(request *request);
void lp_bench_own_entry(request *request);
/* Sends the key, and the names of those that this firmware can run. */
void lp_put_own_entries(const char *key);
void lp_bench_primitive(request *request, const char *operation);
/* Only a firmware with LP_HAS_ETA has these. */
void lp_pair_on_eta(request *request, const lp_eta_curve *curve);
void lp_bench_on_eta(request *request, const lp_eta_curve *curve);
