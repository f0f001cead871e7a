// A core's mapped netlist on the test bench, counting what switches.
//
// Usage: PROGRAM NETLIST_FILE COUNTS_FILE CYCLE_LIMIT MEMORY_FILE...
// Each lane gets two windows: while its last job runs microcode, and idle after that.

#include <cstring>

#include "core_bench.h"
#include "meter.h"

namespace {

constexpr unsigned SETTLE_CYCLES = 100;
constexpr unsigned IDLE_CYCLES = 256;

class NetlistCore {
  public:
    Window *while_running = nullptr;
    Window *always = nullptr;

    NetlistCore(Netlist &netlist, Meter &meter, unsigned lanes)
        : netlist_(netlist), meter_(meter), running_(netlist.port("running")[0]), applied_(lanes) {
#define INPUT(name) inputs_.push_back({&CoreInputs::name, netlist.port(#name)});
#define OUTPUT(name) outputs_.push_back({&CoreOutputs::name, netlist.port(#name), {}});
        CORE_INPUTS(INPUT)
        CORE_OUTPUTS(OUTPUT)
    }

    // Moving a lane's pins is slow, and most are quiet, so only changes are moved.
    void cycle(std::vector<Lane> &lanes) {
        Lanes *const values = netlist_.values.data();
        Lanes working = running(lanes.size());
        for (unsigned lane = 0; lane < lanes.size(); ++lane) {
            working |= Lanes{lanes[lane].in_marked_job} << lane;
            if (std::memcmp(&applied_[lane], &lanes[lane].in, sizeof(CoreInputs))) {
                applied_[lane] = lanes[lane].in;
                for (const Input &input : inputs_) {
                    write_lane(values, input.nets, lane, applied_[lane].*input.pin);
                }
            }
        }
        meter_.settle(always ? always : while_running, always ? ALL_LANES : working);
        for (Output &output : outputs_) {
            output.last.resize(output.nets.size());
            Lanes changed = 0;
            for (size_t bit = 0; bit < output.nets.size(); ++bit) {
                const Lanes now = values[output.nets[bit]];
                changed |= now ^ std::exchange(output.last[bit], now);
            }
            for (changed &= used(lanes.size()); changed; changed &= changed - 1) {
                const unsigned lane = first_lane(changed);
                lanes[lane].out.*output.pin = read_lane(values, output.nets, lane);
            }
        }
        netlist_.clock();
    }

  private:
    struct Input {
        uint32_t CoreInputs::*pin;
        Bus nets;
    };
    struct Output {
        uint32_t CoreOutputs::*pin;
        Bus nets;
        std::vector<Lanes> last;
    };

    static Lanes used(size_t lanes) { return ALL_LANES >> (64 - lanes); }

    // This port comes straight from a flip-flop, so it is known before the logic settles.
    Lanes running(size_t lanes) const { return netlist_.values[running_] & used(lanes); }

    Netlist &netlist_;
    Meter &meter_;
    Net running_;
    std::vector<CoreInputs> applied_;
    std::vector<Input> inputs_;
    std::vector<Output> outputs_;
};

} // namespace

int main(int argc, char **argv) {
    const unsigned lanes = argc - 4;
    std::ifstream description(argv[1]);
    Netlist netlist(description, lanes);
    Meter meter(netlist);
    NetlistCore core(netlist, meter, lanes);
    Window busy = meter.new_window(), idle = meter.new_window();

    CoreBench bench(core, argv + 3, argv + argc);
    for (size_t job = 0; job < bench.jobs(); ++job) {
        core.while_running = job + 1 == bench.jobs() ? &busy : nullptr;
        bench.run_job(job);
    }
    core.while_running = nullptr;
    bench.idle(SETTLE_CYCLES);
    core.always = &idle;
    bench.idle(IDLE_CYCLES);

    std::ofstream counts(argv[2], std::ios::binary);
    for (unsigned lane = 0; lane < lanes; ++lane) {
        busy.write(counts, lane);
        idle.write(counts, lane);
    }
    return !(bench.save() && counts.flush());
}
