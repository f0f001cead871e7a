/* What the operations on BLS12-381 share. */

#pragma once

#include "operation.h"

#define ON_BLS12_381 .curve = LP_BLS12_381, .program = LP_PROGRAM_G1BLS
#define SECRET(name) {name, NUMBER, LP_BLS_SECRET_BYTES}
#define IN_G1(name) {name, STRING, LP_COMPRESSED_BYTES(LP_G1)}
#define IN_G2(name) {name, STRING, LP_COMPRESSED_BYTES(LP_G2)}
#define ANY(name) {name, STRING, 0}

lp_status lp_operation_pubkey(lp_device *device, call *call);
#define PUBKEY_OPERATION                                                                           \
    {"pubkey",                                                                                     \
     "derive a secret key's public key",                                                           \
     lp_operation_pubkey,                                                                          \
     {SECRET("SK")},                                                                               \
     ON_BLS12_381}
