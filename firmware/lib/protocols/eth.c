#include "litepair/eth.h"

#include <string.h>

#include "core/invocation.h"
#include "core/scalars.h"
#include "core/status.h"
#include "litepair/bls12_381.h"
#include "litepair/sum.h"

#define WORD LP_ETH_WORD_BYTES
#define ELEMENT LP_EIP2537_ELEMENT_BYTES
#define PADDING (ELEMENT - LP_BLS12_381_FIELD_BYTES)
#define TERM_BYTES(group) (LP_EIP2537_POINT_BYTES(group) + LP_SUM_SCALAR_BYTES)

static lp_status write_verdict(lp_device *device, lp_product *product, uint8_t *output) {
    const lp_status status = lp_product_verify(device, product);
    if (status != LP_OK && status != LP_INVALID) {
        return status;
    }
    memset(output, 0, WORD);
    output[WORD - 1] = status == LP_OK;
    return LP_OK;
}

static void pad_or_trim(uint8_t *target, size_t wanted, const uint8_t *input, size_t length) {
    memset(target, 0, wanted);
    memcpy(target, input, length < wanted ? length : wanted);
}

lp_status lp_eth_bn254_add(lp_device *device, const uint8_t *input, size_t length,
                           uint8_t *output) {
    uint8_t points[2 * LP_G1_WORDS * WORD];
    pad_or_trim(points, sizeof points, input, length);
    return lp_ecadd(device, LP_BN254, points, output);
}

lp_status lp_eth_bn254_mul(lp_device *device, const uint8_t *input, size_t length,
                           uint8_t *output) {
    uint8_t words[(LP_G1_WORDS + 1) * WORD];
    pad_or_trim(words, sizeof words, input, length);
    if (lp_is_infinity(LP_BN254, words, LP_G1_WORDS)) {
        memset(output, 0, LP_G1_WORDS * WORD);
        return LP_OK;
    }
    TRY(lp_check_point(device, LP_BN254, words));
    return lp_multiply_trusted(device, LP_BN254, LP_G1, &words[LP_G1_WORDS * WORD], words, output);
}

lp_status lp_eth_bn254_pairing(lp_device *device, const uint8_t *input, size_t length,
                               uint8_t *output) {
    /* EIP-197 puts the imaginary part of each Fp2 value first. */
    static const uint8_t source_word[LP_PAIR_WORDS] = {0, 1, 3, 2, 5, 4};
    uint8_t pair[LP_PAIR_WORDS * WORD];
    if (length % sizeof pair != 0) {
        return LP_BAD_LENGTH;
    }
    lp_product product;
    lp_product_start(&product, LP_BN254);
    for (size_t at = 0; at < length; at += sizeof pair) {
        for (size_t word = 0; word < LP_PAIR_WORDS; word++) {
            memcpy(&pair[word * WORD], &input[at + source_word[word] * WORD], WORD);
        }
        TRY(lp_product_add(device, &product, pair));
    }
    return write_verdict(device, &product, output);
}

static lp_status read_elements(const uint8_t *input, size_t count, uint8_t *words) {
    for (size_t i = 0; i < count; i++, input += ELEMENT) {
        if (!lp_is_zero(input, PADDING)) {
            return LP_OUT_OF_RANGE;
        }
        memcpy(&words[i * LP_BLS12_381_FIELD_BYTES], input + PADDING, LP_BLS12_381_FIELD_BYTES);
    }
    return LP_OK;
}

static void write_point(lp_group group, const uint8_t *point, uint8_t *output) {
    for (size_t i = 0; i < LP_WORDS(group); i++, output += ELEMENT) {
        memset(output, 0, PADDING);
        memcpy(output + PADDING, &point[i * LP_BLS12_381_FIELD_BYTES], LP_BLS12_381_FIELD_BYTES);
    }
}

/* Each item is a point, followed by its scalar if they are weighted. */
static lp_status add_items(lp_device *device, lp_group group, bool is_weighted,
                           const uint8_t *input, size_t length, uint8_t *output) {
    const size_t point_bytes = LP_EIP2537_POINT_BYTES(group);
    uint8_t point[LP_BLS12_381_POINT_BYTES(LP_G2)];
    lp_sum sum;
    lp_sum_start(&sum, LP_BLS12_381, group);
    for (size_t at = 0; at < length; at += is_weighted ? TERM_BYTES(group) : point_bytes) {
        TRY(read_elements(&input[at], LP_WORDS(group), point));
        TRY(is_weighted ? lp_sum_add_multiple(device, &sum, &input[at + point_bytes], point)
                        : lp_sum_add(device, &sum, point, LP_CHECK_CURVE));
    }
    TRY(lp_sum_finish(device, &sum, point));
    write_point(group, point, output);
    return LP_OK;
}

lp_status lp_eip2537_add(lp_device *device, lp_group group, const uint8_t *input, size_t length,
                         uint8_t *output) {
    return length == 2 * LP_EIP2537_POINT_BYTES(group)
               ? add_items(device, group, false, input, length, output)
               : LP_BAD_LENGTH;
}

lp_status lp_eip2537_msm(lp_device *device, lp_group group, const uint8_t *input, size_t length,
                         uint8_t *output) {
    return length != 0 && length % TERM_BYTES(group) == 0
               ? add_items(device, group, true, input, length, output)
               : LP_BAD_LENGTH;
}

lp_status lp_eip2537_mul(lp_device *device, lp_group group, const uint8_t *input, size_t length,
                         uint8_t *output) {
    return length == TERM_BYTES(group) ? lp_eip2537_msm(device, group, input, length, output)
                                       : LP_BAD_LENGTH;
}

lp_status lp_eip2537_map(lp_device *device, lp_group group, const uint8_t *input, size_t length,
                         uint8_t *output) {
    if (length != group * ELEMENT) {
        return LP_BAD_LENGTH;
    }
    uint8_t words[LP_BLS12_381_POINT_BYTES(LP_G2)] = {0};
    TRY(read_elements(input, group, words));
    TRY(lp_map_to_group(device, group, words, words));
    write_point(group, words, output);
    return LP_OK;
}

lp_status lp_eip2537_pairing(lp_device *device, const uint8_t *input, size_t length,
                             uint8_t *output) {
    const size_t pair_bytes = LP_PAIR_WORDS * ELEMENT;
    if (length == 0 || length % pair_bytes != 0) {
        return LP_BAD_LENGTH;
    }
    uint8_t pair[LP_PAIR_WORDS * LP_BLS12_381_FIELD_BYTES];
    lp_product product;
    lp_product_start(&product, LP_BLS12_381);
    for (size_t at = 0; at < length; at += pair_bytes) {
        TRY(read_elements(&input[at], LP_PAIR_WORDS, pair));
        TRY(lp_product_add(device, &product, pair));
    }
    return write_verdict(device, &product, output);
}

#define BN254_HANDLER(name, words)                                                                 \
    lp_status lp_handle_eth_##name(lp_device *device, lp_invocation *call) {                       \
        return lp_eth_##name(device, call->values[0].data, call->values[0].length,                 \
                             lp_answer(call, "out", words * LP_ETH_WORD_BYTES, 1));                \
    }
BN254_HANDLER(bn254_add, LP_G1_WORDS)
BN254_HANDLER(bn254_mul, LP_G1_WORDS)
BN254_HANDLER(bn254_pairing, 1)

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

lp_status lp_handle_eth_eip2537_pairing(lp_device *device, lp_invocation *call) {
    return lp_eip2537_pairing(device, call->values[0].data, call->values[0].length,
                              lp_answer(call, "out", LP_ETH_WORD_BYTES, 1));
}
