/* The key slots. They are in RAM, and hold each secret as two shares that change at every use. */

#pragma once

#include "console/request.h"

#define SLOTS 8
#define MAX_SLOT_NAME 15
#define MAX_PUBLIC_BYTES (1 + LP_G1_WORDS * LP_MAX_FIELD_BYTES)

typedef struct {
    const char *kind; /* The name of a curve or of a command. NULL if the slot is free. */
    bool is_scheme;   /* Which of the two, since a curve file may have a command's name. */
    char name[MAX_SLOT_NAME + 1];
    uint8_t secret_bytes, public_bytes;
    uint8_t shares[2][LP_MAX_FIELD_BYTES];
    uint8_t public_key[MAX_PUBLIC_BYTES];
} slot;

extern slot lp_slots[SLOTS];

/* These return NULL after sending the error reply. A name may begin with @. */
slot *lp_parse_slot(token name);
/* Returns a free slot, which `lp_fill_slot` may then take. */
slot *lp_parse_new_slot(token name);

void lp_fill_slot(lp_device *device, slot *place, const char *kind, bool is_scheme, lp_bytes secret,
                  lp_bytes public_key);

static inline bool lp_names_slot(token word) { return word.length != 0 && word.text[0] == '@'; }

/* Joins the shares of a slot that holds this kind of key, or else sends the error reply. */
bool lp_parse_key(lp_device *device, token word, const char *kind, bool is_scheme, uint8_t *secret);
