/* aes and modexp, and bench on the yardsticks. */

#include <string.h>

#include "console/request.h"
#include "core/spelling.h"
#include "litepair/classic.h"

static void reply_with(request *request, const uint8_t *bytes, size_t length) {
    if (lp_finish_work(request)) {
        lp_put_hex("out", bytes, length, 1);
        lp_end_with_cost(request);
    }
}

void lp_command_aes(request *request) {
    static const char *const modes[] = {"encrypt", "decrypt", "cbc_encrypt", "cbc_decrypt", NULL};
    token *const words = request->arguments;
    size_t mode;
    if (!lp_parse_choice(words[0], "MODE", modes, &mode)) {
        return;
    }
    const bool chains = mode >= LP_AES_CBC_ENCRYPT;
    if (request->count != 3u + chains) {
        lp_fail("usage", "",
                chains ? "missing argument: CBC takes KEY IV BLOCKS"
                       : "too many arguments: only cbc_encrypt and cbc_decrypt take an IV");
        return;
    }
    token *const key = &words[1], *const iv = &words[2], *const blocks = &words[2 + chains];
    if (!lp_parse_bytes(key, "KEY") ||
        (chains &&
         !(lp_parse_bytes(iv, "IV") && lp_require_length(iv->length, "IV", LP_AES_BLOCK_BYTES)))) {
        return;
    }
    /* The digits take twice the room of their bytes, which leaves enough for the output. */
    uint8_t *const input = (uint8_t *)blocks->text;
    size_t length;
    if (!lp_decode_bytes(*blocks, "BLOCKS", input, &length)) {
        return;
    }
    lp_start_work(request);
    while (lp_repeat_work(request,
                          lp_aes(request->device, (lp_aes_mode)mode, lp_bytes_of(*key),
                                 (uint8_t *)iv->text, (lp_bytes){input, length}, input + length))) {
    }
    reply_with(request, input + length, length);
}

void lp_command_modexp(request *request) {
    enum { BASE, EXP, MOD, OUT, SIZE = LP_MAX_MODULUS_BYTES };
    static const char *const names[] = {"BASE", "EXP", "MOD"};
    uint8_t numbers[OUT + 1][SIZE];
    /* The modulus first: if it is too long, that is the cause of the others' being so. */
    for (size_t i = OUT; i-- > 0;) {
        if (!lp_parse_number(request->arguments[i], names[i], SIZE, numbers[i], SIZE)) {
            return;
        }
    }
    size_t zeros = 0;
    while (zeros < SIZE - 1 && numbers[MOD][zeros] == 0) {
        zeros++;
    }
    lp_start_work(request);
    while (lp_repeat_work(request, lp_modexp(request->device, SIZE, numbers[BASE], numbers[EXP],
                                             numbers[MOD], numbers[OUT]))) {
    }
    reply_with(request, &numbers[OUT][zeros], SIZE - zeros);
}

static const lp_primitive *parse_size(const char *operation, token word) {
    for (const lp_primitive *each = lp_primitives; each->operation; each++) {
        if (strcmp(each->operation, operation) == 0 &&
            lp_is_spelled(word.text, word.length, each->name)) {
            return each;
        }
    }
    lp_begin_error("unknown_curve");
    lp_put("in the curve's place, this design's ");
    lp_put(operation);
    lp_put(" takes");
    for (const lp_primitive *each = lp_primitives; each->operation; each++) {
        if (strcmp(each->operation, operation) == 0) {
            lp_put(" ");
            lp_put(each->name);
        }
    }
    lp_end_line();
    return NULL;
}

void lp_bench_primitive(request *request, const char *operation) {
    const lp_primitive *primitive = parse_size(operation, request->arguments[1]);
    if (!primitive || !lp_succeeded(lp_load_primitive(request->device, primitive))) {
        return;
    }
    lp_start_work(request);
    while (lp_repeat_work(request, lp_check_primitive(request->device, primitive))) {
    }
    if (lp_finish_work(request)) {
        lp_put_count("runs", request->runs);
        lp_put_count("bits", primitive->payload_bits);
        lp_end_with_cost(request);
    }
}
