// The core's RTL on the test bench, with a waveform and a record of what its engine does.
//
// Usage: PROGRAM WAVEFORM EVENTS DEPTH FIRST_CYCLE LAST_CYCLE CYCLE_LIMIT MEMORY_FILE
// Only the cycles in which microcode runs are counted, and cycle N begins at N x 10 ns. An event is
// a line "issue CYCLE ADDRESS" or "write CYCLE REGISTER VALUE", with the value in hex.

#include <verilated_vcd_c.h>

#include "rtl_cycle.h"

namespace {

constexpr uint64_t PERIOD_NS = 10;

struct TracedCore {
    Vtop model;
    VerilatedVcdC waveform;
    std::FILE *events = nullptr;
    uint64_t cycles = 0, first = 0, last = 0;

    void cycle(std::vector<Lane> &lanes) {
        bool is_running = false;
        rtl_cycle(model, lanes[0], [&] {
            if ((is_running = model.running)) {
                record();
                draw(PERIOD_NS * cycles + PERIOD_NS / 2);
            }
        });
        cycles += is_running;
        if (model.running) {
            draw(PERIOD_NS * cycles);
        }
    }

    void draw(uint64_t time) {
        if (first <= cycles && cycles <= last) {
            waveform.dump(time);
        }
    }

    void record() {
        const unsigned long long now = cycles;
        if (model.trace_issue) {
            std::fprintf(events, "issue %llu %u\n", now, unsigned{model.trace_address});
        }
        if (model.trace_write) {
            std::fprintf(events, "write %llu %u ", now, unsigned{model.trace_write_register});
            // Verilator holds a signal of any width with its lowest byte first.
            const auto *bytes = reinterpret_cast<const unsigned char *>(&model.trace_write_value);
            for (size_t i = sizeof model.trace_write_value; i--;) {
                std::fprintf(events, "%02x", bytes[i]);
            }
            std::fputc('\n', events);
        }
    }
};

} // namespace

int main(int argc, char **argv) {
    Verilated::traceEverOn(true);
    TracedCore core;
    core.events = std::fopen(argv[2], "w");
    core.first = std::stoull(argv[4]);
    core.last = std::stoull(argv[5]);
    core.waveform.dumpvars(std::stoi(argv[3]), "TOP");
    core.model.trace(&core.waveform, 99);
    core.waveform.set_time_unit("1ns");
    core.waveform.set_time_resolution("1ns");
    core.waveform.open(argv[1]);
    if (!core.events || !core.waveform.isOpen()) {
        return 1;
    }

    CoreBench bench(core, argv + 6, argv + argc);
    for (size_t job = 0; job < bench.jobs(); ++job) {
        bench.run_job(job);
    }
    core.waveform.close();
    return std::fclose(core.events) || !bench.save();
}
