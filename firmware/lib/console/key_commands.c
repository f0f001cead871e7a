/* key generate, key import, key list and key erase. */

#include <string.h>

#include "console/operation.h"
#include "console/slots.h"
#include "core/scalars.h"
#include "core/spelling.h"
#include "core/status.h"
#include "litepair/random.h"

#define UNCOMPRESSED 4 /* SEC1's first byte. */
/* At least a third of all candidates are keys, so only a fault gets this far. */
#define MAX_CANDIDATES 256

/* A scheme is X25519, or a command with an operation `pubkey`. */
typedef struct {
    const char *name;
    const lp_curve *curve;
    const operation *pubkey;
    bool is_scheme;
    size_t secret_bytes;
} key_kind;

typedef struct {
    uint8_t secret[LP_MAX_FIELD_BYTES], public_key[MAX_PUBLIC_BYTES];
    size_t public_bytes;
} key_pair;

static const operation *pubkey_of(const command *scheme) {
    for (const operation *each = scheme->operations; each && each->word; each++) {
        if (strcmp(each->word, "pubkey") == 0) {
            return each;
        }
    }
    return NULL;
}

static bool refuse_kind(void) {
    lp_begin_error("usage");
    lp_put("KIND must be a curve, or one of x25519");
    for (const command *each = lp_commands; each->name; each++) {
        if (pubkey_of(each)) {
            lp_put(" ");
            lp_put(each->name);
        }
    }
    lp_end_line();
    return false;
}

static bool parse_kind(token word, key_kind *kind) {
    const lp_curve *const curve = lp_find_curve(word.text, word.length);
    if (curve == LP_CURVE25519 || lp_token_is(word, "x25519")) {
        *kind = (key_kind){"x25519", LP_CURVE25519, NULL, true, LP_X25519_BYTES};
        return lp_require_program(LP_CURVE25519, LP_PROGRAM_X25519);
    }
    for (const command *each = lp_commands; each->name; each++) {
        if (lp_token_is(word, each->name) || lp_is_spelled(word.text, word.length, each->name)) {
            const operation *const pubkey = pubkey_of(each);
            if (!pubkey) {
                return each->run ? refuse_kind() : lp_fail("unsupported", "", each->absence);
            }
            *kind = (key_kind){each->name, pubkey->curve, pubkey, true, pubkey->arguments->bytes};
            return lp_require_program(pubkey->curve, pubkey->program);
        }
    }
    if (!curve) {
        return refuse_kind();
    }
    if (curve == LP_CP256_K4) {
        return lp_fail("unsupported", curve->name, " is too weak for a key");
    }
    *kind = (key_kind){curve->name, curve, NULL, false, curve->field_bytes};
    return lp_require_program(curve, LP_PROGRAM_ECMUL);
}

static lp_status find_public_key(lp_device *device, const key_kind *kind, key_pair *pair) {
    if (kind->pubkey) {
        lp_invocation call = {.operation = kind->pubkey, .curve = kind->curve};
        call.values[0] = (lp_bytes){pair->secret, kind->secret_bytes};
        TRY(lp_invoke(device, &call));
        pair->public_bytes = call.answer_length;
        memcpy(pair->public_key, call.answer, call.answer_length);
        return LP_OK;
    }
    if (kind->is_scheme) {
        pair->public_bytes = LP_X25519_BYTES;
        return lp_x25519(device, pair->secret, (uint8_t[LP_X25519_BYTES]){9}, pair->public_key);
    }
    pair->public_key[0] = UNCOMPRESSED;
    pair->public_bytes = 1 + LP_G1_WORDS * kind->curve->field_bytes;
    return lp_is_unit(kind->curve, pair->secret)
               ? lp_ecmul(device, kind->curve, pair->secret, NULL, &pair->public_key[1])
               : LP_BAD_SECRET;
}

/* A candidate that is out of range is dropped, so every key is equally likely. */
static lp_status generate(lp_device *device, const key_kind *kind, lp_bytes seed, key_pair *pair) {
    TRY(lp_add_seed(device, seed));
    const size_t spare_bits =
        kind->is_scheme ? 0 : 8 * kind->secret_bytes - kind->curve->order_bits;
    for (size_t tried = 0; tried < MAX_CANDIDATES; tried++) {
        TRY(lp_random(device, pair->secret, kind->secret_bytes));
        memset(pair->secret, 0, spare_bits / 8);
        pair->secret[spare_bits / 8] &= 0xff >> spare_bits % 8;
        const lp_status status = find_public_key(device, kind, pair);
        if (status != LP_BAD_SECRET) {
            return status;
        }
    }
    return LP_FAULT_DETECTED;
}

