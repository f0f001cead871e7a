/* eth and groth16. */

#include "litepair/eth.h"
#include "litepair/groth16.h"
#include "operation.h"

#define BN254_PRECOMPILE(name, words)                                                              \
    static lp_status name(lp_device *device, call *call) {                                         \
        return lp_eth_##name(device, call->values[0].data, call->values[0].length,                 \
                             lp_answer(call, "out", words * LP_ETH_WORD_BYTES, 1));                \
    }
BN254_PRECOMPILE(bn254_add, LP_G1_WORDS)
BN254_PRECOMPILE(bn254_mul, LP_G1_WORDS)
BN254_PRECOMPILE(bn254_pairing, 1)

#define GROUP_PRECOMPILE(name)                                                                     \
    static lp_status name(lp_device *device, call *call) {                                         \
        const lp_group group = call->operation->variant;                                           \
        return lp_##name(device, group, call->values[0].data, call->values[0].length,              \
                         lp_answer(call, "out", LP_EIP2537_POINT_BYTES(group), 1));                \
    }
GROUP_PRECOMPILE(eip2537_add)
GROUP_PRECOMPILE(eip2537_mul)
GROUP_PRECOMPILE(eip2537_msm)
GROUP_PRECOMPILE(eip2537_map)

static lp_status eip2537_pairing(lp_device *device, call *call) {
    return lp_eip2537_pairing(device, call->values[0].data, call->values[0].length,
                              lp_answer(call, "out", LP_ETH_WORD_BYTES, 1));
}

#define ON_BN254(needed) {{"HEX", STRING, 0}}, LP_BN254, .program = LP_PROGRAM_##needed
#define ON_BLS(needed, group)                                                                      \
    {{"HEX", STRING, 0}}, LP_BLS12_381, .program = LP_PROGRAM_##needed, .variant = group

/* A summary is also the message for an input of the wrong length. */
const operation lp_operations_eth[] = {
    {"bn254_add", "adds two points, of 64 bytes each", bn254_add, ON_BN254(ECMUL)},
    {"bn254_mul", "multiplies a point by a scalar of 32 bytes", bn254_mul, ON_BN254(ECMUL)},
    {"bn254_pairing", "checks pairs of 192 bytes each", bn254_pairing, ON_BN254(PAIRING)},
    {"eip2537_g1_add", "adds two points of 128 bytes each", eip2537_add, ON_BLS(G1SUM, LP_G1)},
    {"eip2537_g2_add", "adds two points of 256 bytes each", eip2537_add, ON_BLS(G2SUM, LP_G2)},
    {"eip2537_g1_mul", "computes one term of 160 bytes", eip2537_mul, ON_BLS(G1SUM, LP_G1)},
    {"eip2537_g2_mul", "computes one term of 288 bytes", eip2537_mul, ON_BLS(G2SUM, LP_G2)},
    {"eip2537_g1_msm", "sums one or more terms of 160 bytes", eip2537_msm, ON_BLS(G1SUM, LP_G1)},
    {"eip2537_g2_msm", "sums one or more terms of 288 bytes", eip2537_msm, ON_BLS(G2SUM, LP_G2)},
    {"eip2537_pairing", "checks one or more pairs of 384 bytes", eip2537_pairing,
     ON_BLS(PAIRING, 0)},
    {"eip2537_map_fp_to_g1", "maps an element of 64 bytes", eip2537_map, ON_BLS(G1BLS, LP_G1)},
    {"eip2537_map_fp2_to_g2", "maps an element of 128 bytes", eip2537_map, ON_BLS(G2BLS, LP_G2)},
    {0},
};

static lp_status check_proof(lp_device *device, call *call) {
    const lp_bytes key = call->values[1], proof = call->values[2], inputs = call->values[3];
    const size_t size = call->curve->field_bytes, count = inputs.length / LP_GROTH16_INPUT_BYTES;
    if (inputs.length % LP_GROTH16_INPUT_BYTES != 0) {
        return lp_refuse(call, LP_BAD_LENGTH, "INPUTS must be numbers of 32 bytes each");
    }
    if (proof.length != LP_GROTH16_PROOF_WORDS * size) {
        return lp_refuse(call, LP_BAD_LENGTH, "PROOF must be A, B and C: 8 field elements");
    }
    if (key.length != LP_GROTH16_KEY_WORDS(count) * size) {
        return lp_refuse(call, LP_BAD_LENGTH,
                         "KEY must be alpha, beta, gamma, delta and IC, which has one point more "
                         "than there are INPUTS");
    }
    const bool is_insecure = call->values[4].length != 0;
    return (is_insecure ? lp_groth16_verify_insecure_key : lp_groth16_verify)(
        device, call->curve, key.data, proof.data, inputs.data, count);
}

const operation lp_operations_groth16[] = {
    {"",
     "check a proof",
     check_proof,
     {{"CURVE", CURVE, 0},
      {"KEY", STRING, 0},
      {"PROOF", STRING, 0},
      {"INPUTS", STRING, 0},
      {"insecure-key", KEYWORD, 0}},
     .program = LP_PROGRAM_G1SUM,
     .last_is_optional = true,
     .is_check = true},
    {0},
};
