#include "stock_sensor.h"

#include <string.h>

#include <zephyr/sys/iterable_sections.h>

static const struct shell_static_entry *find_subcommand(const char *arguments) {
    const size_t length = strcspn(arguments, " ");
    TYPE_SECTION_FOREACH(union shell_cmd_entry, shell_root_cmds, root) {
        if (strcmp(root->entry->syntax, "sensor") != 0 || root->entry->subcmd == NULL) {
            continue;
        }
        for (const struct shell_static_entry *each = root->entry->subcmd->entry; each->syntax;
             each++) {
            if (each->handler && strlen(each->syntax) == length &&
                memcmp(each->syntax, arguments, length) == 0) {
                return each;
            }
        }
    }
    return NULL;
}

/* Returns the count of words, which is one more than `most` if they do not fit. */
static size_t split(char *text, char **words, size_t most) {
    size_t count = 0;
    while (*(text += strspn(text, " ")) != '\0') {
        if (count == most) {
            return most + 1;
        }
        words[count++] = text;
        text += strcspn(text, " ");
        if (*text != '\0') {
            *text++ = '\0';
        }
    }
    return count;
}

bool lp_run_stock_sensor(const struct shell *sh, char *arguments) {
    const struct shell_static_entry *const chosen = find_subcommand(arguments);
    if (chosen == NULL) {
        return false;
    }
    char *words[CONFIG_SHELL_ARGC_MAX + 1] = {NULL};
    const size_t count = split(arguments, words, CONFIG_SHELL_ARGC_MAX);
    if (count < chosen->args.mandatory) {
        shell_print(sh, "err usage missing argument: the device is power_monitor");
    } else if (count > CONFIG_SHELL_ARGC_MAX) {
        shell_print(sh, "err usage too many arguments");
    } else if (chosen->handler(sh, count, words) != 0) {
        shell_print(sh, "err usage Zephyr's sensor command refused the line");
    } else {
        shell_print(sh, "ok");
    }
    return true;
}
