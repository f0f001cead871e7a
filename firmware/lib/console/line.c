/* Collects a line, splits it into words and hands it to its command. */

#include "litepair/console.h"
#include "request.h"

#define TAKES(count) (1u << (count))
#define DELETE 0x7f

const command lp_commands[] = {
    {"help", "", "list the commands", TAKES(0), lp_command_help},
    {"info", "", "describe this design and firmware", TAKES(0), lp_command_info},
    {"ping", " HEX", "send HEX back, to tell this reply from older ones", TAKES(1),
     lp_command_ping},
    {"selftest", "", "run the known-answer tests", TAKES(0), lp_command_selftest},
    {"ecmul", " CURVE K [X Y]", "multiply a point, or the generator, by K", TAKES(2) | TAKES(4),
     lp_command_ecmul},
    {"g2mul", " CURVE K [X Y]", "the same in G2; X and Y are c0,c1", TAKES(2) | TAKES(4),
     lp_command_g2mul},
    {"x25519", " K U", "the function of RFC 7748, on its little-endian strings", TAKES(2),
     lp_command_x25519},
    {"pair", " CURVE [PX PY QX QY]", "pair two points, or the generators; QX and QY are c0,c1",
     TAKES(1) | TAKES(5), lp_command_pair},
    {"eth", " OP HEX", "run an Ethereum precompile on its raw input; - is the empty input",
     TAKES(2), lp_command_eth},
    {"bench", " OP CURVE [N]", "run a bare operation N times and count its cycles",
     TAKES(2) | TAKES(3), lp_command_bench},
    {0},
};

static bool is_blank(char byte) { return byte == ' ' || byte == '\t'; }

/* Returns the next word, which is empty at the end of the line. */
static token next_word(char **at, const char *end) {
    while (*at < end && is_blank(**at)) {
        ++*at;
    }
    char *const start = *at;
    while (*at < end && !is_blank(**at)) {
        ++*at;
    }
    return (token){start, (size_t)(*at - start)};
}

void lp_console_execute(lp_device *device, char *line, size_t length) {
    const char *const end = line + length;
    const token name = next_word(&line, end);
    if (name.length == 0) {
        return;
    }
    const command *found = lp_commands;
    while (found->name && !lp_token_is(name, found->name)) {
        found++;
    }
    if (!found->name) {
        lp_fail("unknown_command", "", "no such command; help lists them");
        return;
    }

    request request = {.device = device};
    while (request.count < MAX_ARGUMENTS &&
           (request.arguments[request.count] = next_word(&line, end)).length != 0) {
        request.count++;
    }
    if (found->counts & TAKES(request.count)) {
        found->run(&request);
        return;
    }
    lp_begin_error("usage");
    lp_put(found->counts > TAKES(request.count) ? "missing argument: " : "too many arguments: ");
    lp_put(found->name);
    lp_put(found->arguments);
    lp_end_line();
}

void lp_console_receive(lp_console *console, char byte) {
    if (byte == '\r' || byte == '\n') {
        if (console->overflowed) {
            lp_begin_error("line_too_long");
            lp_put("the line is over the limit of ");
            lp_put_decimal(LP_MAX_LINE);
            lp_put(" characters");
            lp_end_line();
        } else {
            lp_console_execute(&console->device, console->line, console->length);
        }
        console->length = 0;
        console->overflowed = false;
    } else if (byte == '\b' || byte == DELETE) {
        console->length -= console->length > 0;
    } else if (console->length < LP_MAX_LINE) {
        console->line[console->length++] = byte;
    } else {
        console->overflowed = true;
    }
}
