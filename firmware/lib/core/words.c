#include "core/words.h"

void lp_to_words(uint32_t *words, size_t count, const uint8_t *number, size_t size) {
    const uint32_t *const end = words + count;
    for (; size >= 4; size -= 4) {
        *words++ = lp_read_word(&number[size - 4]);
    }
    uint32_t top = 0;
    for (size_t i = 0; i < size; i++) {
        top = top << 8 | number[i];
    }
    for (; words < end; top = 0) {
        *words++ = top;
    }
}

void lp_from_words(uint8_t *number, size_t size, const uint32_t *words) {
    for (; size >= 4; size -= 4) {
        lp_write_word(&number[size - 4], *words++);
    }
    for (size_t i = 0; i < size; i++) {
        number[size - 1 - i] = *words >> 8 * i;
    }
}
