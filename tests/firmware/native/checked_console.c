#define _GNU_SOURCE

#include "checked_console.h"

#include <sanitizer/asan_interface.h>
#include <string.h>

#include "console/slots.h"
#include "litepair/console.h"
#include "litepair/port.h"
#include "require.h"

#define BLANKS " \t"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789_"
#define HEX_DIGITS "0123456789abcdefABCDEF"
#define LONG_HEX_DIGITS 8
/* The limit of a drand round, and the one long number that a message may hold. */
#define LARGEST_COUNT "18446744073709551615"

static lp_console *console;
static entrance way_in;
static FILE *log;

/* What has been typed, kept apart from the console's own idea of it. */
static struct {
    size_t length;
    bool is_too_long, is_damaged;
    char text[LP_MAX_LINE + 1];
} typed;

static char reply[2 * LP_MAX_LINE];
static size_t reply_length;

void lp_port_write(char byte) {
    REQUIRE(reply_length + 1 < sizeof reply, "a reply ends");
    REQUIRE((byte >= ' ' && byte <= '~') || byte == '\r' || byte == '\n', "a reply is plain text");
    reply[reply_length++] = byte;
}

/* Forbids the buffer from `length` on, and with it the padding that ends the structure. */
static void fence(size_t length) {
    char *const end = (char *)(console + 1);
    ASAN_UNPOISON_MEMORY_REGION(console, sizeof *console);
    ASAN_POISON_MEMORY_REGION(&console->line[length], end - &console->line[length]);
}

void reset_console(entrance way, FILE *transcript) {
    /* This file is not instrumented, so the structure has no guard zones but that of `fence`. */
    static lp_console storage;
    console = &storage;
    ASAN_UNPOISON_MEMORY_REGION(console, sizeof *console);
    memset(console, 0, sizeof *console);
    fence(LP_MAX_LINE);
    lp_drop_pieces();
    memset(lp_slots, 0, sizeof lp_slots);
    way_in = way, log = transcript;
    typed.length = reply_length = 0;
    typed.is_too_long = typed.is_damaged = false;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_zero(const char *bytes, size_t length) {
    char any = 0;
    for (size_t i = 0; i < length; i++) {
        any |= bytes[i];
    }
    return any == 0;
}

static void check_fields(const char *at) {
    while (*at != '\0') {
        const size_t key = strspn(at + 1, NAME_CHARACTERS);
        REQUIRE(*at == ' ' && key > 0 && at[1 + key] == '=', "ok is followed by KEY=VALUE");
        at += key + 2;
        const size_t value = strcspn(at, " ");
        REQUIRE(value > 0, "no value is empty");
        at += value;
    }
}

static void check_error(const char *at) {
    const size_t code = strspn(at, NAME_CHARACTERS);
    REQUIRE(code > 0 && at[code] == ' ' && at[code + 1] > ' ', "err has a code and a message");
    while (*at != '\0') {
        const size_t digits = strspn(at, HEX_DIGITS);
        REQUIRE(digits < LONG_HEX_DIGITS || strcmp(at, LARGEST_COUNT) == 0,
                "no message holds a long hex number");
        at += digits ? digits : 1;
    }
}

static void check_reply(bool may_have_text) {
    REQUIRE(reply_length > 2 && strcmp(&reply[reply_length - 2], "\r\n") == 0,
            "a line gets a whole reply");
    reply[reply_length - 2] = '\0';
    const char *last = reply;
    for (const char *end; (end = strpbrk(last, "\r\n")); last = end + 2) {
        REQUIRE(may_have_text && starts_with(end, "\r\n") && !starts_with(last, "ok") &&
                    !starts_with(last, "err"),
                "a line gets only one reply");
    }
    REQUIRE(starts_with(last, "ok") || starts_with(last, "err "), "a reply is ok or err");
    *last == 'o' ? check_fields(last + strlen("ok")) : check_error(last + strlen("err "));
    REQUIRE(starts_with(last, "err input_lost ") == typed.is_damaged,
            "a line is refused if it lost input");
    REQUIRE(starts_with(last, "err line_too_long ") == (typed.is_too_long && !typed.is_damaged),
            "a line is refused if it is over the limit");
}

/* The fence hides nothing before a line's start, and an allocation does. */
static void run_copy(size_t indent) {
    const size_t name_length = strcspn(&typed.text[indent], BLANKS);
    const bool is_split = way_in == FROM_A_SHELL && name_length != 0;
    const size_t start = is_split ? indent + name_length : 0, length = typed.length - start;
    char *name = strndup(&typed.text[indent], name_length);
    char *copy = memcpy(malloc(length), &typed.text[start], length);
    if (is_split) {
        lp_console_run(&console->device, name, copy, length);
    } else {
        lp_console_execute(&console->device, copy, length);
    }
    REQUIRE(indent == typed.length || is_zero(copy, length), "the line is wiped");
    free(name);
    free(copy);
    lp_console_discard(console);
}

static void end_line(char ending) {
    typed.text[typed.length] = '\0';
    const size_t indent = strspn(typed.text, BLANKS);
    const bool is_whole = !typed.is_too_long && !typed.is_damaged;
    const bool is_blank = is_whole && indent == typed.length;
    REQUIRE(console->length == typed.length && !memcmp(console->line, typed.text, typed.length),
            "the console holds what was typed");
    /* A shell's name and arguments may be a character longer together than what was typed. */
    if (way_in != BYTE_BY_BYTE && is_whole && typed.length < LP_MAX_LINE) {
        run_copy(indent);
    } else {
        fence(typed.length);
        lp_console_receive(console, ending);
        fence(LP_MAX_LINE);
    }

    reply[reply_length] = '\0';
    if (log) {
        fputs(reply, log);
    }
    if (is_blank) {
        REQUIRE(reply_length == 0, "a blank line gets no reply");
        memset(console->line, 0, typed.length); /* Blanks are no secret, and may stay. */
    } else {
        check_reply(strncasecmp(&typed.text[indent], "help", strlen("help")) == 0);
    }
    REQUIRE(is_zero(console->line, LP_MAX_LINE), "the line is wiped");
    REQUIRE(console->device.guards == 0, "every guard has ended");
    typed.length = reply_length = 0;
    typed.is_too_long = typed.is_damaged = false;
}

void type_byte(char byte) {
    if (byte == '\r' || byte == '\n') {
        end_line(byte);
        return;
    }
    lp_console_receive(console, byte);
    REQUIRE(reply_length == 0, "nothing is sent before a line ends");
    if (byte == LP_LOSS_MARK) {
        typed.is_damaged = true;
    } else if (byte == '\b' || byte == '\x7f') {
        typed.length -= typed.length != 0;
    } else if (typed.length == LP_MAX_LINE) {
        typed.is_too_long = true;
    } else {
        typed.text[typed.length++] = byte;
    }
}
