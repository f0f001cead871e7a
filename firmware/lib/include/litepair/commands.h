/*
 * The console's commands, as X(name, arguments, summary, counts), for the console itself and for
 * a port that lists them in its own shell. Bit n of `counts` is set if n arguments are allowed.
 */

#pragma once

#define LP_TAKES(count) (1u << (count))
#define LP_TAKES_AT_LEAST(count) (~0u << (count))

/* Every firmware has these two lists. */

#define LP_SYSTEM_COMMANDS(X)                                                                      \
    X(help, "", "list the commands", LP_TAKES(0))                                                  \
    X(info, "", "describe this design and firmware", LP_TAKES(0))                                  \
    X(ping, " HEX", "send HEX back, to tell this reply from older ones", LP_TAKES(1))              \
    X(reboot, "", "reset the SoC", LP_TAKES(0))                                                    \
    X(stack, "", "report the deepest use of the stack so far", LP_TAKES(0))                        \
    X(sensor, " [KIND [KEY=VALUE...]]", "read the power sensor, or choose and scale it",           \
      LP_TAKES_AT_LEAST(0))                                                                        \
    X(power, " MS LINE", "measure a line's power and energy for about MS milliseconds",            \
      LP_TAKES_AT_LEAST(2))

#define LP_TEST_COMMANDS(X)                                                                        \
    X(selftest, "", "run the known-answer tests", LP_TAKES(0))                                     \
    X(bench, " OP CURVE [N]", "run an operation N times on stored operands, and count its cycles", \
      LP_TAKES(2) | LP_TAKES(3))

/* A profile, or the lack of an engine, may leave out any of the rest. */

#define LP_CURVE_COMMANDS(X)                                                                       \
    X(ecmul, " CURVE K [X Y]", "multiply a point, or the generator, by K",                         \
      LP_TAKES(2) | LP_TAKES(4))                                                                   \
    X(g2mul, " CURVE K [X Y]", "the same in G2; X and Y are c0,c1", LP_TAKES(2) | LP_TAKES(4))     \
    X(x25519, " K U", "the function of RFC 7748, on its little-endian strings", LP_TAKES(2))       \
    X(pair, " CURVE [PX PY QX QY]", "pair two points, or the generators; in G2, write c0,c1",      \
      LP_TAKES(1) | LP_TAKES(5))

#define LP_CLASSIC_COMMANDS(X)                                                                     \
    X(aes, " MODE KEY [IV] BLOCKS", "encrypt or decrypt; cbc_encrypt and cbc_decrypt take IV",     \
      LP_TAKES(3) | LP_TAKES(4))                                                                   \
    X(sha512, " MSG", "hash a message on an engine; - is the empty one", LP_TAKES(1))              \
    X(modexp, " BASE EXP MOD", "raise BASE to EXP, modulo an odd MOD", LP_TAKES(3))

/* Each has a table of operations, which says what arguments they take. */
#define LP_PROTOCOL_COMMANDS(X)                                                                    \
    X(ecdh, "", "agree on a key", LP_TAKES_AT_LEAST(0))                                            \
    X(ecdsa, "", "sign and verify with ECDSA", LP_TAKES_AT_LEAST(0))                               \
    X(bls, "", "BLS signatures on BLS12-381", LP_TAKES_AT_LEAST(0))                                \
    X(drand, "", "check a drand beacon", LP_TAKES_AT_LEAST(0))                                     \
    X(eth, "", "run an Ethereum precompile", LP_TAKES_AT_LEAST(0))                                 \
    X(groth16, "", "check a Groth16 proof", LP_TAKES_AT_LEAST(0))                                  \
    X(joux, "", "agree on a key among three", LP_TAKES_AT_LEAST(0))                                \
    X(ibe, "", "identity-based encryption", LP_TAKES_AT_LEAST(0))                                  \
    X(peks, "", "encryption with keyword search", LP_TAKES_AT_LEAST(0))

/* These run on the CPU alone. */
#define LP_HASH_COMMANDS(X)                                                                        \
    X(sha256, " MSG", "hash a message; - is the empty one", LP_TAKES(1))                           \
    X(expand_xmd, " MSG DST LENGTH", "RFC 9380's expand_message_xmd with SHA-256", LP_TAKES(3))

#define LP_COMMANDS(X)                                                                             \
    LP_SYSTEM_COMMANDS(X)                                                                          \
    LP_TEST_COMMANDS(X)                                                                            \
    LP_CURVE_COMMANDS(X) LP_PROTOCOL_COMMANDS(X) LP_CLASSIC_COMMANDS(X) LP_HASH_COMMANDS(X)
