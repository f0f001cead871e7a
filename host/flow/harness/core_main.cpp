// The core's RTL on the test bench, in one lane.
//
// Usage: PROGRAM CYCLE_LIMIT MEMORY_FILE

#include "Vtop.h"
#include "core_bench.h"

namespace {

struct RtlCore {
    Vtop model;

    void cycle(std::vector<Lane> &lanes) {
#define APPLY(name) model.name = lanes[0].in.name;
#define SAMPLE(name) lanes[0].out.name = model.name;
        CORE_INPUTS(APPLY)
        model.sys_clk = 0;
        model.eval();
        CORE_OUTPUTS(SAMPLE)
        model.sys_clk = 1;
        model.eval();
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
