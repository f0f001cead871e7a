// Any mapped netlist under a fixed stimulus, in one lane, counting what switches.
//
// Usage: PROGRAM NETLIST_FILE COUNTS_FILE
// Each line of standard input is a cycle: the window that counts it (0, 1, or - for none), a space
// and a 0 or 1 per net of the port "inputs". The port "outputs" is printed likewise.

#include <fstream>
#include <iostream>

#include "meter.h"

int main(int, char **argv) {
    std::ifstream description(argv[1]);
    Netlist netlist(description, 1);
    Meter meter(netlist);
    Window windows[] = {meter.new_window(), meter.new_window()};
    const Bus &inputs = netlist.port("inputs"), &outputs = netlist.port("outputs");

    char window;
    for (std::string bits; std::cin >> window >> bits;) {
        for (size_t bit = 0; bit < inputs.size(); ++bit) {
            netlist.values[inputs[bit]] = bits[bit] == '1';
        }
        meter.settle(window == '-' ? nullptr : &windows[window - '0'], 1);
        for (const Net net : outputs) {
            std::cout << (netlist.values[net] & 1);
        }
        std::cout << '\n';
        netlist.clock();
    }

    std::ofstream counts(argv[2], std::ios::binary);
    for (const Window &each : windows) {
        each.write(counts, 0);
    }
    return !counts.flush();
}
