/* Each of the portable console's commands, as a shell command. Replies go to the console UART. */

#include <string.h>

#include <zephyr/shell/shell.h>
#include <zephyr/sys/iterable_sections.h>

#include "litepair/commands.h"
#include "litepair/console.h"
#include "litepair/zephyr.h"
#include "stock_sensor.h"

/* A raw command gets its name, and the rest of its line unless that is blank. */
static int run_command(const struct shell *sh, size_t argc, char **argv) {
    char nothing[] = "";
    char *const arguments = argc > 1 ? argv[1] : nothing;
    if (IS_ENABLED(CONFIG_SENSOR_SHELL) && strcmp(argv[0], "sensor") == 0 &&
        lp_run_stock_sensor(sh, arguments)) {
        return 0;
    }
    lp_console_run(lp_acquire(K_FOREVER), argv[0], arguments, strlen(arguments));
    lp_release();
    return 0;
}

/*
 * The shell has a `help` of its own, and runs the first match in a section that the linker sorts by
 * name. SHELL_CMD_ARG_REGISTER would tie with it; litepair_* comes before its shell_cmd_*.
 */
#define REGISTER_COMMAND(word, arguments, summary, counts)                                         \
    static const struct shell_static_entry entry_##word =                                          \
        SHELL_CMD_ARG(word, NULL, summary, run_command, 1, SHELL_OPT_ARG_RAW);                     \
    static const TYPE_SECTION_ITERABLE(union shell_cmd_entry, root_##word, shell_root_cmds,        \
                                       litepair_##word) = {.entry = &entry_##word};

LP_COMMANDS(REGISTER_COMMAND)
