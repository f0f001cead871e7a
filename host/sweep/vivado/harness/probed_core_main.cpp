// A core's RTL on the test bench, counting what switches while its last job runs microcode.
//
// Usage: PROGRAM COUNTS_FILE CYCLE_LIMIT MEMORY_FILE

#include "probe.h"
#include "rtl_cycle.h"

namespace {

struct ProbedCore {
    Vtop model;
    Probe probe;
    bool last_job = false;

    void cycle(std::vector<Lane> &lanes) {
        Lane &lane = lanes[0];
        rtl_cycle(model, lane,
                  [&] { probe.sample(model, last_job && (model.running || lane.in_marked_job)); });
    }
};

} // namespace

int main(int argc, char **argv) {
    ProbedCore core;
    CoreBench bench(core, argv + 2, argv + argc);
    for (size_t job = 0; job < bench.jobs(); ++job) {
        core.last_job = job + 1 == bench.jobs();
        bench.run_job(job);
    }
    return !(bench.save() && core.probe.save(argv[1]));
}
