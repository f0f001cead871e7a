// The core's RTL on the test bench.

#include "Vtop.h"
#include "core_bench.h"

int main(int argc, char **argv) {
    Vtop core;
    CoreBench bench(core, argv[1], std::stoull(argv[2]));
    for (int job = 3; job < argc; ++job) {
        bench.run_job(std::stoul(argv[job]));
    }
}
