#include "litepair/drand.h"

#include "core/invocation.h"
#include "core/scalars.h"
#include "core/status.h"
#include "curves/checks.h"
#include "litepair/keccak.h"
#include "protocols/eth_words.h"

#define G1_TAG LP_TEXT("BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_")
#define G2_TAG LP_TEXT("BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_")
#define BN254_TAG LP_TEXT("BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_")
#define ROUND_BYTES 8
#define HASHED_ELEMENT_BYTES 48 /* On bn254. */

static void write_round(const lp_beacon *beacon, uint8_t *round) {
    for (size_t i = 0; i < ROUND_BYTES; i++) {
        round[ROUND_BYTES - 1 - i] = (uint8_t)(beacon->round >> 8 * i);
    }
}

static void start_message(lp_message *message, lp_drand_scheme scheme, const lp_beacon *beacon) {
    uint8_t round[ROUND_BYTES], digest[LP_SHA256_BYTES];
    write_round(beacon, round);
    lp_hash hash;
    lp_sha256_start(&hash);
    if (scheme == LP_DRAND_CHAINED) {
        lp_hash_add(&hash, beacon->previous.data, beacon->previous.length);
    }
    lp_hash_add(&hash, round, sizeof round);
    lp_hash_finish(&hash, digest);
    lp_message_of(message, (lp_bytes){digest, sizeof digest});
}

static lp_status verify_on_bls12_381(lp_device *device, lp_drand_scheme scheme, lp_bytes key,
                                     const lp_beacon *beacon) {
    const bool is_short = scheme == LP_DRAND_UNCHAINED_G1 || scheme == LP_DRAND_FASTNET;
    const lp_bytes signature = beacon->signature;
    if (key.length != LP_COMPRESSED_BYTES(is_short ? LP_G2 : LP_G1) ||
        signature.length != LP_COMPRESSED_BYTES(is_short ? LP_G1 : LP_G2)) {
        return LP_BAD_LENGTH;
    }
    lp_message message;
    start_message(&message, scheme, beacon);
    /* fastnet hashed to G1 under the tag of G2. */
    const lp_bytes tag = scheme == LP_DRAND_UNCHAINED_G1 ? G1_TAG : G2_TAG;
    return (is_short ? lp_bls_verify_short : lp_bls_verify)(device, key.data, &message, tag,
                                                            signature.data);
}

static void finish_with_tag(lp_keccak *hash, uint8_t counter, uint8_t *digest) {
    lp_keccak_add(hash, &counter, 1);
    lp_keccak_add(hash, BN254_TAG.data, BN254_TAG.length);
    lp_keccak_add(hash, (uint8_t[]){BN254_TAG.length}, 1);
    lp_keccak_finish(hash, digest);
}

/* RFC 9380's expand_message_xmd, with Keccak. Each element goes to an engine as two words. */
static lp_status hash_to_bn254(lp_device *device, const lp_beacon *beacon, uint8_t *point) {
    uint8_t round[ROUND_BYTES], message[LP_KECCAK_BLOCK_BYTES + LP_KECCAK_BYTES + 2] = {0};
    uint8_t seed[LP_KECCAK_BYTES], block[LP_KECCAK_BYTES] = {0}, uniform[2 * HASHED_ELEMENT_BYTES];
    write_round(beacon, round);
    lp_keccak256(round, sizeof round, &message[LP_KECCAK_BLOCK_BYTES]);
    message[sizeof message - 1] = sizeof uniform;
    lp_keccak hash = {0};
    lp_keccak_add(&hash, message, sizeof message);
    finish_with_tag(&hash, 0, seed);
    for (size_t at = 0; at < sizeof uniform; at += sizeof block) {
        for (size_t i = 0; i < sizeof block; i++) {
            block[i] ^= seed[i];
        }
        hash = (lp_keccak){0};
        lp_keccak_add(&hash, block, sizeof block);
        finish_with_tag(&hash, 1 + at / sizeof block, block);
        memcpy(&uniform[at], block, sizeof block);
    }
    uint8_t words[2][2 * WORD] = {{0}};
    for (size_t i = 0; i < 2; i++) {
        memcpy(&words[i][2 * WORD - HASHED_ELEMENT_BYTES], &uniform[i * HASHED_ELEMENT_BYTES],
               HASHED_ELEMENT_BYTES);
    }
    return lp_run(device, LP_BN254, LP_PROGRAM_SVDW, LP_ENTRY_HASH, (uint8_t *)words, point);
}

static lp_status verify_on_bn254(lp_device *device, lp_bytes encoded_key, const lp_beacon *beacon) {
    const lp_curve *const curve = LP_BN254;
    uint8_t key[LP_G2_WORDS * WORD], hashed[LP_G1_WORDS * WORD], negated[sizeof hashed];
    if (encoded_key.length != sizeof key || beacon->signature.length != sizeof negated) {
        return LP_BAD_LENGTH;
    }
    read_bn254_g2(encoded_key.data, key);
    if (lp_is_infinity(curve, key, LP_G2_WORDS)) {
        return LP_INFINITE_KEY;
    }
    TRY(hash_to_bn254(device, beacon, hashed));
    TRY(lp_check_for_pairing(device, curve, LP_G2, key));
    TRY(lp_as_verdict(lp_check_for_pairing(device, curve, LP_G1, beacon->signature.data)));
    memcpy(negated, beacon->signature.data, sizeof negated);
    lp_negate_if(true, &negated[WORD], curve->modulus, WORD);
    lp_product product;
    lp_product_start(&product, curve);
    TRY(lp_product_add_trusted(device, &product, hashed, key));
    TRY(lp_product_add_trusted(device, &product, negated, lp_generator(curve, LP_G2)));
    return lp_product_verify(device, &product);
}

/* Inline, so that a handler takes in the code of only its own curve. */
static inline __attribute__((always_inline)) lp_status verify(lp_device *device,
                                                              lp_drand_scheme scheme, lp_bytes key,
                                                              const lp_beacon *beacon,
                                                              uint8_t *randomness) {
    TRY(scheme == LP_DRAND_EVMNET ? verify_on_bn254(device, key, beacon)
                                  : verify_on_bls12_381(device, scheme, key, beacon));
    lp_sha256(beacon->signature.data, beacon->signature.length, randomness);
    return LP_OK;
}

lp_status lp_drand_verify(lp_device *device, lp_drand_scheme scheme, lp_bytes key,
                          const lp_beacon *beacon, uint8_t *randomness) {
    return verify(device, scheme, key, beacon, randomness);
}

#define HANDLER(name, scheme)                                                                      \
    lp_status lp_handle_drand_##name(lp_device *device, lp_invocation *call) {                     \
        const lp_beacon beacon = {call->decimal, call->values[2], call->values[3]};                \
        return verify(device, scheme, call->values[0], &beacon,                                    \
                      lp_answer(call, "randomness", LP_DRAND_RANDOMNESS_BYTES, 1));                \
    }
HANDLER(chained, LP_DRAND_CHAINED)
HANDLER(unchained, LP_DRAND_UNCHAINED)
HANDLER(quicknet, LP_DRAND_UNCHAINED_G1)
HANDLER(fastnet, LP_DRAND_FASTNET)
HANDLER(evmnet, LP_DRAND_EVMNET)
