// A levelised interpreter for the programs of host/netlist/program.py.

#pragma once

#include <algorithm>
#include <map>
#include <numeric>
#include <string>

#include "lanes.h"

struct Probe {
    bool on_change;
    Bus nets;
};

class Netlist {
  public:
    size_t wires = 0; // The nets below this are counted.
    unsigned glitch_period = 0;
    std::vector<Probe> probes;
    std::vector<Lanes> values;

    Netlist(std::istream &in, unsigned lanes) : lanes_(ALL_LANES >> (64 - lanes)) {
        size_t nets = 0;
        in >> nets >> wires >> glitch_period;
        values.resize(nets);
        values[1] = ALL_LANES;
        for (std::string kind; in >> kind;) {
            parse(kind, in);
        }
        next_.resize(flops_.size());
        prepare_stepping();
    }

    const Bus &port(const std::string &name) const { return ports_.at(name); }

    void settle() { run(settling_); }

    // With unit delay, `propagate` works out what the slow outputs will be, and `advance` makes
    // them so. It returns false once nothing changes.
    void propagate() { run(stepping_); }

    bool advance() {
        const Lanes *coming = &values[values.size() - delayed_.size()];
        Lanes changed = 0;
        for (const Net net : delayed_) {
            changed |= values[net] ^ *coming;
            values[net] = *coming++;
        }
        return changed & lanes_;
    }

    // Everything samples its inputs before anything changes, so a RAM reads its old contents.
    void clock() {
        Lanes *const now = values.data(), *next = next_.data();
        for (const Flop &flop : flops_) {
            *next++ = now[flop.d];
        }
        for (Ram &ram : rams_) {
            const Lanes writing = now[ram.write_enable] & lanes_;
            for_each_word(now, ram.write_address, writing, [&](uint64_t address, Lanes lanes) {
                Lanes *bit = &ram.contents[address * ram.data.size()];
                for (const Net net : ram.data) {
                    *bit ^= (*bit ^ now[net]) & lanes;
                    ++bit;
                }
            });
        }
        next = next_.data();
        for (const Flop &flop : flops_) {
            now[flop.q] = *next++;
        }
    }

  private:
    // Up to so many, it is quicker to take the lanes one at a time.
    static constexpr unsigned FEW_LANES = 3;

    struct Gate {
        Net a, b, c, d, output;
    };
    struct WordCell {
        size_t gates_before;
        int ram; // Or -1, for a multiplier.
        Bus a, b, output;
    };
    struct Program {
        std::vector<Gate> gates;
        std::vector<WordCell> word_cells;
    };
    struct Flop {
        Net d, q;
    };
    struct Ram {
        Net write_enable;
        Bus write_address, data;
        std::vector<Lanes> contents;
    };

    void parse(const std::string &kind, std::istream &in) {
        if (kind == "Gate") {
            Gate &gate = settling_.gates.emplace_back();
            in >> gate.a >> gate.b >> gate.c >> gate.d >> gate.output;
        } else if (kind == "Multiply") {
            WordCell &cell = add_word_cell(-1);
            in >> cell.a >> cell.b >> cell.output;
        } else if (kind == "Ram") {
            WordCell &cell = add_word_cell(rams_.size());
            Ram &ram = rams_.emplace_back();
            in >> ram.write_enable >> ram.write_address >> ram.data >> cell.a >> cell.output;
            ram.contents.resize(ram.data.size() << cell.a.size());
        } else if (kind == "Flop") {
            Flop &flop = flops_.emplace_back();
            bool initial = false;
            in >> flop.d >> flop.q >> initial;
            values[flop.q] = initial ? ALL_LANES : 0;
        } else if (kind == "Probe") {
            Probe &probe = probes.emplace_back();
            in >> probe.on_change >> probe.nets;
        } else if (kind == "Delayed") {
            in >> delayed_;
        } else {
            std::string name;
            in >> name >> ports_[name];
        }
    }

    WordCell &add_word_cell(int ram) {
        return settling_.word_cells.emplace_back(WordCell{settling_.gates.size(), ram, {}, {}, {}});
    }

    // The same program, with each slow output written to a place of its own after the nets.
    void prepare_stepping() {
        Bus place(values.size());
        std::iota(place.begin(), place.end(), 0);
        for (const Net net : delayed_) {
            place[net] = values.size();
            values.push_back(0);
        }
        stepping_ = settling_;
        for (Gate &gate : stepping_.gates) {
            gate.output = place[gate.output];
        }
        for (WordCell &cell : stepping_.word_cells) {
            for (Net &net : cell.output) {
                net = place[net];
            }
        }
    }

    void run(const Program &program) {
        const Gate *const gates = program.gates.data();
        size_t done = 0;
        for (const WordCell &cell : program.word_cells) {
            run_gates(gates + done, gates + cell.gates_before);
            done = cell.gates_before;
            cell.ram < 0 ? multiply(cell) : read_ram(cell);
        }
        run_gates(gates + done, gates + program.gates.size());
    }

    void run_gates(const Gate *gate, const Gate *end) {
        Lanes *const now = values.data();
        for (; gate != end; ++gate) {
            now[gate->output] = now[gate->a] ^ (now[gate->b] & (now[gate->c] ^ now[gate->d]));
        }
    }

    void multiply(const WordCell &cell) {
        if (lanes_ >> FEW_LANES) {
            return multiply_in_all_lanes(cell);
        }
        const auto operand = [this](const Bus &bus, unsigned lane) {
            const unsigned spare = 64 - bus.size();
            return static_cast<int64_t>(read_lane(values.data(), bus, lane) << spare) >> spare;
        };
        for (Lanes left = lanes_; left; left &= left - 1) {
            const unsigned lane = first_lane(left);
            const int64_t product = operand(cell.a, lane) * operand(cell.b, lane);
            write_lane(values.data(), cell.output, lane, product);
        }
    }

    // Each factor has at most 32 bits.
    void multiply_in_all_lanes(const WordCell &cell) {
        uint64_t rows[64];
        for (size_t bit = 0; bit < 32; ++bit) {
            rows[bit] = values[cell.a[std::min(bit, cell.a.size() - 1)]];
            rows[32 + bit] = values[cell.b[std::min(bit, cell.b.size() - 1)]];
        }
        transpose(rows);
        for (uint64_t &row : rows) {
            row = int64_t{static_cast<int32_t>(row)} * static_cast<int32_t>(row >> 32);
        }
        transpose(rows);
        for (size_t bit = 0; bit < cell.output.size(); ++bit) {
            values[cell.output[bit]] = rows[bit];
        }
    }

    void read_ram(const WordCell &cell) {
        const size_t width = cell.output.size();
        word_.assign(width, 0);
        for_each_word(values.data(), cell.a, lanes_, [&](uint64_t address, Lanes lanes) {
            const Lanes *__restrict stored = &rams_[cell.ram].contents[address * width];
            Lanes *__restrict word = word_.data();
            for (size_t bit = 0; bit < width; ++bit) {
                word[bit] |= stored[bit] & lanes;
            }
        });
        for (size_t bit = 0; bit < width; ++bit) {
            values[cell.output[bit]] = word_[bit];
        }
    }

    Lanes lanes_;
    Program settling_, stepping_;
    Bus delayed_;
    std::vector<Flop> flops_;
    std::vector<Ram> rams_;
    std::vector<Lanes> next_, word_;
    std::map<std::string, Bus> ports_;
};
