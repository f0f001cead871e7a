/* Uses the C API as the console cannot, on the simulated SoC, and prints NAME=HEX for each result.
 */

#include <string.h>

#include "console/request.h"
#include "litepair/bls.h"
#include "litepair/groth16.h"
#include "operands.h"

lp_status verify_stream(lp_device *device, const uint8_t *key, const lp_bytes *pieces, size_t count,
                        const uint8_t *signature);

static lp_device device;

#define EXPECT(status, call) lp_put_hex(#status, &(uint8_t){(call) == LP_##status}, 1, 1)

static void hash_in_pieces(const char *name, void (*start)(lp_hash *)) {
    lp_hash hash;
    uint8_t digest[LP_SHA512_BYTES];
    start(&hash);
    for (size_t at = 0, length = 0; at + length <= sizeof text; at += length, length += 7) {
        lp_hash_add(&hash, &text[at], length);
    }
    lp_hash_finish(&hash, digest);
    lp_put_hex(name, digest, hash.digest_bytes, 1);
}

static void use_lists(const lp_message *message) {
    static const uint8_t bad[LP_BLS_SIGNATURE_BYTES];
    uint8_t output[LP_BLS_KEY_BYTES] = {0};
    lp_bls_aggregate keys;
    lp_bls_aggregate_start(&keys, LP_G1);
    EXPECT(EMPTY_LIST, lp_bls_aggregate_finish(&device, &keys, output));
    EXPECT(EMPTY_LIST,
           lp_bls_fast_aggregate_verify(&device, &keys, message, LP_BLS_TAG, signature));
    EXPECT(BAD_ENCODING, lp_bls_aggregate_add(&device, &keys, bad));
    EXPECT(BAD_ENCODING, lp_bls_aggregate_add(&device, &keys, key));
    EXPECT(BAD_ENCODING, lp_bls_aggregate_finish(&device, &keys, output));
    lp_put_hex("untouched", output, sizeof output, 1);

    lp_bls_signers signers;
    lp_bls_signers_start(&signers);
    EXPECT(EMPTY_LIST, lp_bls_aggregate_verify(&device, &signers, infinity));
    EXPECT(OK, lp_bls_signers_add(&device, &signers, key, message, LP_BLS_TAG));
    EXPECT(OK, lp_bls_aggregate_verify(&device, &signers, signature));
    EXPECT(INVALID, lp_bls_aggregate_verify(&device, &signers, infinity));

    lp_bls_signers_start(&signers);
    EXPECT(OK, lp_bls_signers_add(&device, &signers, key, message, LP_BLS_TAG));
    EXPECT(BAD_ENCODING, lp_bls_signers_add(&device, &signers, bad, message, LP_BLS_TAG));
    EXPECT(BAD_ENCODING, lp_bls_aggregate_verify(&device, &signers, signature));
}

/* The second key is the first's opposite, so that infinity would pass for their signature. */
static void repeat_a_message(const lp_message *message) {
    const lp_bytes tag = LP_TEXT("mine");
    lp_bls_signers signers;
    lp_bls_signers_start(&signers);
    EXPECT(OK, lp_bls_signers_add(&device, &signers, key, message, tag));
    EXPECT(INVALID, lp_bls_signers_add(&device, &signers, opposite_key, message, tag));
    EXPECT(INVALID, lp_bls_aggregate_verify(&device, &signers, infinity));

    lp_message other;
    lp_bls_fingerprint room[2];
    lp_bls_signers_start_in(&signers, room, 2);
    EXPECT(OK, lp_bls_signers_add(&device, &signers, key, message, tag));
    EXPECT(OK, lp_bls_signers_add(&device, &signers, key, lp_message_of(&other, tag), tag));
    lp_message_add(&other, "!", 1);
    EXPECT(LIST_TOO_LONG, lp_bls_signers_add(&device, &signers, key, &other, tag));
}

static void use_weak_keys(void) {
    uint8_t shared[LP_X25519_BYTES] = {1};
    EXPECT(SMALL_ORDER, lp_x25519(&device, text, shared, shared));
    EXPECT(FORGEABLE_KEY, lp_groth16_verify(&device, LP_BN254, weak_key, proof, NULL, 0));
    EXPECT(OK, lp_groth16_verify_insecure_key(&device, LP_BN254, weak_key, proof, NULL, 0));
}

int main(void) {
    hash_in_pieces("sha256", lp_sha256_start);
    hash_in_pieces("sha384", lp_sha384_start);
    hash_in_pieces("sha512", lp_sha512_start);

    const lp_bytes pieces[] = {
        {text, 1}, {text + 1, 0}, {text + 1, 70}, {text + 71, sizeof text - 71}};
    EXPECT(OK, verify_stream(&device, key, pieces, 4, signature));

    lp_message message;
    use_lists(lp_message_of(&message, (lp_bytes){text, sizeof text}));
    repeat_a_message(&message);
    use_weak_keys();
    lp_end_line();
    return 0;
}