/* It reads the secret as the commands that take it do. */
static bool parse_secret(token word, const key_kind *kind, uint8_t *secret) {
    if (!kind->is_scheme || (kind->pubkey && kind->pubkey->arguments->kind == NUMBER)) {
        const size_t bytes = kind->is_scheme ? kind->secret_bytes : kind->curve->order_bytes;
        return lp_parse_number(word, "SK", bytes, secret, kind->secret_bytes);
    }
    if (!lp_parse_bytes(&word, "SK") || !lp_require_length(word.length, "SK", kind->secret_bytes)) {
        return false;
    }
    memcpy(secret, word.text, word.length);
    return true;
}

static void add_key(request *request, bool is_generated) {
    token *const words = request->arguments;
    key_kind kind;
    key_pair pair;
    slot *const place = lp_parse_new_slot(words[1]);
    if (!place || !parse_kind(words[2], &kind) ||
        !(is_generated ? lp_parse_seed(&words[3]) : parse_secret(words[3], &kind, pair.secret))) {
        return;
    }
    lp_device *const device = request->device;
    const lp_status status = is_generated ? generate(device, &kind, lp_bytes_of(words[3]), &pair)
                                          : find_public_key(device, &kind, &pair);
    const bool has_cause = status == LP_UNSUPPORTED || status == LP_ENGINE_FAULT;
    if (!lp_report(status, has_cause ? device->cause : NULL)) {
        return;
    }
    lp_fill_slot(device, place, kind.name, kind.is_scheme,
                 (lp_bytes){pair.secret, kind.secret_bytes},
                 (lp_bytes){pair.public_key, pair.public_bytes});
    lp_put("ok slot=");
    lp_put(place->name);
    lp_put(" kind=");
    lp_put(kind.name);
    if (!kind.is_scheme) {
        lp_put_hex("x", &pair.public_key[1], kind.secret_bytes, 1);
        lp_put_hex("y", &pair.public_key[1 + kind.secret_bytes], kind.secret_bytes, 1);
    }
    lp_put_hex("pubkey", pair.public_key, pair.public_bytes, 1);
    lp_end_line();
}

static void list_keys(void) {
    static const char *const columns[] = {" slots=", " kinds=", " pubkeys="};
    lp_put("ok");
    for (size_t column = 0; column < sizeof columns / sizeof *columns; column++) {
        const char *separator = "";
        lp_put(columns[column]);
        for (const slot *each = lp_slots; each < &lp_slots[SLOTS]; each++) {
            if (each->kind) {
                lp_put(separator);
                column == 2 ? lp_put_bytes(each->public_key, each->public_bytes)
                            : lp_put(column ? each->kind : each->name);
                separator = ",";
            }
        }
        lp_put(*separator ? "" : "-");
    }
    lp_end_line();
}

static void erase_key(token name) {
    slot *const place = lp_parse_slot(name);
    if (place) {
        lp_wipe_bytes(place, sizeof *place);
        lp_put("ok");
        lp_end_line();
    }
}

void lp_command_key(request *request) {
    enum { GENERATE, IMPORT, LIST, ERASE };
    static const struct action {
        const char *word, *usage;
        size_t words;
    } actions[] = {
        [GENERATE] = {"generate", "key generate SLOT KIND SEED", 4},
        [IMPORT] = {"import", "key import SLOT KIND SK", 4},
        [LIST] = {"list", "key list", 1},
        [ERASE] = {"erase", "key erase SLOT", 2},
        {0},
    };
    const token word = request->arguments[0];
    const struct action *const action =
        lp_parse_name(word, word.length ? "unknown_operation" : "usage", "key",
                      " must be followed by one of", actions, sizeof *actions);
    if (!action) {
        return;
    }
    if (request->count != action->words) {
        const bool too_few = request->count < action->words;
        lp_fail("usage", too_few ? "missing argument: " : "too many arguments: ", action->usage);
    } else if (action == &actions[LIST]) {
        list_keys();
    } else if (action == &actions[ERASE]) {
        erase_key(request->arguments[1]);
    } else {
        add_key(request, action == &actions[GENERATE]);
    }
}
