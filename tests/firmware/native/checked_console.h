/* The real console, with each of its promises checked after each line. */

#pragma once

#include <stdio.h>

/* How a line reaches the console. The last two run it from allocations of its exact size. */
typedef enum {
    BYTE_BY_BYTE, /* As on bare metal. */
    AS_A_WHOLE,
    FROM_A_SHELL, /* As on Zephyr, with the command's name split off. */
    ENTRANCE_COUNT,
} entrance;

/* Replies are also written to `transcript`, unless that is NULL. */
void reset_console(entrance way, FILE *transcript);
void type_byte(char byte);
