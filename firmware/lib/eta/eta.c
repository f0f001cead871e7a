#include "litepair/eta.h"

#include <string.h>

#include "core/driver.h"
#include "core/loader.h"
#include "core/status.h"
#include "eta/trits.h"

#define SAMPLES 2

static lp_status run(lp_device *device, const lp_eta_curve *curve, unsigned entry,
                     const uint8_t *inputs, uint8_t *outputs) {
    return lp_run_program(device, &curve->program, entry, curve->word_bytes, inputs, outputs);
}

static lp_status to_words(const lp_eta_curve *curve, const uint8_t *pair, uint8_t *words) {
    for (size_t i = 0; i < LP_ETA_PAIR_WORDS; i++) {
        const uint8_t *number = &pair[i * curve->field_bytes];
        uint8_t *word = &words[i * curve->word_bytes];
        memcpy(word, number, curve->field_bytes);
        if (curve->characteristic == 2 ? number[0] >> curve->degree % 8 != 0
                                       : !lp_number_to_trits(curve, number, word)) {
            return LP_OUT_OF_RANGE;
        }
    }
    return LP_OK;
}

lp_status lp_eta_pair(lp_device *device, const lp_eta_curve *curve, const uint8_t *pair,
                      uint8_t *gt) {
    uint8_t words[LP_ETA_MAX_GT_WORDS * LP_MAX_ETA_BYTES];
    TRY(lp_require_in(device, &curve->program, LP_ENTRY_PAIR));
    if (pair) {
        TRY(to_words(curve, pair, words));
        TRY(run(device, curve, LP_ENTRY_CHECK, words, NULL));
        TRY(device->operands[0] == 1 ? LP_OK : LP_NOT_ON_CURVE);
    }
    TRY(run(device, curve, LP_ENTRY_PAIR, pair ? words : curve->generators, words));
    for (size_t i = 0; i < curve->gt_words; i++) {
        const uint8_t *word = &words[i * curve->word_bytes];
        if (curve->characteristic == 2) {
            memcpy(&gt[i * curve->field_bytes], word, curve->field_bytes);
        } else {
            lp_trits_to_number(curve, word, &gt[i * curve->field_bytes]);
        }
    }
    return LP_OK;
}

static const uint8_t *sample_pair(const lp_eta_curve *curve, unsigned index) {
    return &curve->samples[index % SAMPLES * (LP_ETA_PAIR_WORDS + curve->gt_words) *
                           curve->word_bytes];
}

static lp_status compare(const lp_eta_curve *curve, unsigned index, const uint8_t *gt) {
    const uint8_t *known = sample_pair(curve, index) + LP_ETA_PAIR_WORDS * curve->word_bytes;
    return memcmp(gt, known, curve->gt_words * curve->word_bytes) == 0 ? LP_OK : LP_WRONG_ANSWER;
}

lp_status lp_eta_check_known_answer(lp_device *device, const lp_eta_curve *curve) {
    uint8_t gt[LP_ETA_MAX_GT_WORDS * LP_MAX_ETA_BYTES];
    TRY(run(device, curve, LP_ENTRY_PAIR, curve->samples, gt));
    return compare(curve, 0, gt);
}

bool lp_eta_is_pipelined(const lp_eta_curve *curve) {
    return lp_has_entry(&curve->program, LP_ENTRY_STEP);
}

lp_status lp_eta_check_step(lp_device *device, const lp_eta_curve *curve,
                            lp_eta_pipeline *pipeline) {
    if (!lp_eta_is_pipelined(curve)) {
        device->cause = "this design has no Miller stage for that curve";
        return LP_UNSUPPORTED;
    }
    /* The Miller value stays in front. Behind it, a pair goes in and a pairing comes out. */
    uint8_t *const passing = &pipeline->words[curve->gt_words * curve->word_bytes];
    const unsigned step = pipeline->steps++;
    memcpy(passing, sample_pair(curve, step), LP_ETA_PAIR_WORDS * curve->word_bytes);
    TRY(run(device, curve, LP_ENTRY_STEP, pipeline->words, pipeline->words));
    return step == 0 ? LP_OK : compare(curve, step - 1, passing);
}
