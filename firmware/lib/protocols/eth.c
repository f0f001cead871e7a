/* The precompiles that add, multiply and pair points. */

#include "litepair/eth.h"

#include <string.h>

#include "core/invocation.h"
#include "core/scalars.h"
#include "core/status.h"
#include "litepair/bls12_381.h"
#include "protocols/eth_words.h"

#define ELEMENT LP_EIP2537_ELEMENT_BYTES
#define PADDING (ELEMENT - LP_BLS12_381_FIELD_BYTES)
#define TERM_BYTES(group) (LP_EIP2537_POINT_BYTES(group) + LP_SUM_SCALAR_BYTES)

struct lp_eth_list_kind {
    size_t item_bytes;
    bool may_be_empty;
    lp_status (*add)(lp_device *, lp_eth_list *, const uint8_t *item);
    lp_status (*finish)(lp_device *, lp_eth_list *, uint8_t *output);
};
LP_STATE_FITS(lp_eth_list);

static void start_list(lp_eth_list *list, const struct lp_eth_list_kind *kind) {
    list->kind = kind;
    list->status = LP_OK;
    list->held = 0;
    list->is_empty = true;
}

lp_status lp_eth_list_add(lp_device *device, lp_eth_list *list, const uint8_t *input,
                          size_t length) {
    while (length != 0 && list->status == LP_OK) {
        const size_t room = list->kind->item_bytes - list->held;
        const size_t taken = length < room ? length : room;
        memcpy(&list->item[list->held], input, taken);
        list->held += taken, input += taken, length -= taken;
        if (taken == room) {
            list->held = 0, list->is_empty = false;
            list->status = list->kind->add(device, list, list->item);
        }
    }
    return list->status;
}

lp_status lp_eth_list_finish(lp_device *device, lp_eth_list *list, uint8_t *output) {
    TRY(list->status);
    list->status = LP_BAD_LENGTH;
    const bool is_whole = list->held == 0 && (!list->is_empty || list->kind->may_be_empty);
    return is_whole ? list->kind->finish(device, list, output) : LP_BAD_LENGTH;
}

static lp_status take_whole(lp_device *device, lp_eth_list *list, const uint8_t *input,
                            size_t length, uint8_t *output) {
    if (length % list->kind->item_bytes != 0) {
        return LP_BAD_LENGTH;
    }
    lp_eth_list_add(device, list, input, length);
    return lp_eth_list_finish(device, list, output);
}

static lp_status write_verdict(lp_device *device, lp_eth_list *list, uint8_t *output) {
    const lp_status status = lp_product_verify(device, &list->product);
    if (status != LP_OK && status != LP_INVALID) {
        return status;
    }
    write_truth(output, status == LP_OK);
    return LP_OK;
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

static lp_status add_bn254_pair(lp_device *device, lp_eth_list *list, const uint8_t *item) {
    uint8_t pair[LP_PAIR_WORDS * WORD];
    memcpy(pair, item, LP_G1_WORDS * WORD);
    read_bn254_g2(&item[LP_G1_WORDS * WORD], &pair[LP_G1_WORDS * WORD]);
    return lp_product_add(device, &list->product, pair);
}

void lp_eth_bn254_pairing_start(lp_eth_list *list) {
    static const struct lp_eth_list_kind kind = {LP_PAIR_WORDS * WORD, true, add_bn254_pair,
                                                 write_verdict};
    start_list(list, &kind);
    lp_product_start(&list->product, LP_BN254);
}

lp_status lp_eth_bn254_pairing(lp_device *device, const uint8_t *input, size_t length,
                               uint8_t *output) {
    lp_eth_list list;
    lp_eth_bn254_pairing_start(&list);
    return take_whole(device, &list, input, length, output);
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

static lp_status write_sum(lp_device *device, lp_eth_list *list, uint8_t *output) {
    uint8_t point[LP_BLS12_381_POINT_BYTES(LP_G2)];
    TRY(lp_sum_finish(device, &list->sum, point));
    write_point(list->sum.group, point, output);
    return LP_OK;
}

lp_status lp_eip2537_add(lp_device *device, lp_group group, const uint8_t *input, size_t length,
                         uint8_t *output) {
    if (length != 2 * LP_EIP2537_POINT_BYTES(group)) {
        return LP_BAD_LENGTH;
    }
    uint8_t point[LP_BLS12_381_POINT_BYTES(LP_G2)];
    lp_eth_list list;
    lp_sum_start(&list.sum, LP_BLS12_381, group);
    for (size_t at = 0; at < length; at += LP_EIP2537_POINT_BYTES(group)) {
        TRY(read_elements(&input[at], LP_WORDS(group), point));
        TRY(lp_sum_add(device, &list.sum, point, LP_CHECK_CURVE));
    }
    return write_sum(device, &list, output);
}

static lp_status add_term(lp_device *device, lp_eth_list *list, const uint8_t *item) {
    const lp_group group = list->sum.group;
    uint8_t point[LP_BLS12_381_POINT_BYTES(LP_G2)];
    TRY(read_elements(item, LP_WORDS(group), point));
    return lp_sum_add_multiple(device, &list->sum, &item[LP_EIP2537_POINT_BYTES(group)], point);
}

void lp_eip2537_msm_start(lp_eth_list *list, lp_group group) {
    static const struct lp_eth_list_kind in_g1 = {TERM_BYTES(LP_G1), false, add_term, write_sum},
                                         in_g2 = {TERM_BYTES(LP_G2), false, add_term, write_sum};
    start_list(list, group == LP_G1 ? &in_g1 : &in_g2);
    lp_sum_start(&list->sum, LP_BLS12_381, group);
}

lp_status lp_eip2537_msm(lp_device *device, lp_group group, const uint8_t *input, size_t length,
                         uint8_t *output) {
    lp_eth_list list;
    lp_eip2537_msm_start(&list, group);
    return take_whole(device, &list, input, length, output);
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

static lp_status add_bls12_381_pair(lp_device *device, lp_eth_list *list, const uint8_t *item) {
    uint8_t pair[LP_PAIR_WORDS * LP_BLS12_381_FIELD_BYTES];
    TRY(read_elements(item, LP_PAIR_WORDS, pair));
    return lp_product_add(device, &list->product, pair);
}

void lp_eip2537_pairing_start(lp_eth_list *list) {
    static const struct lp_eth_list_kind kind = {LP_PAIR_WORDS * ELEMENT, false, add_bls12_381_pair,
                                                 write_verdict};
    start_list(list, &kind);
    lp_product_start(&list->product, LP_BLS12_381);
}

lp_status lp_eip2537_pairing(lp_device *device, const uint8_t *input, size_t length,
                             uint8_t *output) {
    lp_eth_list list;
    lp_eip2537_pairing_start(&list);
    return take_whole(device, &list, input, length, output);
}
