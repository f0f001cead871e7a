/* Uses the C API as the console cannot, on the simulated SoC, and prints NAME=HEX for each result.
 */

#define main console_main
#include "../../../firmware/baremetal/main.c"
#undef main

#include <string.h>

#include "../../../firmware/lib/console/request.h"
#include "litepair/bls.h"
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

int main(void) {
    hash_in_pieces("sha256", lp_sha256_start);
    hash_in_pieces("sha384", lp_sha384_start);
    hash_in_pieces("sha512", lp_sha512_start);

    const lp_bytes pieces[] = {
        {text, 1}, {text + 1, 0}, {text + 1, 70}, {text + 71, sizeof text - 71}};
    EXPECT(OK, verify_stream(&device, key, pieces, 4, signature));

    lp_message message;
    use_lists(lp_message_of(&message, (lp_bytes){text, sizeof text}));
    lp_end_line();
    return console_main();
}
