/* The driver of the entropy source. */

#include <string.h>

#include "core/soc.h"
#include "core/words.h"
#include "litepair/random.h"

#ifdef LP_CSR_ENTROPY_RUN

lp_entropy_state lp_entropy(void) {
    if (!is_own_gateware()) {
        return LP_ENTROPY_NONE;
    }
    return CSR(ENTROPY_FAILURES)     ? LP_ENTROPY_FAILED
           : CSR(IDENTITY_SIMULATED) ? LP_ENTROPY_SIMULATED
                                     : LP_ENTROPY_UNQUALIFIED;
}

void lp_entropy_samples(uint8_t *bytes, size_t length) {
    memset(bytes, 0, length);
    if (!is_own_gateware()) {
        return;
    }
    CSR(ENTROPY_RUN) = 1;
    /* The rings start in step, so the first word is dropped. */
    for (size_t end = 0; end < length + 4; end += 4) {
        while (!CSR(ENTROPY_READY)) {
        }
        uint8_t word[4];
        lp_write_word(word, CSR(ENTROPY_WORD));
        if (end != 0) {
            memcpy(&bytes[end - 4], word, end > length ? length % 4 : 4);
        }
    }
    CSR(ENTROPY_RUN) = 0;
}

#else

lp_entropy_state lp_entropy(void) { return LP_ENTROPY_NONE; }

void lp_entropy_samples(uint8_t *bytes, size_t length) { memset(bytes, 0, length); }

#endif
