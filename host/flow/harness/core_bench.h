// A test bench for a core alone: a memory on its master port, and a CPU's accesses on the other.
//
// Usage: PROGRAM MEMORY_FILE CYCLE_LIMIT DESCRIPTOR_ADDRESS...
// Runs each job, prints "status cycles" for it, and writes the memory back to its file.
// The core is any class with Verilator's port members and eval().

#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "litepair_registers.h"

template <class Core> class CoreBench {
  public:
    CoreBench(Core &core, const char *memory_file, uint64_t cycle_limit)
        : core_(core), memory_file_(memory_file), cycles_left_(cycle_limit),
          memory_(std::filesystem::file_size(memory_file) / sizeof(uint32_t)) {
        std::ifstream(memory_file_, std::ios::binary).read(memory_bytes(), memory_size());
        core_.slave_cyc = core_.slave_stb = core_.master_ack = core_.master_err = 0;
        core_.sys_rst = 1;
        idle(2);
        core_.sys_rst = 0;
        access(LP_REGISTER_IRQ_ENABLE, true, 1);
    }

    ~CoreBench() {
        std::ofstream(memory_file_, std::ios::binary).write(memory_bytes(), memory_size());
    }

    void run_job(uint32_t descriptor) {
        access(LP_REGISTER_JOB, true, descriptor);
        while (!core_.irq) {
            tick();
        }
        access(LP_REGISTER_IRQ_PENDING, true, 1);
        const uint32_t status = access(LP_REGISTER_STATUS, false, 0);
        std::printf("%u %u\n", status, access(LP_REGISTER_CYCLES, false, 0));
    }

    void idle(unsigned cycles) {
        while (cycles--) {
            tick();
        }
    }

  private:
    char *memory_bytes() { return reinterpret_cast<char *>(memory_.data()); }
    size_t memory_size() const { return memory_.size() * sizeof(uint32_t); }

    uint32_t access(uint32_t offset, bool write, uint32_t value) {
        core_.slave_adr = offset / 4;
        core_.slave_we = write;
        core_.slave_dat_w = value;
        core_.slave_cyc = core_.slave_stb = 1;
        do {
            tick();
        } while (!acknowledged_);
        core_.slave_cyc = core_.slave_stb = 0;
        return read_value_;
    }

    // The memory answers a cycle after each request, with an error beyond its end.
    void tick() {
        if (!cycles_left_--) {
            std::fputs("the job did not end within its cycle limit\n", stderr);
            std::exit(EXIT_FAILURE);
        }
        core_.sys_clk = 0;
        core_.eval();
        acknowledged_ = core_.slave_ack;
        read_value_ = core_.slave_dat_r;
        const bool request =
            core_.master_cyc && core_.master_stb && !core_.master_ack && !core_.master_err;
        const uint32_t address = core_.master_adr;
        const bool served = request && address < memory_.size();
        if (served && core_.master_we) {
            memory_[address] = core_.master_dat_w;
        }

        core_.sys_clk = 1;
        core_.eval();
        core_.master_ack = served;
        core_.master_err = request && !served;
        if (served) {
            core_.master_dat_r = memory_[address];
        }
    }

    Core &core_;
    std::string memory_file_;
    uint64_t cycles_left_;
    std::vector<uint32_t> memory_;
    bool acknowledged_ = false;
    uint32_t read_value_ = 0;
};
