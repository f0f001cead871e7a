/* Compiled for the plainest processor, since it runs before anything is known of this one. */

#include "paths.h"

int find_paths(path found[MAX_PATHS]) {
    int count = 0;
#ifdef WITH_X86
    if (__builtin_cpu_supports("ssse3")) {
        found[count++] = (path){"ssse3", &ssse3_arithmetic};
        if (__builtin_cpu_supports("pclmul")) {
            found[count++] = (path){"clmul", &clmul_arithmetic};
        }
    }
#endif
    found[count++] = (path){"portable", &portable_arithmetic};
    return count;
}
