/* The line console: one line in, one reply out, through lp_port_write. */

#pragma once

#include "litepair/litepair.h"

#define LP_PROTOCOL_VERSION 1
#define LP_MAX_LINE 32768
/* What the UART puts in the place of input that it had no room for. */
#define LP_LOSS_MARK 0x1a

/* Zero before use. */
typedef struct {
    lp_device device;
    size_t length;
    bool overflowed;
    bool damaged;
    char line[LP_MAX_LINE];
} lp_console;

/* Prints the line by which the host sees that the firmware has started. Call it once, at boot. */
void lp_console_greet(void);

/* Takes one byte of input. CR or LF runs the line; a blank line gets no reply. */
void lp_console_receive(lp_console *console, char byte);

/* Wipes the line so far without running it, and any line that was coming in pieces. */
void lp_console_discard(lp_console *console);

/* Runs one line, without its ending. It then wipes the text, and all that lp_wipe does. */
void lp_console_execute(lp_device *device, char *line, size_t length);

/* The same for a shell that has split off the command's name. */
void lp_console_run(lp_device *device, const char *name, char *arguments, size_t length);

/* Sends the error for a line over LP_MAX_LINE. */
void lp_console_refuse_long_line(void);
