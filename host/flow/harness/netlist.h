// A levelised zero-delay interpreter for the primitives of host/power/primitives.py.

#pragma once

#include <array>
#include <cstdint>
#include <istream>
#include <map>
#include <ostream>
#include <string>
#include <vector>

using Net = uint32_t;
using Bus = std::vector<Net>; // Lowest bit first.

inline std::istream &operator>>(std::istream &in, Bus &bus) {
    size_t width = 0;
    in >> width;
    bus.resize(width);
    for (Net &net : bus) {
        in >> net;
    }
    return in;
}

struct Activity {
    uint64_t cycles = 0;
    std::vector<uint32_t> toggles;       // By net.
    std::vector<uint32_t> active_cycles; // By probe.
};

inline std::ostream &operator<<(std::ostream &out, const Activity &activity) {
    out << activity.cycles << '\n';
    for (const auto *counts : {&activity.toggles, &activity.active_cycles}) {
        for (uint32_t count : *counts) {
            out << count << ' ';
        }
        out << '\n';
    }
    return out;
}

class Netlist {
  public:
    explicit Netlist(std::istream &in) {
        size_t nets = 0;
        in >> nets;
        values_.resize(nets);
        values_[1] = 1;
        for (std::string kind; in >> kind;) {
            parse(kind, in);
        }
        previous_ = values_;
        next_.resize(flops_.size());
    }

    const Bus &port(const std::string &name) const { return ports_.at(name); }

    Activity new_activity() const {
        return {0, std::vector<uint32_t>(values_.size()), std::vector<uint32_t>(probes_.size())};
    }

    uint64_t read(const Bus &bus) const {
        uint64_t word = 0;
        for (size_t bit = 0; bit < bus.size(); ++bit) {
            word |= uint64_t{values_[bus[bit]]} << bit;
        }
        return word;
    }

    void write(const Bus &bus, uint64_t word) {
        uint8_t *const values = values_.data();
        for (const Net net : bus) {
            values[net] = word & 1;
            word >>= 1;
        }
    }

    void settle() {
        size_t done = 0;
        for (const WordCell &cell : word_cells_) {
            evaluate_luts(done, cell.luts_before);
            done = cell.luts_before;
            write(cell.output, evaluate(cell));
        }
        evaluate_luts(done, luts_.size());
    }

    // Everything samples its inputs before anything changes, so a RAM reads its old contents.
    void clock() {
        uint8_t *const values = values_.data(), *next = next_.data();
        for (const Flop &flop : flops_) {
            const uint8_t loaded = values[values[flop.enable] ? flop.d : flop.q];
            *next++ = values[flop.reset] ? flop.reset_value : loaded;
        }
        for (const WritePort &port : write_ports_) {
            if (values[port.enable]) {
                memories_[port.memory][read(port.address)] = read(port.data);
            }
        }
        next = next_.data();
        for (const Flop &flop : flops_) {
            values[flop.q] = *next++;
        }
    }

    // Call once a cycle, when settled. Adds what changed since the last call to `activity`, if any.
    void observe(Activity *activity) {
        if (activity) {
            ++activity->cycles;
            const uint8_t *__restrict now = values_.data(), *__restrict before = previous_.data();
            uint32_t *__restrict toggles = activity->toggles.data();
            for (size_t net = 0, nets = values_.size(); net < nets; ++net) {
                toggles[net] += now[net] ^ before[net];
            }
            for (size_t index = 0; index < probes_.size(); ++index) {
                activity->active_cycles[index] += is_active(probes_[index]);
            }
        }
        previous_ = values_;
    }

  private:
    struct Lut {
        uint64_t table;
        std::array<Net, 6> inputs;
        Net output;
    };
    struct WordCell {
        enum Kind { MULTIPLY, ADD, READ } kind;
        size_t luts_before, memory;
        Bus a, b, output;
    };
    struct Flop {
        Net d, enable, reset, q;
        unsigned reset_value;
    };
    struct WritePort {
        size_t memory;
        Net enable;
        Bus address, data;
    };
    struct Probe {
        bool on_change;
        Bus nets;
    };

    void parse(const std::string &kind, std::istream &in) {
        if (kind == "Lut") {
            Lut &lut = luts_.emplace_back();
            Bus inputs;
            in >> lut.table >> inputs >> lut.output;
            std::copy(inputs.begin(), inputs.end(), lut.inputs.begin());
        } else if (kind == "Multiply" || kind == "Add") {
            WordCell &cell = add_word_cell(kind == "Add" ? WordCell::ADD : WordCell::MULTIPLY);
            in >> cell.a >> cell.b >> cell.output;
        } else if (kind == "ReadPort") {
            WordCell &cell = add_word_cell(WordCell::READ);
            in >> cell.memory >> cell.a >> cell.output;
        } else if (kind == "Flop") {
            Flop &flop = flops_.emplace_back();
            unsigned initial = 0;
            in >> flop.d >> flop.q >> flop.enable >> flop.reset >> flop.reset_value >> initial;
            values_[flop.q] = initial;
        } else if (kind == "WritePort") {
            WritePort &port = write_ports_.emplace_back();
            in >> port.memory >> port.enable >> port.address >> port.data;
        } else if (kind == "Memory") {
            size_t depth = 0;
            in >> depth;
            memories_.emplace_back(depth);
        } else if (kind == "Probe") {
            Probe &probe = probes_.emplace_back();
            in >> probe.on_change >> probe.nets;
        } else {
            std::string name;
            in >> name >> ports_[name];
        }
    }

    WordCell &add_word_cell(WordCell::Kind kind) {
        return word_cells_.emplace_back(WordCell{kind, luts_.size(), 0, {}, {}, {}});
    }

    void evaluate_luts(size_t first, size_t end) {
        uint8_t *const values = values_.data();
        for (const Lut *lut = luts_.data() + first, *stop = luts_.data() + end; lut != stop;
             ++lut) {
            unsigned row = 0;
            for (unsigned input = 0; input < lut->inputs.size(); ++input) {
                row |= values[lut->inputs[input]] << input;
            }
            values[lut->output] = lut->table >> row & 1;
        }
    }

    int64_t read_signed(const Bus &bus) const {
        const unsigned spare = 64 - bus.size();
        return static_cast<int64_t>(read(bus) << spare) >> spare;
    }

    uint64_t evaluate(const WordCell &cell) const {
        switch (cell.kind) {
        case WordCell::MULTIPLY:
            return read_signed(cell.a) * read_signed(cell.b);
        case WordCell::ADD:
            return read_signed(cell.a) + read_signed(cell.b);
        default:
            return memories_[cell.memory][read(cell.a)];
        }
    }

    bool is_active(const Probe &probe) const {
        for (const Net net : probe.nets) {
            if (values_[net] != (probe.on_change ? previous_[net] : 0)) {
                return true;
            }
        }
        return false;
    }

    std::vector<uint8_t> values_, previous_, next_;
    std::vector<Lut> luts_;
    std::vector<WordCell> word_cells_;
    std::vector<Flop> flops_;
    std::vector<WritePort> write_ports_;
    std::vector<std::vector<uint64_t>> memories_;
    std::vector<Probe> probes_;
    std::map<std::string, Bus> ports_;
};
