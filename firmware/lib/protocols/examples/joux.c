/* With secrets a, b and c, the first party's key is e(a * bG1, cG2), which is e(G1, G2)^(abc). */

#include "core/invocation.h"
#include "core/status.h"
#include "shared_value.h"

lp_status lp_joux_share(lp_device *device, const uint8_t *secret, uint8_t *g1, uint8_t *g2) {
    uint8_t point[LP_BLS12_381_POINT_BYTES(LP_G2)];
    TRY(lp_bls_multiply(device, LP_G2, secret, NULL, point));
    TRY(lp_bls_public_key(device, secret, g1));
    lp_compress(LP_G2, point, g2);
    return LP_OK;
}

lp_status lp_joux_key(lp_device *device, const uint8_t *secret, const uint8_t *g1,
                      const uint8_t *g2, uint8_t *key) {
    uint8_t pair[PAIR_BYTES];
    TRY(lp_decompress_confirmed(device, LP_G1, g1, pair));
    TRY(lp_decompress_confirmed(device, LP_G2, g2, pair + G1_BYTES));
    TRY(lp_bls_multiply(device, LP_G1, secret, pair, pair));
    return lp_hash_pairing(device, pair, key);
}

lp_status lp_handle_joux_share(lp_device *device, lp_invocation *call) {
    uint8_t *g1 = lp_answer(call, "g1", LP_COMPRESSED_BYTES(LP_G1), 1);
    uint8_t *g2 = lp_answer(call, "g2", LP_COMPRESSED_BYTES(LP_G2), 1);
    return lp_joux_share(device, call->values[0].data, g1, g2);
}

lp_status lp_handle_joux_key(lp_device *device, lp_invocation *call) {
    const lp_bytes *values = call->values;
    return lp_joux_key(device, values[0].data, values[1].data, values[2].data,
                       lp_answer(call, "key", LP_SHARED_BYTES, 1));
}
