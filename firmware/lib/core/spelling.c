#include "core/spelling.h"

#include <ctype.h>

/* Returns whether `name` spells the space-terminated `spelling`. */
static bool spells(const char *name, size_t length, const char *spelling) {
    for (size_t i = 0; i < length; i++) {
        if (name[i] == '-' || name[i] == '_') {
            continue;
        }
        if (*spelling == '\0' || tolower((unsigned char)name[i]) != *spelling++) {
            return false;
        }
    }
    return *spelling == ' ' || *spelling == '\0';
}

bool lp_is_spelled(const char *name, size_t length, const char *spellings) {
    for (const char *at = spellings; *at != '\0'; at++) {
        if ((at == spellings || at[-1] == ' ') && spells(name, length, at)) {
            return true;
        }
    }
    return false;
}
