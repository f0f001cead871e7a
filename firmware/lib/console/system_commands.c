/* The greeting, help, info, ping, reboot and stack. */

#include "console/operation.h"
#include "core/soc.h"
#include "litepair/console.h"
#include "litepair/port.h"

#define LAST_BYTE_US 1000
#define RESET_SOC 1u
#ifdef __ZEPHYR__
#define PORT_NAME "zephyr"
#else
#define PORT_NAME "baremetal"
#endif

/* No line end comes first, since that would make a reply cut short by a reset look whole. */
void lp_console_greet(void) {
    lp_put("LitePair " LP_DESIGN_NAME " has started; help lists the commands");
    lp_end_line();
}

static void end_help_line(const char *summary) {
    lp_put(": ");
    lp_put(summary);
    lp_end_line();
}

void lp_command_help(request *request) {
    const command *only = request->count ? lp_find_command(request->arguments[0]) : NULL;
    if (request->count && !only) {
        return;
    }
    for (const command *each = lp_commands; each->name; each++) {
        if (only && each != only) {
            continue;
        }
        for (const operation *row = each->operations; row && row->word; row++) {
            lp_put(row->usage);
            end_help_line(row->summary);
        }
        if (each->run && !each->operations) {
            lp_put(each->name);
            lp_put(each->arguments);
            end_help_line(each->summary);
        }
    }
    lp_put("ok");
    lp_end_line();
}

static bool can_pair(const lp_curve *curve) { return !curve->programs[LP_PROGRAM_PAIRING].absence; }

static bool can_run_anything(const lp_curve *curve) { return !curve->absence; }

/* The eta_T curves are in every list. */
static void put_curves(const char *key, bool (*is_listed)(const lp_curve *)) {
    const char *separator = "";
    lp_put(key);
    for (size_t i = 0; i < LP_CURVE_COUNT; i++) {
        if (is_listed(&lp_curves[i])) {
            lp_put(separator);
            lp_put(lp_curves[i].name);
            separator = ",";
        }
    }
    lp_put(LP_HAS_ETA ? separator : *separator ? "" : "-");
    lp_put(LP_ETA_LIST);
}

void lp_command_info(request *request) {
    (void)request;
    if (!lp_succeeded(is_own_gateware() ? LP_OK : LP_WRONG_GATEWARE)) {
        return;
    }
    lp_put("ok design=" LP_DESIGN_NAME " build=");
    lp_put(lp_build_id);
    lp_put_count("protocol", LP_PROTOCOL_VERSION);
    lp_put_count("clock_hz", LP_ENGINE_CLOCK_HZ);
    lp_put_count("cpu_clock_hz", LP_CLOCK_HZ);
    put_curves(" curves=", can_run_anything);
    put_curves(" pairings=", can_pair);
    lp_put(LP_HAS_ETA ? " broken=" LP_ETA_LIST " warning=broken_curves_are_for_comparison_only"
                      : "");
    lp_put(" profile=" LP_PROFILE_NAME " commands=" LP_COMMAND_LIST);
    lp_put_own_entries(" calls=");
    for (size_t i = 0; i < LP_ENGINE_COUNT; i++) {
        const uint32_t word = lp_engines[i].signature;
        lp_put(i ? "," : " engines=");
        lp_put_bytes((uint8_t[]){word >> 24, word >> 16, word >> 8, word}, sizeof word);
    }
    lp_put(" part=" LP_PART " firmware=" PORT_NAME);
    lp_put_entropy_state();
    lp_put_count("simulated", CSR(IDENTITY_SIMULATED));
    lp_end_line();
}

void lp_command_ping(request *request) {
    token bytes = request->arguments[0];
    if (lp_parse_bytes(&bytes, "HEX")) {
        lp_put("ok");
        lp_put_hex("echo", (uint8_t *)bytes.text, bytes.length, 1);
        lp_end_line();
    }
}

void lp_command_reboot(request *request) {
    (void)request;
    lp_put("ok");
    lp_end_line();
    do {
        lp_port_sleep_us(LAST_BYTE_US);
    } while (!CSR(UART_TXEMPTY));
    CSR(CTRL_RESET) = RESET_SOC;
}

void lp_command_stack(request *request) {
    (void)request;
    size_t size;
    lp_put("ok");
    lp_put_count("used", lp_port_stack_used(&size));
    lp_put_count("size", size);
    lp_end_line();
}
