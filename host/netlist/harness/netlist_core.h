// A core's mapped netlist, as the test bench drives it.

#pragma once

#include <cstring>
#include <functional>
#include <utility>

#include "core_bench.h"
#include "netlist.h"

class NetlistCore {
  public:
    // It must settle the netlist. It is given the lanes whose microcode runs, and those that are
    // in a marked job.
    std::function<void(Lanes running, Lanes marked)> settle;

    NetlistCore(Netlist &netlist, unsigned lanes)
        : netlist_(netlist), running_(netlist.port("running")[0]), applied_(lanes) {
#define INPUT(name) inputs_.push_back({&CoreInputs::name, netlist.port(#name)});
#define OUTPUT(name) outputs_.push_back({&CoreOutputs::name, netlist.port(#name), {}});
        CORE_INPUTS(INPUT)
        CORE_OUTPUTS(OUTPUT)
    }

    // Moving a lane's pins is slow, and most are quiet, so only changes are moved.
    void cycle(std::vector<Lane> &lanes) {
        Lanes *const values = netlist_.values.data();
        Lanes marked = 0;
        for (unsigned lane = 0; lane < lanes.size(); ++lane) {
            marked |= Lanes{lanes[lane].in_marked_job} << lane;
            if (std::memcmp(&applied_[lane], &lanes[lane].in, sizeof(CoreInputs))) {
                applied_[lane] = lanes[lane].in;
                for (const Input &input : inputs_) {
                    write_lane(values, input.nets, lane, applied_[lane].*input.pin);
                }
            }
        }
        settle(running(lanes.size()), marked);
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
    Net running_;
    std::vector<CoreInputs> applied_;
    std::vector<Input> inputs_;
    std::vector<Output> outputs_;
};
