// Any RTL under a fixed stimulus, counting what switches.
//
// Usage: PROGRAM COUNTS_FILE
// Each line of standard input is a cycle: 1 if it counts or else 0, a space and a 0 or 1 per
// element of the port "inputs". The port "outputs" is printed likewise.

#include <iostream>
#include <string>

#include "probe.h"

int main(int, char **argv) {
    Vtop model;
    Probe probe;
    bool counted;
    for (std::string bits; std::cin >> counted >> bits;) {
        for (size_t bit = 0; bit < bits.size(); ++bit) {
            model.inputs[bit] = bits[bit] == '1';
        }
        model.sys_clk = 0;
        model.eval();
        for (size_t bit = 0; bit < sizeof model.outputs; ++bit) {
            std::cout << (model.outputs[bit] & 1);
        }
        std::cout << '\n';
        probe.sample(model, counted);
        model.sys_clk = 1;
        model.eval();
    }
    return !probe.save(argv[1]);
}
