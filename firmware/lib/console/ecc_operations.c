/* ecdh and ecdsa. */

#include "litepair/ecdsa.h"
#include "litepair/sha2.h"
#include "operation.h"

static lp_status agree(lp_device *device, call *call) {
    uint8_t *z = lp_answer(call, "z", call->curve->field_bytes, 1);
    return lp_ecdh(device, call->curve, call->values[1].data, call->values[2].data, z);
}

const operation lp_operations_ecdh[] = {
    {"",
     "cofactor ECDH of a private key and a peer's point",
     agree,
     {{"CURVE", CURVE, 0}, {"D", SCALAR, 0}, {"X", COORDINATE, 0}, {"Y", COORDINATE, 0}},
     .program = LP_PROGRAM_ECMUL},
    {0},
};

static lp_status sign(lp_device *device, call *call) {
    uint8_t *signature = lp_answer(call, "r", call->curve->field_bytes, 1);
    lp_answer(call, "s", call->curve->field_bytes, 1);
    const lp_status status =
        lp_ecdsa_sign(device, call->curve, call->values[1].data, call->values[2], signature);
    return status == LP_BAD_LENGTH ? lp_refuse(call, status, "DIGEST must be 32, 48 or 64 bytes")
                                   : status;
}

static lp_status verify(lp_device *device, call *call) {
    const lp_bytes *values = call->values;
    const lp_status status =
        lp_ecdsa_verify(device, call->curve, values[1].data, values[3], values[4].data);
    return status == LP_BAD_LENGTH ? lp_refuse(call, status, "DIGEST must not be empty") : status;
}

const operation lp_operations_ecdsa[] = {
    {"sign",
     "sign a digest, with the nonce of RFC 6979",
     sign,
     {{"CURVE", CURVE, 0}, {"D", SCALAR, 0}, {"DIGEST", STRING, 0}},
     .program = LP_PROGRAM_ECDSA},
    {"verify",
     "check a digest's signature",
     verify,
     {{"CURVE", CURVE, 0},
      {"X", COORDINATE, 0},
      {"Y", COORDINATE, 0},
      {"DIGEST", STRING, 0},
      {"R", CLAIM, 0},
      {"S", CLAIM, 0}},
     .program = LP_PROGRAM_ECDSA,
     .is_check = true},
    {0},
};
