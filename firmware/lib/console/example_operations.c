/* joux, ibe and peks. */

#include "bls_parameters.h"

#define SEED {"SEED", STRING, LP_SEED_BYTES}

static lp_status joux_share(lp_device *device, call *call) {
    uint8_t *g1 = lp_answer(call, "g1", LP_COMPRESSED_BYTES(LP_G1), 1);
    uint8_t *g2 = lp_answer(call, "g2", LP_COMPRESSED_BYTES(LP_G2), 1);
    return lp_joux_share(device, call->values[0].data, g1, g2);
}

static lp_status joux_key(lp_device *device, call *call) {
    const lp_bytes *values = call->values;
    return lp_joux_key(device, values[0].data, values[1].data, values[2].data,
                       lp_answer(call, "key", LP_SHARED_BYTES, 1));
}

const operation lp_operations_joux[] = {
    {"share", "make the two shares of a secret", joux_share, {SECRET("SK")}, ON_BLS12_381},
    {"key",
     "derive the key of three, from a share of each peer",
     joux_key,
     {SECRET("SK"), IN_G1("G1"), IN_G2("G2")},
     ON_BLS12_381},
    {0},
};

static lp_status ibe_extract(lp_device *device, call *call) {
    return lp_ibe_extract(device, call->values[0].data, call->values[1],
                          lp_answer(call, "key", LP_BLS_SIGNATURE_BYTES, 1));
}

static lp_status ibe_encrypt(lp_device *device, call *call) {
    const lp_bytes *values = call->values, message = values[2];
    if (message.length > LP_IBE_MAX_MESSAGE_BYTES) {
        return lp_refuse(call, LP_BAD_LENGTH, "MSG is over the limit of 256 bytes");
    }
    return lp_ibe_encrypt(device, values[0].data, values[1], message, values[3].data,
                          lp_answer(call, "ciphertext", LP_IBE_OVERHEAD_BYTES + message.length, 1));
}

static lp_status ibe_decrypt(lp_device *device, call *call) {
    const lp_bytes ciphertext = call->values[1];
    if (ciphertext.length < LP_IBE_OVERHEAD_BYTES || ciphertext.length > MAX_ANSWER_BYTES) {
        return lp_refuse(call, LP_BAD_LENGTH, "CIPHERTEXT must be from 80 to 336 bytes");
    }
    return lp_ibe_decrypt(device, call->values[0].data, ciphertext,
                          lp_answer(call, "message", ciphertext.length - LP_IBE_OVERHEAD_BYTES, 1));
}

const operation lp_operations_ibe[] = {
    PUBKEY_OPERATION,
    {"extract", "derive an identity's key", ibe_extract, {SECRET("SK"), ANY("ID")}, ON_BLS12_381},
    {"encrypt",
     "encrypt to an identity; SEED must be random and fresh",
     ibe_encrypt,
     {IN_G1("PK"), ANY("ID"), ANY("MSG"), SEED},
     ON_BLS12_381},
    {"decrypt",
     "decrypt with an identity's key",
     ibe_decrypt,
     {IN_G2("KEY"), ANY("CIPHERTEXT")},
     ON_BLS12_381,
     .is_check = true},
    {0},
};

static lp_status peks_trapdoor(lp_device *device, call *call) {
    return lp_peks_trapdoor(device, call->values[0].data, call->values[1],
                            lp_answer(call, "trapdoor", LP_BLS_SIGNATURE_BYTES, 1));
}

static lp_status peks_encrypt(lp_device *device, call *call) {
    return lp_peks_encrypt(device, call->values[0].data, call->values[1], call->values[2].data,
                           lp_answer(call, "ciphertext", LP_PEKS_CIPHERTEXT_BYTES, 1));
}

static lp_status peks_test(lp_device *device, call *call) {
    return lp_peks_test(device, call->values[0].data, call->values[1].data);
}

const operation lp_operations_peks[] = {
    PUBKEY_OPERATION,
    {"trapdoor",
     "make the trapdoor that finds a keyword",
     peks_trapdoor,
     {SECRET("SK"), ANY("KEYWORD")},
     ON_BLS12_381},
    {"encrypt",
     "encrypt a keyword; SEED must be random and fresh",
     peks_encrypt,
     {IN_G1("PK"), ANY("KEYWORD"), SEED},
     ON_BLS12_381},
    {"test",
     "check whether a ciphertext is of a trapdoor's keyword",
     peks_test,
     {IN_G2("TRAPDOOR"), {"CIPHERTEXT", STRING, LP_PEKS_CIPHERTEXT_BYTES}},
     ON_BLS12_381,
     .is_check = true},
    {0},
};
