/* The implementations of the field that this build holds and this processor can run. */

#pragma once

#include "field.h"

enum { MAX_PATHS = 3 };

typedef struct {
    const char *name;
    const arithmetic *field;
} path;

/* Returns how many there are. */
int find_paths(path found[MAX_PATHS]);
