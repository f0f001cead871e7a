/* The operations of `bls` on the console. */

#include <string.h>

#include "core/invocation.h"
#include "core/status.h"
#include "litepair/bls.h"

#define SIZE LP_BLS12_381_FIELD_BYTES
#define G1_TAG LP_TEXT("BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_")

static lp_bytes tag_of(const lp_invocation *call) {
    return call->tag.data ? call->tag : call->group == LP_G1 ? G1_TAG : LP_BLS_TAG;
}

static uint8_t *signature_answer(lp_invocation *call, const char *key) {
    return lp_answer(call, key, LP_BLS_SIGNATURE_BYTES, 1);
}

static lp_status point_answer(lp_invocation *call, lp_group group, const uint8_t *point) {
    if (lp_is_infinity(call->curve, point, LP_WORDS(group))) {
        lp_answer_count(call, "infinity", 1);
    } else {
        memcpy(lp_answer(call, "x", SIZE, group), point, group * SIZE);
        memcpy(lp_answer(call, "y", SIZE, group), point + group * SIZE, group * SIZE);
    }
    return LP_OK;
}

lp_status lp_handle_bls_pubkey(lp_device *device, lp_invocation *call) {
    uint8_t *key = lp_answer(call, "pubkey", LP_BLS_KEY_BYTES, 1);
    return lp_bls_public_key(device, call->values[0].data, key);
}

lp_status lp_handle_bls_sign(lp_device *device, lp_invocation *call) {
    lp_message message;
    return lp_bls_sign(device, call->values[0].data, lp_message_at(call, 1, &message), tag_of(call),
                       signature_answer(call, "signature"));
}

lp_status lp_handle_bls_verify(lp_device *device, lp_invocation *call) {
    lp_message message;
    return lp_bls_verify(device, call->values[0].data, lp_message_at(call, 1, &message),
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

lp_status lp_handle_bls_aggregate(lp_device *device, lp_invocation *call) {
    lp_bls_aggregate total;
    TRY(add_all(device, &total, LP_G2, call->list));
    return lp_bls_aggregate_finish(device, &total, signature_answer(call, "signature"));
}

lp_status lp_handle_bls_fast_aggregate_verify(lp_device *device, lp_invocation *call) {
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
lp_status lp_handle_bls_aggregate_verify(lp_device *device, lp_invocation *call) {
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

/* The three lists, in pieces. */

enum { KEY_WORD, MESSAGE_WORD };

typedef struct {
    lp_bls_aggregate points;
    lp_message message;
} committee;
LP_STATE_FITS(committee);

static lp_status start_committee(lp_device *device, lp_invocation *call) {
    (void)device;
    committee *const state = call->state;
    lp_bls_aggregate_start(&state->points, LP_G1);
    lp_message_start(&state->message);
    return LP_OK;
}

static lp_status start_aggregate(lp_device *device, lp_invocation *call) {
    (void)device;
    lp_bls_aggregate_start(call->state, LP_G2);
    return LP_OK;
}

static lp_status take_member(lp_device *device, lp_invocation *call, size_t word, lp_bytes bytes) {
    committee *const state = call->state;
    if (word == MESSAGE_WORD) {
        lp_message_add(&state->message, bytes.data, bytes.length);
        return LP_OK;
    }
    return lp_bls_aggregate_add(device, &state->points, bytes.data);
}

static lp_status finish_committee(lp_device *device, lp_invocation *call) {
    committee *const state = call->state;
    return lp_bls_fast_aggregate_verify(device, &state->points, &state->message, tag_of(call),
                                        call->values[2].data);
}

static lp_status finish_aggregate(lp_device *device, lp_invocation *call) {
    return lp_bls_aggregate_finish(device, call->state, signature_answer(call, "signature"));
}

const lp_intake lp_bls_committee_intake = {start_committee, take_member, finish_committee};
const lp_intake lp_bls_aggregate_intake = {start_aggregate, take_member, finish_aggregate};

/* A signer is added once its message has ended. */
typedef struct {
    lp_bls_signers added;
    lp_message message;
    uint8_t key[LP_BLS_KEY_BYTES];
    bool has_key;
} signers_so_far;
LP_STATE_FITS(signers_so_far);

static lp_status start_signers(lp_device *device, lp_invocation *call) {
    (void)device;
    lp_bls_signers_start(call->state);
    return LP_OK;
}

/* The list remembers LP_INVALID, so no verdict is given before its end. */
static lp_status add_waiting_signer(lp_device *device, lp_invocation *call) {
    signers_so_far *const state = call->state;
    if (!state->has_key) {
        return LP_OK;
    }
    const lp_status status = lp_bls_signers_add_in_order(device, &state->added, state->key,
                                                         &state->message, tag_of(call));
    return status == LP_INVALID ? LP_OK : status;
}

static lp_status take_signer(lp_device *device, lp_invocation *call, size_t word, lp_bytes bytes) {
    signers_so_far *const state = call->state;
    if (word == KEY_WORD) {
        TRY(add_waiting_signer(device, call));
        memcpy(state->key, bytes.data, sizeof state->key);
        state->has_key = true;
        lp_message_start(&state->message);
    } else if (state->has_key) {
        lp_message_add(&state->message, bytes.data, bytes.length);
    }
    return state->has_key ? LP_OK : LP_BAD_PIECE;
}

static lp_status finish_signers(lp_device *device, lp_invocation *call) {
    TRY(add_waiting_signer(device, call));
    return lp_bls_aggregate_verify(device, call->state, call->values[2].data);
}

const lp_intake lp_bls_signers_intake = {start_signers, take_signer, finish_signers};

lp_status lp_handle_bls_pop_prove(lp_device *device, lp_invocation *call) {
    return lp_bls_pop_prove(device, call->values[0].data, signature_answer(call, "proof"));
}

lp_status lp_handle_bls_pop_verify(lp_device *device, lp_invocation *call) {
    return lp_bls_pop_verify(device, call->values[0].data, call->values[1].data);
}

lp_status lp_handle_bls_hash(lp_device *device, lp_invocation *call) {
    const lp_group group = call->group;
    uint8_t point[LP_BLS12_381_POINT_BYTES(LP_G2)];
    lp_message message;
    TRY(lp_hash_to_group(device, group, lp_message_at(call, 0, &message), tag_of(call), point));
    return point_answer(call, group, point);
}

lp_status lp_handle_bls_decompress(lp_device *device, lp_invocation *call) {
    const lp_bytes compressed = call->values[0];
    const lp_group group = compressed.length == LP_COMPRESSED_BYTES(LP_G1) ? LP_G1 : LP_G2;
    if (compressed.length != LP_COMPRESSED_BYTES(group)) {
        return lp_refuse(call, LP_BAD_LENGTH, "POINT must be 48 bytes in G1, or 96 in G2");
    }
    uint8_t point[LP_BLS12_381_POINT_BYTES(LP_G2)];
    TRY(lp_decompress(device, group, compressed.data, point));
    return point_answer(call, group, point);
}
