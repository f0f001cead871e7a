/*
 * The console decodes hex in place, so a read past a string's end would stay within the line and
 * go unseen. The linker sends the parsers' callers here, and each string gets its own allocation.
 */

#include <stdlib.h>
#include <string.h>

#include "operation.h"

/* More than any command has in use at once. */
#define KEPT_COPIES (2 * LP_MAX_ARGUMENTS)

bool __real_lp_parse_bytes(token *word, const char *name);
bool __real_lp_parse_invocation(lp_device *device, const command *chosen, token text, uint8_t *room,
                                lp_invocation *call);
lp_status __real_lp_decode_signature(const lp_curve *curve, lp_bytes der, uint8_t *signature);

static void *copy_of(const void *bytes, size_t length) {
    static void *copies[KEPT_COPIES];
    static size_t made;
    void **const slot = &copies[made++ % KEPT_COPIES];
    free(*slot);
    return *slot = memcpy(malloc(length), bytes, length);
}

/* Numbers stay where they are, since operations rely on their being neighbours. */
static void move_out(lp_bytes *value, const lp_invocation *call) {
    if (value->data && (uintptr_t)value->data - (uintptr_t)call->numbers >= sizeof call->numbers) {
        value->data = copy_of(value->data, value->length);
    }
}

bool __wrap_lp_parse_bytes(token *word, const char *name) {
    if (!__real_lp_parse_bytes(word, name)) {
        return false;
    }
    word->text = copy_of(word->text, word->length);
    return true;
}

lp_status __wrap_lp_decode_signature(const lp_curve *curve, lp_bytes der, uint8_t *signature) {
    der.data = copy_of(der.data, der.length);
    return __real_lp_decode_signature(curve, der, signature);
}

bool __wrap_lp_parse_invocation(lp_device *device, const command *chosen, token text, uint8_t *room,
                                lp_invocation *call) {
    if (!__real_lp_parse_invocation(device, chosen, text, room, call)) {
        return false;
    }
    for (size_t i = 0; i < LP_MAX_ARGUMENTS; i++) {
        move_out(&call->values[i], call);
    }
    move_out(&call->list, call);
    move_out(&call->tag, call);
    move_out(&call->sec1, call);
    return true;
}
