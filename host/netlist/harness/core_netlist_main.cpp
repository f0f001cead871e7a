// A core's mapped netlist on the test bench, counting what switches.
//
// Usage: PROGRAM NETLIST_FILE COUNTS_FILE CYCLE_LIMIT MEMORY_FILE...
// Each lane gets two windows: while its last job runs microcode, and idle after that.

#include "meter.h"
#include "netlist_core.h"

namespace {

constexpr unsigned SETTLE_CYCLES = 100;
constexpr unsigned IDLE_CYCLES = 256;

} // namespace

int main(int argc, char **argv) {
    const unsigned lanes = argc - 4;
    std::ifstream description(argv[1]);
    Netlist netlist(description, lanes);
    Meter meter(netlist);
    NetlistCore core(netlist, lanes);
    Window busy = meter.new_window(), idle = meter.new_window(), *window = nullptr;
    core.settle = [&](Lanes running, Lanes marked) {
        meter.settle(window, window == &idle ? ALL_LANES : running | marked);
    };

    CoreBench bench(core, argv + 3, argv + argc);
    for (size_t job = 0; job < bench.jobs(); ++job) {
        window = job + 1 == bench.jobs() ? &busy : nullptr;
        bench.run_job(job);
    }
    window = nullptr;
    bench.idle(SETTLE_CYCLES);
    window = &idle;
    bench.idle(IDLE_CYCLES);

    std::ofstream counts(argv[2], std::ios::binary);
    for (unsigned lane = 0; lane < lanes; ++lane) {
        busy.write(counts, lane);
        idle.write(counts, lane);
    }
    return !(bench.save() && counts.flush());
}
