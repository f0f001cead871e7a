/*
 * A shell backend on the console UART. The shell edits and runs the lines that it can carry
 * faithfully. It would shorten a long line, drop an odd byte and answer an unknown command in its
 * own words, so at the first sign of these the line becomes a raw line, for the portable console.
 *
 * Only the shell's thread reads the UART, and only when it can use a byte. The UART's FIFO is thus
 * the one buffer, as on bare metal, and the gateware marks any loss from it. The thread sleeps
 * while the FIFO is empty.
 */

#include <string.h>

#include <zephyr/device.h>
#include <zephyr/drivers/uart.h>
#include <zephyr/init.h>
#include <zephyr/kernel.h>
#include <zephyr/shell/shell.h>
#include <zephyr/sys/iterable_sections.h>
#include <zephyr/version.h>

#include "litepair/port.h"
#include "litepair/zephyr.h"
#include "raw_line.h"
#include "uart_input.h"

#define PROMPT "uart:~$ "
#define NO_BYTE (-1)

BUILD_ASSERT(!IS_ENABLED(CONFIG_SHELL_HISTORY), "A history would keep the keys that are typed");

/* Since 4.3's release, a bypass has one more argument. */
#if KERNEL_VERSION_NUMBER >= 0x040363
#define BYPASS_DATA , void *unused
#define SET_BYPASS(function) shell_set_bypass(console_shell, function, NULL)
#else
#define BYPASS_DATA
#define SET_BYPASS(function) shell_set_bypass(console_shell, function)
#endif

/* Backspace, tab, escape, delete, and Ctrl with A to F, K, L, N, P, U and W. */
static const char editing_keys[] = "\b\t\x1b\x7f\x01\x02\x03\x04\x05\x06\x0b\x0c\x0e\x10\x15\x17";

static const struct device *const uart = DEVICE_DT_GET(DT_CHOSEN(zephyr_console));
static shell_transport_handler_t notify_shell;
static const struct shell *console_shell;
static size_t last_length; /* Of the editor's line, when the shell last asked for a byte. */
static bool wants_wipe;    /* Text has been run or erased. No byte is read until that is wiped. */
static int refused_byte = NO_BYTE; /* What began the raw line, until the shell passes it on. */

static bool is_line_end(uint8_t byte) { return byte == '\r' || byte == '\n'; }

static bool is_printable(uint8_t byte) { return byte >= ' ' && byte <= '~'; }

static bool is_blank_or_command(const char *line) {
    line += strspn(line, " ");
    const size_t length = strcspn(line, " ");
    TYPE_SECTION_FOREACH(union shell_cmd_entry, shell_root_cmds, root) {
        const char *const name = root->entry->syntax;
        if (strlen(name) == length && memcmp(name, line, length) == 0) {
            return true;
        }
    }
    return length == 0;
}

static bool editor_accepts(const struct shell_ctx *editor, uint8_t byte) {
    if (is_line_end(byte)) {
        return is_blank_or_command(editor->cmd_buff);
    }
    if (is_printable(byte)) {
        return editor->cmd_buff_len < CONFIG_SHELL_CMD_BUFF_SIZE - 1;
    }
    return memchr(editing_keys, byte, sizeof editing_keys - 1) != NULL;
}

static void continue_raw_line(const struct shell *sh, uint8_t *bytes, size_t count BYPASS_DATA) {
    ARG_UNUSED(count); /* read_byte gives one at a time. */
    if (is_line_end(*bytes)) {
        lp_acquire(K_FOREVER);
        /* The editor still holds whatever was to the right of its cursor. */
        lp_raw_line_run(&sh->ctx->cmd_buff[sh->ctx->cmd_buff_pos]);
        lp_release();
    } else if (lp_raw_line_type((char)*bytes)) {
        return;
    }
    SET_BYPASS(NULL);
    wants_wipe = true;
}

/*
 * The editor takes some 4,000 cycles over a character, and a paste would outrun it. So it is spared
 * those that merely lengthen a row. It needs a line's first, after which an LF is no longer a CR's.
 */
static bool append_for_editor(struct shell_ctx *editor, uint8_t byte) {
    const struct shell_multiline_cons *const screen = &editor->vt100_ctx.cons;
    const size_t length = editor->cmd_buff_len;
    const bool is_plain = editor->receive_state == SHELL_RECEIVE_DEFAULT &&
                          editor->cfg.flags.echo && !editor->cfg.flags.obscure;
    const bool ends_row = (screen->name_len + length + 1) % screen->terminal_wid == 0;
    if (!is_plain || length == 0 || editor->cmd_buff_pos != length || ends_row ||
        !editor_accepts(editor, byte)) {
        return false;
    }
    editor->cmd_buff[length] = (char)byte;
    editor->cmd_buff[length + 1] = '\0';
    last_length = editor->cmd_buff_pos = editor->cmd_buff_len = length + 1;
    uart_poll_out(uart, byte);
    return true;
}

/* Returns whether the byte has joined its line, so that the shell need not see it. */
static bool append(struct shell_ctx *editor, uint8_t byte) {
    if (!is_printable(byte)) {
        return false;
    }
    if (editor->bypass == continue_raw_line) {
        return lp_raw_line_type((char)byte);
    }
    return editor->bypass == NULL && append_for_editor(editor, byte);
}

