// The simulated SoC, with its state open to reading, changing, saving and restoring.
// Each line of input is a command, which gets one line of output. Text goes as hex.

#include <cstring>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "Vtop.h"
#include "Vtop__Syms.h"
#include "verilated_syms.h"

// Verilator's own pass that recomputes all combinational logic, as is needed after a change.
void Vtop___024root___eval_settle(Vtop___024root *root);

extern "C" double xadc_volts(int) { return 0; }

namespace {

constexpr unsigned IDLE_POLLS = 16, RESET_CYCLES = 64;
constexpr uint64_t PATIENCE_CYCLES = 20'000'000;

// A lasting fault: a bit that is held at a value, or that is inverted as it is written.
struct Fault {
    char *byte = nullptr, mask = 0, held = 0;
    const char *is_written = nullptr;
};

struct Terminal {
    std::string input, output;
    uint64_t cycles = 0, working_cycles = 0;
    unsigned polls = 0;
};

Vtop soc;
Terminal terminal, saved_terminal;
std::vector<char> saved_state;
Fault fault;

char *state() { return reinterpret_cast<char *>(soc.rootp->vlSymsp); }

void spoil(bool is_written) {
    const char wrong = fault.is_written ? -is_written : *fault.byte ^ fault.held;
    if (wrong & fault.mask) {
        *fault.byte ^= fault.mask;
        Vtop___024root___eval_settle(soc.rootp);
    }
}

void step() {
    soc.in_valid = !soc.reset && !terminal.input.empty();
    soc.in_data = soc.in_valid ? terminal.input[0] : 0;
    soc.eval();
    if (soc.out_valid) {
        terminal.output += soc.out_data;
    }
    const bool is_busy = soc.in_valid || soc.out_valid || soc.working;
    terminal.polls = is_busy ? 0 : terminal.polls + soc.polling;
    if (soc.in_valid && soc.in_ready) {
        terminal.input.erase(0, 1);
    }
    terminal.cycles++;
    terminal.working_cycles += soc.working;
    const bool is_written = fault.is_written && *fault.is_written;
    soc.cpu_clock = 1;
    soc.eval();
    if (fault.byte) {
        spoil(is_written);
    }
    soc.cpu_clock = 0;
}

template <class Condition> void run_until(Condition is_reached) {
    for (uint64_t left = PATIENCE_CYCLES; left && !is_reached(); left--) {
        step();
    }
}

// Returns the byte that holds a bit of a signal, or of one word of a memory.
char &byte_of(const std::string &name, size_t index, size_t bit) {
    const auto *scope = soc.contextp()->scopeFind("TOP.litepair");
    const VerilatedVar *variable = scope->varFind(name.c_str());
    return static_cast<char *>(variable->datap())[index * variable->entSize() + bit / 8];
}

void print_output() {
    std::cout << "0x";
    for (const unsigned char byte : terminal.output) {
        std::cout << "0123456789abcdef"[byte >> 4] << "0123456789abcdef"[byte & 15];
    }
    terminal.output.clear();
}

void obey(const std::string &command, std::istream &words) {
    std::string name, strobe;
    uint64_t number = 0, bit = 0, value = 0;
    if (command == "type" && words >> name) {
        for (size_t at = 0; at < name.size(); at += 2) {
            terminal.input += std::stoi(name.substr(at, 2), nullptr, 16);
        }
        terminal.polls = terminal.cycles = terminal.working_cycles = 0;
    } else if (command == "step" && words >> number) {
        run_until([&] { return number-- == 0; });
    } else if (command == "awake" && words >> number) {
        const auto *cpu = soc.contextp()->scopeFind("TOP.litepair.VexRiscv");
        const auto *is_asleep = static_cast<char *>(cpu->varFind("CsrPlugin_inWfi")->datap());
        uint64_t awake = 0;
        for (; number; number--) {
            step();
            awake += !*is_asleep;
        }
        std::cout << awake;
    } else if (command == "work" && words >> number) {
        run_until([&] { return terminal.working_cycles >= number; });
    } else if (command == "line") {
        run_until([] { return !terminal.output.empty() && terminal.output.back() == '\n'; });
        print_output();
    } else if (command == "idle") {
        run_until([] { return terminal.polls >= IDLE_POLLS; });
        terminal.polls = 0;
        print_output();
        std::cout << " " << terminal.cycles;
    } else if (command == "reset") {
        soc.reset = 1;
        for (unsigned cycle = 0; cycle < RESET_CYCLES; cycle++) {
            step();
        }
        soc.reset = terminal.polls = 0;
    } else if (command == "read" && words >> name >> number >> bit) {
        while (bit--) {
            std::cout << (byte_of(name, number, bit) >> bit % 8 & 1);
        }
    } else if (command == "flip" && words >> name >> number >> bit) {
        byte_of(name, number, bit) ^= 1 << bit % 8;
        Vtop___024root___eval_settle(soc.rootp);
    } else if (command == "stick" && words >> name >> number >> bit >> value) {
        fault = {&byte_of(name, number, bit), char(1 << bit % 8), char(-value)};
        spoil(false);
    } else if (command == "invert" && words >> name >> bit >> strobe) {
        fault = {&byte_of(name, 0, bit), char(1 << bit % 8), 0, &byte_of(strobe, 0, 0)};
    } else if (command == "mend") {
        fault = {};
    } else if (command == "save") {
        saved_state.assign(state(), state() + sizeof(Vtop__Syms));
        saved_terminal = terminal;
    } else if (command == "restore") {
        std::memcpy(state(), saved_state.data(), saved_state.size());
        terminal = saved_terminal;
    } else if (command == "dump" && words >> name) {
        std::ofstream(name, std::ios::binary).write(state(), sizeof(Vtop__Syms));
    } else {
        std::abort();
    }
}

} // namespace

int main() {
    soc.rx = soc.sda_in = 1;
    soc.eval();
    for (std::string line, command; std::getline(std::cin, line);) {
        std::istringstream words(line);
        words >> command;
        obey(command, words);
        std::cout << std::endl;
    }
}
