/*
 * The console's commands, as X(name, arguments, summary, counts), for the console itself and for
 * a port that lists them in its own shell. Bit n of `counts` is set if n arguments are allowed.
 */

#pragma once

#include "litepair_commands.h"

#define LP_TAKES(count) (1u << (count))
#define LP_TAKES_AT_LEAST(count) (~0u << (count))

/* Every firmware has these two lists. */

#define LP_SYSTEM_COMMANDS(X)                                                                      \
    X(help, " [COMMAND]", "list the commands, or one", LP_TAKES(0) | LP_TAKES(1))                  \
    X(info, "", "describe this design and firmware", LP_TAKES(0))                                  \
    X(ping, " HEX", "send HEX back, to tell this reply from older ones", LP_TAKES(1))              \
    X(reboot, "", "reset the SoC", LP_TAKES(0))                                                    \
    X(stack, "", "report the deepest use of the stack so far", LP_TAKES(0))                        \
    X(sensor, " [KIND [KEY=VALUE...]]", "read the power sensor, or choose and scale it",           \
      LP_TAKES_AT_LEAST(0))                                                                        \
    X(power, " MS LINE", "measure a line's power and energy for about MS milliseconds",            \
      LP_TAKES_AT_LEAST(2))                                                                        \
    X(seed, " SEED", "add 16 to 256 random bytes to the DRBG", LP_TAKES(1))                        \
    X(entropy, " N", "give N bytes of the entropy source's raw samples", LP_TAKES(1))              \
    X(key, " generate SLOT KIND SEED | import SLOT KIND SK | list | erase SLOT",                   \
      "keep a key, for which @SLOT then stands", LP_TAKES_AT_LEAST(0))                             \
    X(begin, " LINE", "start a line whose long arguments will come in pieces",                     \
      LP_TAKES_AT_LEAST(1))                                                                        \
    X(piece, " N NAME=HEX...", "give piece N of them, counting from 1", LP_TAKES_AT_LEAST(0))      \
    X(end, " N", "give the line's reply, after N pieces", LP_TAKES_AT_LEAST(0))

#define LP_ENGINE_COMMANDS(X)                                                                      \
    X(selftest, "", "run the known-answer tests", LP_TAKES(0))                                     \
    X(bench, " OP CURVE [N]", "run an operation N times on stored operands, and count its cycles", \
      LP_TAKES(2) | LP_TAKES(3))                                                                   \
    X(call, " PROGRAM.ENTRY CURVE WORD...", "run an entry of a plug-in's program",                 \
      LP_TAKES_AT_LEAST(2))

/* A profile, or the lack of an engine, may leave out any of LP_DECLARED_COMMANDS. */
#define LP_COMMANDS(X) LP_SYSTEM_COMMANDS(X) LP_ENGINE_COMMANDS(X) LP_DECLARED_COMMANDS(X)
