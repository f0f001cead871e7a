/* seed and entropy. */

#include "console/request.h"
#include "litepair/random.h"

#define MIN_SEED_BYTES 16
#define MAX_SAMPLE_BYTES 1024

void lp_put_entropy_state(void) {
    static const char *const names[] = {
        [LP_ENTROPY_NONE] = "none",
        [LP_ENTROPY_SIMULATED] = "simulated",
        [LP_ENTROPY_UNQUALIFIED] = "unqualified",
        [LP_ENTROPY_FAILED] = "failed",
    };
    lp_put(" entropy=");
    lp_put(names[lp_entropy()]);
}

bool lp_parse_seed(token *word) {
    return lp_parse_bytes(word, "SEED") &&
           ((MIN_SEED_BYTES <= word->length && word->length <= LP_MAX_SEED_BYTES) ||
            lp_fail("bad_length", "SEED", " must be from 16 to 256 random bytes"));
}

/* A failed source is no error here, since the seed is what makes up for it. */
void lp_command_seed(request *request) {
    token seed = request->arguments[0];
    if (!lp_parse_seed(&seed)) {
        return;
    }
    const lp_status status = lp_add_seed(request->device, lp_bytes_of(seed));
    if (status == LP_ENTROPY_FAULT || lp_succeeded(status)) {
        lp_put("ok");
        lp_put_entropy_state();
        lp_end_line();
    }
}

void lp_command_entropy(request *request) {
    uint8_t samples[MAX_SAMPLE_BYTES];
    uint32_t length;
    if (lp_parse_count(request->arguments[0], "N", sizeof samples, &length) &&
        lp_succeeded(lp_entropy() == LP_ENTROPY_NONE ? LP_WRONG_GATEWARE : LP_OK)) {
        lp_entropy_samples(samples, length);
        lp_put("ok");
        lp_put_hex("raw", samples, length, 1);
        lp_put_entropy_state();
        lp_end_line();
    }
}
