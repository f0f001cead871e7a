// A mesh made of many copies of one tile's Verilator model. simulator.py writes its input.
//
// Usage: PROGRAM [TRACE_FILE]
// It loads every tile at once, and runs until nothing can move or the cycles are spent.

#include <array>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <memory>
#include <vector>

#include "Vtop.h"

namespace {

constexpr unsigned SIDES = 4, STATES = 3, HALTED = 0, NO_TILE = -1;

// What wiring.py and isa.py say, and the limits of this run.
struct Settings {
    unsigned tracks, track_bits, valid_bit, credit_bit, fifo_words;
    uint64_t max_cycles;
    uint64_t window_from, window_to; // Counting runs between these numbers of output words.
};

struct Tile {
    std::unique_ptr<Vtop> model = std::make_unique<Vtop>();
    Vtop &m = *model;
    std::array<QData *, SIDES> in{&m.north_in, &m.east_in, &m.south_in, &m.west_in};
    std::array<QData *, SIDES> out{&m.north_out, &m.east_out, &m.south_out, &m.west_out};
    std::array<unsigned, SIDES> neighbours{};
    std::vector<std::pair<uint32_t, uint32_t>> loads;
    std::vector<uint64_t> counts; // Cycles in each state, then words on each wire that leaves.
};

struct Stream {
    unsigned tile, side, shift;
    std::vector<uint32_t> words;
    size_t sent = 0, read = 0; // Of an input: into the mesh, and by its core.
};

class Mesh {
  public:
    explicit Mesh(std::istream &in) {
        in >> s_.tracks >> s_.track_bits >> s_.valid_bit >> s_.credit_bit >> s_.fifo_words >>
            s_.max_cycles >> s_.window_from >> s_.window_to;
        tiles_.resize(number(in));
        for (Tile &tile : tiles_) {
            for (unsigned &neighbour : tile.neighbours) {
                neighbour = number(in);
            }
            tile.loads.resize(number(in));
            for (auto &[address, word] : tile.loads) {
                in >> address >> word;
            }
            tile.counts.resize(STATES + SIDES * s_.tracks);
        }
        for (auto *streams : {&inputs_, &outputs_}) {
            streams->resize(number(in));
            for (Stream &stream : *streams) {
                in >> stream.tile >> stream.side >> stream.shift;
                stream.words.resize(number(in));
                for (uint32_t &word : stream.words) {
                    in >> word;
                }
            }
        }
    }

    std::ofstream trace;

    void load() {
        size_t longest = 0;
        for (const Tile &tile : tiles_) {
            longest = std::max(longest, tile.loads.size());
        }
        for (size_t step = 0; step <= longest; ++step) {
            for (Tile &tile : tiles_) {
                tile.m.sys_rst = step == 0;
                tile.m.load = step > 0 && step <= tile.loads.size();
                if (tile.m.load) {
                    std::tie(tile.m.load_address, tile.m.load_word) = tile.loads[step - 1];
                }
                clock(tile, false);
            }
        }
    }

    void run() {
        for (; cycles_ < s_.max_cycles && !quiet_; ++cycles_) {
            const bool counted = words_out_ >= s_.window_from && words_out_ < s_.window_to;
            if (words_out_ >= s_.window_to) {
                trace.close();
            }
            window_cycles_ += counted;
            quiet_ = true;
            connect();
            serve_streams(counted);
            for (Tile &tile : tiles_) {
                tile.m.load = 0;
                tile.m.run = 1;
                clock(tile, counted);
            }
        }
    }

    void report(std::ostream &out) const {
        out << quiet_ << ' ' << busy_cycles_ << ' ' << window_cycles_ << ' ' << starved_ << '\n';
        for (const Stream &stream : inputs_) {
            out << stream.words.size() - stream.read << '\n';
        }
        for (const Stream &stream : outputs_) {
            print(out, stream.words);
        }
        for (const Tile &tile : tiles_) {
            out << +tile.m.waits << ' ' << +tile.m.counter << ' ';
            print(out, tile.counts);
        }
    }

  private:
    static int64_t number(std::istream &in) {
        int64_t value = 0;
        in >> value;
        return value;
    }

    template <class Numbers> static void print(std::ostream &out, const Numbers &numbers) {
        for (const auto each : numbers) {
            out << each << ' ';
        }
        out << '\n';
    }

    // A tile's buses leave from registers, so the order of the tiles does not matter.
    void connect() {
        for (Tile &tile : tiles_) {
            for (unsigned side = 0; side < SIDES; ++side) {
                const unsigned other = tile.neighbours[side];
                *tile.in[side] = other == NO_TILE ? 0 : *tiles_[other].out[(side + 2) % SIDES];
            }
        }
    }

    void serve_streams(bool counted) {
        for (Stream &stream : inputs_) {
            Tile &tile = tiles_[stream.tile];
            stream.read += *tile.out[stream.side] >> stream.shift >> s_.credit_bit & 1;
            if (stream.sent == stream.words.size()) {
                starved_ |= counted;
            } else if (stream.sent - stream.read < s_.fifo_words) {
                const QData track = stream.words[stream.sent++] | 1 << s_.valid_bit;
                *tile.in[stream.side] |= track << stream.shift;
                quiet_ = false;
            }
        }
        for (Stream &stream : outputs_) {
            Tile &tile = tiles_[stream.tile];
            if (const QData track = *tile.out[stream.side] >> stream.shift;
                track >> s_.valid_bit & 1) {
                stream.words.push_back(track & ((1 << s_.valid_bit) - 1));
                *tile.in[stream.side] |= QData{1} << s_.credit_bit << stream.shift;
                ++words_out_;
                busy_cycles_ = cycles_ + 1;
            }
        }
    }

    void clock(Tile &tile, bool counted) {
        Vtop &m = tile.m;
        m.sys_clk = 0;
        m.eval();
        if (trace.is_open()) { // In the order of TILE_INPUTS and TILE_OUTPUTS.
            const uint64_t pins[] = {m.north_in,  m.east_in,   m.south_in, m.west_in,
                                     m.sys_rst,   m.run,       m.load,     m.load_address,
                                     m.load_word, m.north_out, m.east_out, m.south_out,
                                     m.west_out,  m.state,     m.waits,    m.counter};
            trace.write(reinterpret_cast<const char *>(pins), sizeof pins);
        }
        quiet_ &= m.state == HALTED;
        tile.counts[m.state] += counted;
        for (unsigned wire = 0; wire < SIDES * s_.tracks; ++wire) {
            const QData track = *tile.out[wire / s_.tracks] >> wire % s_.tracks * s_.track_bits;
            tile.counts[STATES + wire] += counted && track >> s_.valid_bit & 1;
            quiet_ &= !((track >> s_.valid_bit | track >> s_.credit_bit) & 1);
        }
        m.sys_clk = 1;
        m.eval();
    }

    Settings s_{};
    std::vector<Tile> tiles_;
    std::vector<Stream> inputs_, outputs_;
    uint64_t cycles_ = 0, busy_cycles_ = 0, window_cycles_ = 0, words_out_ = 0;
    bool quiet_ = false, starved_ = false;
};

} // namespace

int main(int count, char **arguments) {
    Mesh mesh(std::cin);
    if (count > 1) {
        mesh.trace.exceptions(std::ios::badbit);
        mesh.trace.open(arguments[1], std::ios::binary);
    }
    mesh.load();
    mesh.run();
    mesh.report(std::cout);
}
