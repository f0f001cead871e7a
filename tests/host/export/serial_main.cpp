// Clocks the manual's SoC, and prints the first line that its UART sends.

#include <cstdio>

#include "Vtop.h"

int main() {
    constexpr int cycles_per_bit = 25, cycle_limit = 2000000;
    Vtop soc;
    soc.serial_rx = 1;
    int cycles = 0;
    const auto wait = [&](int count) {
        for (; count > 0; count--, cycles++) {
            for (const int level : {0, 1}) {
                soc.clk25 = level;
                soc.eval();
            }
        }
    };
    for (wait(10); cycles < cycle_limit; wait(1)) {
        if (!soc.serial_tx) {
            int byte = 0;
            wait(cycles_per_bit * 3 / 2);
            for (int bit = 0; bit < 8; bit++, wait(cycles_per_bit)) {
                byte |= soc.serial_tx << bit;
            }
            if (std::putchar(byte) == '\n') {
                return 0;
            }
        }
    }
    return 1;
}
