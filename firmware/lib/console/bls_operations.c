/* bls and drand. */

#include <string.h>

#include "bls_parameters.h"
#include "litepair/drand.h"

#define SIZE LP_BLS12_381_FIELD_BYTES
#define G1_TAG LP_TEXT("BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_")

static lp_bytes tag_of(const call *call) {
    return call->tag.data ? call->tag : call->operation->variant == LP_G1 ? G1_TAG : LP_BLS_TAG;
}

static uint8_t *signature_answer(call *call, const char *key) {
    return lp_answer(call, key, LP_BLS_SIGNATURE_BYTES, 1);
}

static lp_status point_answer(call *call, lp_group group, const uint8_t *point) {
    if (lp_is_infinity(call->curve, point, LP_WORDS(group))) {
        lp_answer(call, "infinity", 0, 0);
    } else {
        memcpy(lp_answer(call, "x", SIZE, group), point, group * SIZE);
        memcpy(lp_answer(call, "y", SIZE, group), point + group * SIZE, group * SIZE);
    }
    return LP_OK;
}

lp_status lp_operation_pubkey(lp_device *device, call *call) {
    uint8_t *key = lp_answer(call, "pubkey", LP_BLS_KEY_BYTES, 1);
    return lp_bls_public_key(device, call->values[0].data, key);
}

static lp_status sign(lp_device *device, call *call) {
    lp_message message;
    return lp_bls_sign(device, call->values[0].data, lp_message_of(&message, call->values[1]),
                       tag_of(call), signature_answer(call, "signature"));
}

static lp_status verify(lp_device *device, call *call) {
    lp_message message;
    return lp_bls_verify(device, call->values[0].data, lp_message_of(&message, call->values[1]),
                         tag_of(call), call->values[2].data);
}

static lp_status add_all(lp_device *device, lp_bls_aggregate *total, lp_group group,
                         lp_bytes list) {
    lp_bls_aggregate_start(total, group);
    while (list.length) {
        TRY(lp_bls_aggregate_add(device, total, lp_next_item(&list).data));
    }
    return LP_OK;
}

static lp_status aggregate(lp_device *device, call *call) {
    lp_bls_aggregate total;
    TRY(add_all(device, &total, LP_G2, call->list));
    return lp_bls_aggregate_finish(device, &total, signature_answer(call, "signature"));
}

static lp_status fast_aggregate_verify(lp_device *device, call *call) {
    lp_bls_aggregate keys;
    lp_message message;
    TRY(add_all(device, &keys, LP_G1, call->list));
    return lp_bls_fast_aggregate_verify(device, &keys, lp_message_of(&message, call->values[1]),
                                        tag_of(call), call->values[2].data);
}

static lp_bytes next_message(lp_bytes *list) {
    lp_next_item(list);
    return lp_next_item(list);
}

