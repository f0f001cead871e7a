/* The operations of `eth` on the console. */

#include "core/invocation.h"
#include "litepair/eth.h"

#define HANDLER(name, function, words)                                                             \
    lp_status lp_handle_eth_##name(lp_device *device, lp_invocation *call) {                       \
        return function(device, call->values[0].data, call->values[0].length,                      \
                        lp_answer(call, "out", words * LP_ETH_WORD_BYTES, 1));                     \
    }
HANDLER(bn254_add, lp_eth_bn254_add, LP_G1_WORDS)
HANDLER(bn254_mul, lp_eth_bn254_mul, LP_G1_WORDS)
HANDLER(bn254_pairing, lp_eth_bn254_pairing, 1)
HANDLER(eip2537_pairing, lp_eip2537_pairing, 1)
HANDLER(point_evaluation, lp_eth_point_evaluation, 2)

#define GROUP_HANDLER(name)                                                                        \
    lp_status lp_handle_eth_##name(lp_device *device, lp_invocation *call) {                       \
        const lp_group group = call->group;                                                        \
        return lp_##name(device, group, call->values[0].data, call->values[0].length,              \
                         lp_answer(call, "out", LP_EIP2537_POINT_BYTES(group), 1));                \
    }
GROUP_HANDLER(eip2537_add)
GROUP_HANDLER(eip2537_mul)
GROUP_HANDLER(eip2537_msm)
GROUP_HANDLER(eip2537_map)

/* For a bad signature, the call itself succeeds. */
#define SIGNATURE_HANDLER(name)                                                                    \
    lp_status lp_handle_eth_##name(lp_device *device, lp_invocation *call) {                       \
        const lp_status status =                                                                   \
            lp_eth_##name(device, call->values[0].data, call->values[0].length, call->answer);     \
        lp_answer(call, "out", status == LP_OK ? LP_ETH_WORD_BYTES : 0, 1);                        \
        return status == LP_INVALID ? LP_OK : status;                                              \
    }
SIGNATURE_HANDLER(ecrecover)
SIGNATURE_HANDLER(p256verify)

static lp_status take(lp_device *device, lp_invocation *call, size_t word, lp_bytes bytes) {
    (void)word;
    return lp_eth_list_add(device, call->state, bytes.data, bytes.length);
}

/* Only an MSM has a group. */
static lp_status finish(lp_device *device, lp_invocation *call) {
    const size_t bytes = call->group ? LP_EIP2537_POINT_BYTES(call->group) : LP_ETH_WORD_BYTES;
    return lp_eth_list_finish(device, call->state, lp_answer(call, "out", bytes, 1));
}

#define INTAKE(name, ...)                                                                          \
    static lp_status start_##name(lp_device *device, lp_invocation *call) {                        \
        (void)device;                                                                              \
        lp_##name##_start(__VA_ARGS__);                                                            \
        return LP_OK;                                                                              \
    }                                                                                              \
    const lp_intake lp_##name##_intake = {start_##name, take, finish};
INTAKE(eth_bn254_pairing, call->state)
INTAKE(eip2537_pairing, call->state)
INTAKE(eip2537_msm, call->state, call->group)
