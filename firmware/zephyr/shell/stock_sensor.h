/* The subcommands of Zephyr's own `sensor`, which LitePair's command of that name would hide. */

#pragma once

#include <zephyr/shell/shell.h>

/*
 * If the arguments begin with one of them, such as `get`, runs it and ends its output with an `ok`
 * or `err` line. Otherwise returns false. Do not hold the device, which the sensor's driver takes.
 */
bool lp_run_stock_sensor(const struct shell *sh, char *arguments);
