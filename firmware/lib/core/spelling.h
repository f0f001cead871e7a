/* Names as people type them. */

#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether it is one of the space-separated `spellings`, ignoring case, - and _. */
bool lp_is_spelled(const char *name, size_t length, const char *spellings);
