/* Cofactor ECDH. */

#include <string.h>

#include "core/invocation.h"
#include "core/scalars.h"
#include "core/status.h"

lp_status lp_ecdh(lp_device *device, const lp_curve *curve, const uint8_t *secret,
                  const uint8_t *peer, uint8_t *shared) {
    if (curve == LP_CP256_K4) {
        device->cause = "cp256_k4 is too weak for a key, and is here for comparison only";
        return LP_UNSUPPORTED;
    }
    if (!lp_is_unit(curve, secret)) {
        return LP_BAD_SECRET;
    }
    uint8_t scalar[LP_MAX_FIELD_BYTES], product[LP_G1_WORDS * LP_MAX_FIELD_BYTES];
    lp_times_cofactor(curve, secret, scalar);
    TRY(lp_ecmul(device, curve, scalar, peer, product));
    memcpy(shared, product, curve->field_bytes);
    return LP_OK;
}

lp_status lp_handle_ecdh(lp_device *device, lp_invocation *call) {
    uint8_t *z = lp_answer(call, "z", call->curve->field_bytes, 1);
    return lp_ecdh(device, call->curve, call->values[1].data, call->values[2].data, z);
}
