/*
 * The C library's <ctype.h>, but without a table for the three tests that the shell makes on what
 * is typed. Which cache line a look-up missed would tell a key's digits from its letters.
 */

#include_next <ctype.h>

#if !defined(LP_CTYPE_H) && !defined(__cplusplus)
#define LP_CTYPE_H

static inline int lp_is_among(int character, int first, int last) {
    return (unsigned)character - (unsigned)first <= (unsigned)(last - first);
}

static inline int lp_isspace(int c) { return (c == ' ') | lp_is_among(c, '\t', '\r'); }

static inline int lp_isalnum(int c) {
    return lp_is_among(c, '0', '9') | lp_is_among(c | ('a' - 'A'), 'a', 'z');
}

#undef isalnum
#undef isprint
#undef isspace
#define isalnum(c) lp_isalnum(c)
#define isprint(c) lp_is_among(c, ' ', '~')
#define isspace(c) lp_isspace(c)

#endif
