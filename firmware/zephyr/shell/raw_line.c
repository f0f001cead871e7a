#include "raw_line.h"

#include "litepair/port.h"

#define CTRL_C 0x03

lp_console lp_raw_console;

static void echo(const char *text) {
    while (*text != '\0') {
        lp_port_write(*text++);
    }
}

void lp_raw_line_begin(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        lp_console_receive(&lp_raw_console, text[i]);
    }
}

/* Echo adds no line breaks and ends at the limit, so that output never outgrows a paste. */
bool lp_raw_line_type(char byte) {
    if (byte == CTRL_C) {
        lp_console_discard(&lp_raw_console);
        echo("\r\n");
        return false;
    }
    const size_t before = lp_raw_console.length;
    lp_console_receive(&lp_raw_console, byte);
    if (lp_raw_console.length > before) {
        lp_port_write(byte >= ' ' && byte <= '~' ? byte : '?');
    } else if (lp_raw_console.length < before) {
        echo("\b \b");
    }
    return true;
}

void lp_raw_line_run(const char *rest) {
    while (*rest != '\0') {
        lp_console_receive(&lp_raw_console, *rest++);
    }
    echo("\r\n");
    lp_console_receive(&lp_raw_console, '\n');
}
