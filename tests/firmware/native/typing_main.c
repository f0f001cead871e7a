/* Types standard input at a SoC on which nothing goes wrong, and prints the replies. */

#include <limits.h>

#include "checked_console.h"
#include "stand_in.h"

int main(void) {
    reset_engines(NO_MISHAP, 0, UINT_MAX);
    reset_board(NO_MISHAP);
    reset_console(BYTE_BY_BYTE, stdout);
    for (int byte; (byte = getchar()) != EOF;) {
        type_byte((char)byte);
    }
}
