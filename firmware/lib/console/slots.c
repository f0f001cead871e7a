#include "console/slots.h"

#include <ctype.h>
#include <string.h>

#include "core/masks.h"
#include "core/modular.h"

slot lp_slots[SLOTS];

static token without_sign(token name) {
    return lp_names_slot(name) ? (token){name.text + 1, name.length - 1} : name;
}

static slot *find(token name) {
    for (slot *each = lp_slots; each < &lp_slots[SLOTS]; each++) {
        if (each->kind && lp_token_is(without_sign(name), each->name)) {
            return each;
        }
    }
    return NULL;
}

slot *lp_parse_slot(token name) {
    slot *const found = find(name);
    if (!found) {
        lp_fail("unknown_slot", "", "no slot has that name; a reset empties them all");
    }
    return found;
}

static bool is_name(token name) {
    for (size_t i = 0; i < name.length; i++) {
        const char each = (char)tolower((unsigned char)name.text[i]);
        if (!(('a' <= each && each <= 'z') || ('0' <= each && each <= '9') || each == '_' ||
              (each == '-' && i != 0))) {
            return false;
        }
    }
    return name.length != 0 && name.length <= MAX_SLOT_NAME;
}

slot *lp_parse_new_slot(token word) {
    const token name = without_sign(word);
    if (!is_name(name)) {
        lp_fail("usage", "SLOT", " must be a name of up to 15 letters, digits, - and _");
        return NULL;
    }
    if (find(name)) {
        lp_fail("slot_in_use", "", "that slot holds a key; key erase frees it");
        return NULL;
    }
    for (slot *each = lp_slots; each < &lp_slots[SLOTS]; each++) {
        if (!each->kind) {
            memcpy(memset(each->name, 0, sizeof each->name), name.text, name.length);
            return each;
        }
    }
    lp_fail("slots_full", "", "all 8 slots hold keys; key erase frees one");
    return NULL;
}

static void refresh(lp_device *device, slot *place) {
    lp_masks masks;
    uint32_t words[LP_MAX_WORDS] = {0};
    memcpy(words, place->shares[0], place->secret_bytes);
    lp_masks_start(&masks, device, words, LP_MAX_WORDS);
    lp_masks_next(&masks, words, LP_MAX_WORDS, 8 * sizeof words);
    for (size_t i = 0; i < place->secret_bytes; i++) {
        const uint8_t mask = ((const uint8_t *)words)[i];
        place->shares[0][i] ^= mask, place->shares[1][i] ^= mask;
    }
}

void lp_fill_slot(lp_device *device, slot *place, const char *kind, bool is_scheme, lp_bytes secret,
                  lp_bytes public_key) {
    place->kind = kind;
    place->is_scheme = is_scheme;
    place->secret_bytes = (uint8_t)secret.length;
    place->public_bytes = (uint8_t)public_key.length;
    memcpy(place->shares[0], secret.data, secret.length);
    memcpy(place->public_key, public_key.data, public_key.length);
    refresh(device, place);
}

bool lp_parse_key(lp_device *device, token word, const char *kind, bool is_scheme,
                  uint8_t *secret) {
    slot *const place = lp_parse_slot(word);
    if (!place) {
        return false;
    }
    if (strcmp(place->kind, kind) != 0 || place->is_scheme != is_scheme) {
        lp_begin_error("wrong_kind");
        lp_put("the slot's key is for ");
        lp_put(place->kind);
        lp_put(is_scheme ? ", and not for " : ", and not for the curve ");
        lp_put(kind);
        lp_end_line();
        return false;
    }
    refresh(device, place);
    for (size_t i = 0; i < place->secret_bytes; i++) {
        secret[i] = place->shares[0][i] ^ place->shares[1][i];
    }
    return true;
}
