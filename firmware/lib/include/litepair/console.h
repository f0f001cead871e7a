/* The line console: one line in, one reply out, through lp_port_write. */

#pragma once

#include "litepair/litepair.h"

#define LP_PROTOCOL_VERSION 1
#define LP_MAX_LINE 32768

/* Zero before use. */
typedef struct {
    lp_device device;
    size_t length;
    bool overflowed;
    char line[LP_MAX_LINE];
} lp_console;

/* Takes one byte of input. CR or LF runs the line; a blank line gets no reply. */
void lp_console_receive(lp_console *console, char byte);

/* Runs one line, without its ending. Arguments are decoded in place, so the text is destroyed. */
void lp_console_execute(lp_device *device, char *line, size_t length);
