"""How long a board may take to answer."""

import re

SILENCE_S = 10  # On opening a port, with nothing heard.
SYNCHRONISE_S = 60  # On opening a port, with other things heard.
REPLY_S = 30
SIMULATED_REPLY_S = 120
SIMULATED_SLOWDOWN = 1000
_BENCH_RUN_S = 0.3
_SIMULATED_RUN_S = 0.01
_SIMULATED_RSA_RUN_S = 0.07
_POWER_FACTOR = 3  # Each window waits for the sensor to settle, and for its last operation.
_POWER_RUNS = 9  # However short the measurement.
# The work that a long list adds. At most, 100 characters are a signer: 10 ms at 50 MHz.
_CHARACTER_S = 1e-4


def reply_timeout_s(line: str, *, simulated: bool, base_s: float | None = None) -> float:
    """Allow `base_s`, and the further time that the line itself asks for."""
    base_s = base_s or (SIMULATED_REPLY_S if simulated else REPLY_S)
    asked_s = _CHARACTER_S * (len(line) // 1000 * 1000)
    if power := re.match(r" *power +0*(\d{1,6}) ", line):
        asked_s = _POWER_RUNS * asked_s + _POWER_FACTOR * int(power[1]) / 1e3 + 0.5 * simulated
    elif bench := re.fullmatch(r" *bench +(\S+) +\S+ +0*(\d{1,4}) *", line):
        simulated_s = _SIMULATED_RSA_RUN_S if bench[1].lower() == "modexp" else _SIMULATED_RUN_S
        asked_s = int(bench[2]) * (simulated_s if simulated else _BENCH_RUN_S)
    if simulated and re.match(r" *(power +\S+ +)?(modexp|selftest)\b", line):
        asked_s += 3 * _SIMULATED_RSA_RUN_S  # Three powers at the longest, or one of each size.
    return base_s + asked_s * (SIMULATED_SLOWDOWN if simulated else 1)
