/* Collects a line, splits it into words and hands it to its command. */

#include <string.h>

#include "console/operation.h"
#include "litepair/console.h"
#include "litepair/port.h"

#define DELETE 0x7f

static bool is_blank(char byte) { return byte == ' ' || byte == '\t'; }

token lp_next_word(char **at, const char *end) {
    while (*at < end && is_blank(**at)) {
        ++*at;
    }
    char *const start = *at;
    while (*at < end && !is_blank(**at)) {
        ++*at;
    }
    return (token){start, (size_t)(*at - start)};
}

const command *lp_find_command(token name) {
    for (const command *each = lp_commands; each->name; each++) {
        if (lp_token_is(name, each->name)) {
            return each->run || lp_fail("unsupported", "", each->absence) ? each : NULL;
        }
    }
    lp_fail("unknown_command", "", "no such command; help lists them");
    return NULL;
}

void lp_refuse_count(const command *chosen, bool too_few) {
    lp_begin_error("usage");
    lp_put(too_few ? "missing argument: " : "too many arguments: ");
    lp_put(chosen->name);
    lp_put(chosen->arguments);
    lp_end_line();
}

void lp_run_command(const command *chosen, request *request, char *arguments, const char *end) {
    request->command = chosen;
    request->text = (token){arguments, (size_t)(end - arguments)};
    while (request->count < MAX_WORDS &&
           (request->arguments[request->count] = lp_next_word(&arguments, end)).length != 0) {
        request->count++;
    }
    if (chosen->counts & LP_TAKES(request->count)) {
        chosen->run(request);
    } else {
        lp_refuse_count(chosen, chosen->counts > LP_TAKES(request->count));
    }
}

/* Out of line, so that its frame is among those that the wipe covers. */
static void __attribute__((noinline)) run_named(lp_device *device, token name, char *arguments,
                                                const char *end) {
    if (!lp_token_is(name, "piece") && !lp_token_is(name, "end")) {
        lp_drop_pieces();
    }
    const command *found = lp_find_command(name);
    if (found) {
        lp_run_command(found, &(request){.device = device}, arguments, end);
    }
}

/* An engine that fails to be wiped is tried again after the next command. */
static void wipe(lp_device *device, char *text, size_t length) {
    lp_wipe_bytes(text, length);
    (void)lp_wipe(device);
}

void lp_console_execute(lp_device *device, char *line, size_t length) {
    char *arguments = line;
    const token name = lp_next_word(&arguments, line + length);
    if (name.length != 0) {
        run_named(device, name, arguments, line + length);
        wipe(device, line, length);
    }
}

void lp_console_run(lp_device *device, const char *name, char *arguments, size_t length) {
    if (strlen(name) + 1 + length > LP_MAX_LINE) {
        lp_console_refuse_long_line();
        lp_drop_pieces();
    } else {
        run_named(device, (token){(char *)name, strlen(name)}, arguments, arguments + length);
    }
    wipe(device, arguments, length);
}

void lp_console_refuse_long_line(void) {
    lp_begin_error("line_too_long");
    lp_put("the line is over the limit of ");
    lp_put_decimal(LP_MAX_LINE);
    lp_put(" characters");
    lp_end_line();
}

void lp_console_discard(lp_console *console) {
    lp_wipe_bytes(console->line, console->length);
    lp_drop_pieces();
    lp_port_wipe();
    console->length = 0;
    console->overflowed = console->damaged = false;
}

void lp_console_receive(lp_console *console, char byte) {
    if (byte == '\r' || byte == '\n') {
        if (console->damaged) {
            lp_fail("input_lost", "", "input came while a command ran, and some of it was lost");
            lp_console_discard(console);
        } else if (console->overflowed) {
            lp_console_refuse_long_line();
            lp_console_discard(console);
        } else {
            lp_console_execute(&console->device, console->line, console->length);
            console->length = 0;
        }
    } else if (byte == LP_LOSS_MARK) {
        console->damaged = true;
    } else if (byte == '\b' || byte == DELETE) {
        console->length -= console->length > 0;
        console->line[console->length] = '\0';
    } else if (console->length < LP_MAX_LINE) {
        console->line[console->length++] = byte;
    } else {
        console->overflowed = true;
    }
}