static int next_byte(void) {
    struct shell_ctx *const editor = console_shell->ctx;
    uint8_t byte;
    if (refused_byte != NO_BYTE) {
        byte = (uint8_t)refused_byte;
        refused_byte = NO_BYTE;
        return byte;
    }
    wants_wipe |= editor->cmd_buff_len < last_length;
    last_length = editor->cmd_buff_len;
    do {
        if (wants_wipe || uart_poll_in(uart, &byte) != 0) {
            return NO_BYTE;
        }
    } while (append(editor, byte));
    if (is_line_end(byte)) {
        /* An unfinished escape sequence would swallow it. */
        editor->receive_state = SHELL_RECEIVE_DEFAULT;
    } else if (byte == '\t' && strchr(editor->cmd_buff, ' ') != NULL) {
        /* The editor drops a tab that completes nothing, which would join two arguments. */
        byte = ' ';
    }
    if (editor->bypass != NULL || editor_accepts(editor, byte)) {
        return byte;
    }
    /* This read is the editor's. The shell's next one is for the bypass. */
    lp_raw_line_begin(editor->cmd_buff, editor->cmd_buff_pos);
    SET_BYPASS(continue_raw_line);
    refused_byte = byte;
    return NO_BYTE;
}

static int read_byte(const struct shell_transport *transport, void *data, size_t length,
                     size_t *count) {
    ARG_UNUSED(transport);
    /* Zephyr 4.3 also reads as it starts, to discard what has been typed. */
    const bool is_wanted = length > 0 && console_shell->ctx->ctx.flags.processing;
    const int byte = is_wanted ? next_byte() : NO_BYTE;
    *count = byte != NO_BYTE;
    if (byte != NO_BYTE) {
        *(uint8_t *)data = (uint8_t)byte;
    }
    return 0;
}

static int write_bytes(const struct shell_transport *transport, const void *data, size_t length,
                       size_t *count) {
    ARG_UNUSED(transport);
    for (size_t i = 0; i < length; i++) {
        uart_poll_out(uart, ((const uint8_t *)data)[i]);
    }
    *count = length;
    return 0;
}

static void wake_shell(void) { notify_shell(SHELL_TRANSPORT_EVT_RX_RDY, (void *)console_shell); }

/* The editor ends a line with a terminator, and leaves what was beyond it and in its copies. */
static void wipe_editor(struct shell_ctx *editor) {
    const struct shell_fprintf *const echo = console_shell->fprintf_ctx;
    const size_t length = editor->cmd_buff_len;
    lp_wipe_bytes(&editor->cmd_buff[length], sizeof editor->cmd_buff - length);
    lp_wipe_bytes(editor->temp_buff, sizeof editor->temp_buff);
    lp_wipe_bytes(&echo->buffer[echo->ctrl_blk->buffer_cnt],
                  echo->buffer_size - echo->ctrl_blk->buffer_cnt);
}

/* The shell calls this before each sleep, when the editor's frames have left the stack. */
static void prepare_to_sleep(const struct shell_transport *transport) {
    ARG_UNUSED(transport);
    if (wants_wipe) {
        wants_wipe = false;
        wipe_editor(console_shell->ctx);
        lp_port_wipe();
    }
    /* Input for a stopped shell would wake it over and over. */
    uint8_t byte;
    while (console_shell->ctx->state != SHELL_STATE_ACTIVE && uart_poll_in(uart, &byte) == 0) {
    }
    if (refused_byte != NO_BYTE) {
        wake_shell(); /* No interrupt would, if that byte was the FIFO's last. */
    } else {
        lp_uart_listen();
    }
}

static int attach_shell(const struct shell_transport *transport, const void *config,
                        shell_transport_handler_t handler, void *sh) {
    ARG_UNUSED(transport);
    ARG_UNUSED(config);
    notify_shell = handler;
    console_shell = sh;
    lp_uart_connect(wake_shell);
    return 0;
}

static int enable_shell(const struct shell_transport *transport, bool blocking_writes) {
    ARG_UNUSED(transport);
    ARG_UNUSED(blocking_writes); /* They always are. */
    wake_shell();
    return 0;
}

static int detach_shell(const struct shell_transport *transport) {
    ARG_UNUSED(transport);
    lp_uart_ignore();
    return 0;
}

static const struct shell_transport_api transport_api = {
    .init = attach_shell,
    .uninit = detach_shell,
    .enable = enable_shell,
    .write = write_bytes,
    .read = read_byte,
    .update = prepare_to_sleep,
};
static const struct shell_transport uart_transport = {.api = &transport_api};

/* It has no log queue: with this backend, Zephyr's logs go straight to the UART. */
SHELL_DEFINE(litepair_shell, PROMPT, &uart_transport, 0, 0, SHELL_FLAG_OLF_CRLF);

static int start_shell(void) {
    const struct shell_backend_config_flags flags = {
        .echo = 1, .mode_delete = 1, .use_colors = 1, .use_vt100 = 1};
    return shell_init(&litepair_shell, NULL, flags, false, 0);
}

SYS_INIT(start_shell, APPLICATION, CONFIG_APPLICATION_INIT_PRIORITY);