static bool repeats_a_message(lp_bytes list) {
    while (list.length) {
        const lp_bytes first = next_message(&list);
        for (lp_bytes rest = list; rest.length;) {
            const lp_bytes other = next_message(&rest);
            if (other.length == first.length && memcmp(other.data, first.data, first.length) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* A line holds more messages than the stack has room for fingerprints, so they are compared here.
 */
static lp_status aggregate_verify(lp_device *device, call *call) {
    lp_bls_signers signers;
    lp_message message;
    if (!lp_bls_tag_allows_repeats(tag_of(call)) && repeats_a_message(call->list)) {
        return LP_INVALID;
    }
    lp_bls_signers_start(&signers);
    for (lp_bytes list = call->list; list.length;) {
        const uint8_t *key = lp_next_item(&list).data;
        lp_message_of(&message, lp_next_item(&list));
        TRY(lp_bls_signers_add_distinct(device, &signers, key, &message, tag_of(call)));
    }
    return lp_bls_aggregate_verify(device, &signers, call->values[2].data);
}

static lp_status pop_prove(lp_device *device, call *call) {
    return lp_bls_pop_prove(device, call->values[0].data, signature_answer(call, "proof"));
}

static lp_status pop_verify(lp_device *device, call *call) {
    return lp_bls_pop_verify(device, call->values[0].data, call->values[1].data);
}

static lp_status hash_to_group(lp_device *device, call *call) {
    const lp_group group = call->operation->variant;
    uint8_t point[LP_BLS12_381_POINT_BYTES(LP_G2)];
    lp_message message;
    lp_message_of(&message, call->values[0]);
    TRY(lp_hash_to_group(device, group, &message, tag_of(call), point));
    return point_answer(call, group, point);
}

static lp_status decompress(lp_device *device, call *call) {
    const lp_bytes compressed = call->values[0];
    const lp_group group = compressed.length == LP_COMPRESSED_BYTES(LP_G1) ? LP_G1 : LP_G2;
    if (compressed.length != LP_COMPRESSED_BYTES(group)) {
        return lp_refuse(call, LP_BAD_LENGTH, "POINT must be 48 bytes in G1, or 96 in G2");
    }
    uint8_t point[LP_BLS12_381_POINT_BYTES(LP_G2)];
    TRY(lp_decompress(device, group, compressed.data, point));
    return point_answer(call, group, point);
}

#define TAGGED ON_BLS12_381, .takes_tag = true

const operation lp_operations_bls[] = {
    PUBKEY_OPERATION,
    {"sign", "sign a message", sign, {SECRET("SK"), ANY("MSG")}, TAGGED},
    {"verify",
     "check a signature",
     verify,
     {IN_G1("PK"), ANY("MSG"), IN_G2("SIG")},
     TAGGED,
     .is_check = true},
    {"aggregate", "add signatures", aggregate, {IN_G2("SIG")}, ON_BLS12_381, .repeated = 1},
    {"aggregate_verify",
     "check that each key signed its own message",
     aggregate_verify,
     {IN_G1("PK"), ANY("MSG"), IN_G2("SIG")},
     TAGGED,
     .repeated = 2,
     .is_check = true},
    {"fast_aggregate_verify",
     "check that all the keys signed one message",
     fast_aggregate_verify,
     {IN_G1("PK"), ANY("MSG"), IN_G2("SIG")},
     TAGGED,
     .repeated = 1,
     .is_check = true},
    {"pop_prove", "prove possession of a secret key", pop_prove, {SECRET("SK")}, ON_BLS12_381},
    {"pop_verify",
     "check a proof of possession",
     pop_verify,
     {IN_G1("PK"), IN_G2("PROOF")},
     ON_BLS12_381,
     .is_check = true},
    {"hash_to_g1", "RFC 9380's hash", hash_to_group, {ANY("MSG")}, TAGGED, .variant = LP_G1},
    {"hash_to_g2", "the same in G2", hash_to_group, {ANY("MSG")}, TAGGED, .variant = LP_G2},
    {"decompress", "check and expand a point", decompress, {ANY("POINT")}, ON_BLS12_381},
    {0},
};

static lp_status check_beacon(lp_device *device, call *call) {
    const lp_beacon beacon = {call->decimal, call->values[2], call->values[3]};
    return lp_drand_verify(device, call->operation->variant, call->values[0], &beacon,
                           lp_answer(call, "randomness", LP_DRAND_RANDOMNESS_BYTES, 1));
}

#define SCHEME(name, summary, scheme, KEY, SIGNATURE)                                              \
    {name,                                                                                         \
     summary,                                                                                      \
     check_beacon,                                                                                 \
     {KEY("PK"), {"ROUND", DECIMAL, 0}, SIGNATURE("SIG"), ANY("PREVIOUS")},                        \
     ON_BLS12_381,                                                                                 \
     .variant = scheme,                                                                            \
     .last_is_optional = scheme != LP_DRAND_CHAINED,                                               \
     .is_check = true}

const operation lp_operations_drand[] = {
    SCHEME("pedersen-bls-chained", "check a beacon", LP_DRAND_CHAINED, IN_G1, IN_G2),
    SCHEME("pedersen-bls-unchained", "the same, unchained", LP_DRAND_UNCHAINED, IN_G1, IN_G2),
    SCHEME("bls-unchained-g1-rfc9380", "the same for quicknet", LP_DRAND_UNCHAINED_G1, IN_G2,
           IN_G1),
    {0},
};
