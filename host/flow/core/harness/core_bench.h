// A test bench for a core alone: a memory on its master port, and a CPU's accesses on the other.
//
// Each lane is one copy of the core, with a memory in a file. The file ends with the addresses of
// its job descriptors, and their number, which all lanes share. The lanes start each job together.
// An address's lowest bit marks a job that counts as work from its start to its end, as one that
// loads pages does, and not only while its microcode runs.
// A line "status cycles" is printed per job and lane, and the memories are written back.

#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "litepair_registers.h"

#define CORE_INPUTS(X)                                                                             \
    X(sys_rst)                                                                                     \
    X(slave_adr)                                                                                   \
    X(slave_dat_w) X(slave_cyc) X(slave_stb) X(slave_we) X(master_ack) X(master_err) X(master_dat_r)
#define CORE_OUTPUTS(X)                                                                            \
    X(irq)                                                                                         \
    X(slave_dat_r)                                                                                 \
    X(master_adr) X(master_dat_w) X(master_cyc) X(master_stb) X(master_we)

#define DECLARE_PIN(name) uint32_t name = 0;
struct CoreInputs {
    CORE_INPUTS(DECLARE_PIN)
};
struct CoreOutputs {
    CORE_OUTPUTS(DECLARE_PIN)
};

struct Lane {
    CoreInputs in;
    CoreOutputs out;
    std::string file;
    std::vector<uint32_t> memory, descriptors;
    bool in_marked_job = false;

    explicit Lane(const char *path) : file(path), memory(std::filesystem::file_size(path) / 4) {
        std::ifstream(file, std::ios::binary).read(bytes(), 4 * memory.size());
        const auto table = memory.end() - 1 - memory.back();
        descriptors.assign(table, memory.end() - 1);
        memory.erase(table, memory.end());
    }

    bool save() {
        return !std::ofstream(file, std::ios::binary)
                    .write(bytes(), 4 * memory.size())
                    .flush()
                    .fail();
    }

    // The memory answers a cycle after each request, with an error beyond its end.
    void serve() {
        const bool request = out.master_cyc && out.master_stb && !in.master_ack && !in.master_err;
        in.master_ack = request && out.master_adr < memory.size();
        in.master_err = request && !in.master_ack;
        if (in.master_ack) {
            if (out.master_we) {
                memory[out.master_adr] = out.master_dat_w;
            }
            in.master_dat_r = memory[out.master_adr];
        }
    }

  private:
    char *bytes() { return reinterpret_cast<char *>(memory.data()); }
};

// A core's cycle(lanes) applies their inputs, fills in their outputs and then clocks.
template <class Core> class CoreBench {
  public:
    // The arguments are the most cycles that a job may take, and each lane's file.
    CoreBench(Core &core, char **arguments, char **end)
        : core_(core), cycle_limit_(std::stoull(*arguments)), lanes_(arguments + 1, end) {
        for (const bool reset : {true, true, false}) {
            for (Lane &lane : lanes_) {
                lane.in.sys_rst = reset;
            }
            idle(1);
        }
        write(LP_REGISTER_IRQ_ENABLE, 1);
    }

    size_t jobs() const { return lanes_[0].descriptors.size(); }

    // A job that overruns the limit is reported as busy.
    void run_job(size_t job) {
        for (Lane &lane : lanes_) {
            lane.in.slave_dat_w = lane.descriptors[job] & ~1u;
        }
        access(LP_REGISTER_JOB, true);
        const auto busy = [](const Lane &lane) { return !lane.out.irq; };
        for (uint64_t left = cycle_limit_; left && std::any_of(lanes_.begin(), lanes_.end(), busy);
             --left) {
            for (Lane &lane : lanes_) {
                lane.in_marked_job = lane.descriptors[job] & 1 && busy(lane);
            }
            idle(1);
        }
        for (Lane &lane : lanes_) {
            lane.in_marked_job = false;
        }
        write(LP_REGISTER_IRQ_PENDING, 1);
        access(LP_REGISTER_STATUS, false);
        std::vector<uint32_t> statuses;
        for (const Lane &lane : lanes_) {
            statuses.push_back(lane.out.slave_dat_r);
        }
        access(LP_REGISTER_CYCLES, false);
        for (size_t lane = 0; lane < lanes_.size(); ++lane) {
            std::printf("%u %u\n", statuses[lane], lanes_[lane].out.slave_dat_r);
        }
    }

    void idle(unsigned cycles) {
        while (cycles--) {
            core_.cycle(lanes_);
            for (Lane &lane : lanes_) {
                lane.serve();
            }
        }
    }

    bool save() {
        return std::all_of(lanes_.begin(), lanes_.end(), [](Lane &lane) { return lane.save(); });
    }

  private:
    void write(uint32_t offset, uint32_t value) {
        for (Lane &lane : lanes_) {
            lane.in.slave_dat_w = value;
        }
        access(offset, true);
    }

    // The registers answer in the cycle after a request.
    void access(uint32_t offset, bool writing) {
        for (Lane &lane : lanes_) {
            lane.in.slave_adr = offset / 4;
            lane.in.slave_we = writing;
            lane.in.slave_cyc = lane.in.slave_stb = 1;
        }
        idle(2);
        for (Lane &lane : lanes_) {
            lane.in.slave_cyc = lane.in.slave_stb = 0;
        }
    }

    Core &core_;
    uint64_t cycle_limit_;
    std::vector<Lane> lanes_;
};
