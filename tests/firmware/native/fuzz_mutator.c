/* Mutates whole words. libFuzzer's own changes land mostly inside long hex, and only spoil it. */

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "checked_console.h"
#include "fuzz_input.h"
#include "stand_in.h"

#define LINE_BITS 15

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t limit);

typedef struct {
    const uint8_t *start;
    size_t length;
} span;

static uint64_t state;

static size_t below(size_t bound) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (size_t)(state >> 33) % bound;
}

/* A short word is as likely as a long one. It comes with the space before it, if it has one. */
static span any_word(const uint8_t *data, size_t size) {
    span chosen = {0};
    for (size_t at = STEERING_BYTES, words = 0; at < size;) {
        const size_t start = at;
        while (at < size && data[at] == ' ') {
            at++;
        }
        while (at < size && data[at] != ' ') {
            at++;
        }
        if (below(++words) == 0) {
            chosen = (span){&data[start], at - start};
        }
    }
    return chosen;
}

static span without_space(span word) {
    const size_t skipped = word.start[0] == ' ';
    return (span){word.start + skipped, word.length - skipped};
}

/* Up to a whole line of hex, but mostly far less. */
static span filler(void) {
    static uint8_t digits[1 << LINE_BITS];
    const size_t length = 2 * below(1u << below(LINE_BITS));
    return (span){memset(digits, "0f"[below(2)], length), length};
}

/* Returns the new size, or the old one if there is no room. `new` may lie within `data`. */
static size_t replace(uint8_t *data, size_t size, size_t limit, span old, span new) {
    if (size - old.length + new.length > limit) {
        return size;
    }
    const size_t at = (size_t)(old.start - data);
    uint8_t *copy = memcpy(malloc(new.length + 1), new.start, new.length);
    memmove(&data[at + new.length], &data[at + old.length], size - at - old.length);
    memcpy(&data[at], copy, new.length);
    free(copy);
    return size - old.length + new.length;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t limit, unsigned seed) {
    static const char *const extremes[] = {"-", "0", "0x", ",", "1001", "18446744073709551616"};
    enum { STEER, DROP, REPEAT, SHORTEN, LENGTHEN, STRETCH, MAKE_EXTREME, WAYS };
    state = seed;
    const size_t way = below(2 * WAYS);
    if (way >= WAYS || size <= STEERING_BYTES) {
        return LLVMFuzzerMutate(data, size, limit);
    }
    const span word = any_word(data, size), nothing = {word.start + word.length, 0};
    /* Hex of an even length gets further. */
    const size_t cut =
        below(2) ? below(word.length + 1) & ~(size_t)1 : below(2) + (word.length > 1);
    const span ending = {nothing.start - cut, cut};
    const char *extreme = extremes[below(sizeof extremes / sizeof *extremes)];
    switch (way) {
    case STEER:
        data[MISHAP] = (uint8_t)below(MISHAP_COUNT);
        data[UNLUCKY_JOB] = (uint8_t)below(1u << below(8));
        data[ENTRANCE] = (uint8_t)below(ENTRANCE_COUNT);
        return size;
    case DROP:
        return replace(data, size, limit, word, nothing);
    case REPEAT:
        return replace(data, size, limit, nothing, word);
    case SHORTEN:
        return replace(data, size, limit, ending, nothing);
    case LENGTHEN:
        return replace(data, size, limit, nothing, ending);
    case STRETCH:
        return replace(data, size, limit, nothing, filler());
    default:
        return replace(data, size, limit, without_space(word),
                       (span){(const uint8_t *)extreme, strlen(extreme)});
    }
}

/* Replaces one of the first input's words, or all from there on, by the like from the second. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t limit, unsigned seed) {
    if (first_size <= STEERING_BYTES || second_size <= STEERING_BYTES || first_size > limit) {
        return 0;
    }
    state = seed;
    memcpy(out, first, first_size);
    span old = without_space(any_word(out, first_size));
    span new = without_space(any_word(second, second_size));
    if (below(2)) {
        old.length = (size_t)(out + first_size - old.start);
        new.length = (size_t)(second + second_size - new.start);
    }
    return replace(out, first_size, limit, old, new);
}
