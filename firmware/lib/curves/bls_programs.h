/* Which program holds BLS12-381's decompression and hashing, for the library's own use. */

#pragma once

#include "litepair/bls12_381.h"

static inline unsigned bls_program(lp_group group) {
    return group == LP_G1 ? LP_PROGRAM_G1BLS : LP_PROGRAM_G2BLS;
}
