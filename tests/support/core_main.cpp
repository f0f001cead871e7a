// The core's RTL on the test bench, in one lane.
//
// Usage: PROGRAM CYCLE_LIMIT MEMORY_FILE

#include "rtl_cycle.h"

namespace {

struct RtlCore {
    Vtop model;

    void cycle(std::vector<Lane> &lanes) {
        rtl_cycle(model, lanes[0], [] {});
    }
};

} // namespace

int main(int argc, char **argv) {
    RtlCore core;
    CoreBench bench(core, argv + 1, argv + argc);
    for (size_t job = 0; job < bench.jobs(); ++job) {
        bench.run_job(job);
    }
    return !bench.save();
}
