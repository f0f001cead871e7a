// A whole SoC's mapped netlist, running its firmware and counting what switches.
//
// Usage: PROGRAM NETLIST_FILE COUNTS_FILE WARM_UP WINDOW CYCLE_LIMIT ROM_FILE...
// Each lane has its own ROM. Standard input's lines are typed in turn, each after the last reply,
// and the first lane's replies are printed. After the last line, a lane is counted between the
// firmware's next two readings of its clock: from WARM_UP cycles on, and for at most WINDOW.

#include <fstream>
#include <iostream>
#include <iterator>

#include "meter.h"

namespace {

// The first four windows are by two pins. In the last, the firmware polls for its next line.
enum { WORKING = 1, WAITING = 2, POLLING = 4, WINDOWS };
constexpr unsigned RESET_CYCLES = 64, SETTLE_CYCLES = 4000, POLLING_CYCLES = 2000;
constexpr size_t LINE_BYTES = 16;

class Soc {
  public:
    Soc(Netlist &netlist, unsigned lanes) : netlist_(netlist), meter_(netlist), lanes_(lanes) {}

    Lanes &pin(const char *name) { return netlist_.values[netlist_.port(name)[0]]; }
    uint64_t first_lane_of(const char *name) {
        return read_lane(netlist_.values.data(), netlist_.port(name), 0);
    }
    void drive(const char *name, uint64_t word) {
        for (const Net net : netlist_.port(name)) {
            netlist_.values[net] = word & 1 ? ALL_LANES : 0;
            word >>= 1;
        }
    }

    Window new_window() const { return meter_.new_window(); }
    void settle(Window *window = nullptr, Lanes counting = 0) { meter_.settle(window, counting); }
    void clock() { netlist_.clock(); }

    void run(unsigned cycles, Window *window = nullptr) {
        while (cycles--) {
            settle(window, ALL_LANES);
            clock();
        }
    }

    // Fills each lane's ROM, in reset.
    void start(const std::vector<std::string> &images) {
        const Bus &data = netlist_.port("rom_data");
        drive("reset", 1);
        drive("sda_in", 1);
        drive("rx", 1);
        for (size_t line = 0;; ++line) {
            Lanes writing = 0;
            for (unsigned lane = 0; lane < lanes_; ++lane) {
                const std::string &image = images[lane];
                writing |= Lanes{line * LINE_BYTES < image.size()} << lane;
                for (size_t bit = 0; writing >> lane & 1 && bit < data.size(); ++bit) {
                    const Lanes value = image[line * LINE_BYTES + bit / 8] >> bit % 8 & 1;
                    Lanes &net = netlist_.values[data[bit]];
                    net = (net & ~(Lanes{1} << lane)) | value << lane;
                }
            }
            if (!(pin("rom_write") = writing)) {
                break;
            }
            drive("rom_address", line);
            run(1);
        }
        run(RESET_CYCLES);
        drive("reset", 0);
    }

  private:
    Netlist &netlist_;
    Meter meter_;
    unsigned lanes_;
};

// Types a line when the firmware has answered the one before.
class Terminal {
  public:
    Terminal() {
        for (std::string line; std::getline(std::cin, line);) {
            lines_.push_back(line + '\n');
        }
    }

    bool has_lines() const { return !lines_.empty(); }
    bool is_on_last_line() const { return replies_ + 1 >= lines_.size() && !is_typing(); }
    bool is_done() const { return replies_ == lines_.size(); }

    void before_settling(Soc &soc) const {
        soc.drive("in_valid", is_typing());
        soc.drive("in_data", is_typing() ? lines_[replies_][typed_] : 0);
    }

    void after_settling(Soc &soc) {
        typed_ += is_typing() && soc.pin("in_ready") & 1;
        if (!is_done() && soc.pin("out_valid") & 1) {
            reply_ += static_cast<char>(soc.first_lane_of("out_data"));
            if (reply_.back() == '\n') {
                if (reply_.rfind("ok", 0) == 0 || reply_.rfind("err", 0) == 0) {
                    std::cout << reply_;
                    ++replies_, typed_ = 0;
                }
                reply_.clear();
            }
        }
    }

  private:
    bool is_typing() const { return !is_done() && typed_ < lines_[replies_].size(); }

    std::vector<std::string> lines_;
    std::string reply_;
    size_t replies_ = 0, typed_ = 0;
};

std::string contents(const char *path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

} // namespace

int main(int argc, char **argv) {
    const uint64_t warm_up = std::stoull(argv[3]), length = std::stoull(argv[4]);
    const uint64_t limit = std::stoull(argv[5]);
    std::vector<std::string> images;
    std::transform(argv + 6, argv + argc, std::back_inserter(images), contents);
    const unsigned lanes = images.size();
    std::ifstream description(argv[1]);
    Netlist netlist(description, lanes);
    Soc soc(netlist, lanes);
    Terminal terminal;
    std::vector<Window> windows(WINDOWS, soc.new_window());

    soc.start(images);
    std::vector<uint64_t> first_cycle(lanes);
    Lanes started = 0, unfinished = ALL_LANES >> (64 - lanes);
    for (uint64_t cycle = 0; (unfinished || !terminal.is_done()) && cycle < limit; ++cycle) {
        Lanes counting = 0;
        for (Lanes left = started & unfinished; left; left &= left - 1) {
            const unsigned lane = first_lane(left);
            counting |= Lanes{cycle >= first_cycle[lane]} << lane;
            unfinished &= ~(Lanes{cycle + 1 == first_cycle[lane] + length} << lane);
        }
        // These pins come straight from flip-flops, so they are known before the logic settles.
        const unsigned state = (soc.pin("busy") & 1) * WORKING + (soc.pin("waiting") & 1) * WAITING;
        terminal.before_settling(soc);
        soc.settle(&windows[state], counting);
        terminal.after_settling(soc);
        const Lanes marks = terminal.is_on_last_line() ? soc.pin("mark") & unfinished : 0;
        unfinished &= ~(marks & started);
        for (Lanes left = marks & ~started; left; left &= left - 1) {
            first_cycle[first_lane(left)] = cycle + 1 + warm_up;
        }
        started |= marks;
        if (terminal.has_lines() && terminal.is_done()) {
            unfinished = 0; // A refusal reads no clock.
        }
        soc.clock();
    }
    if (terminal.has_lines()) {
        soc.run(SETTLE_CYCLES);
        soc.run(POLLING_CYCLES, &windows[POLLING]);
    }

    std::ofstream counts(argv[2], std::ios::binary);
    for (unsigned lane = 0; lane < lanes; ++lane) {
        for (const Window &window : windows) {
            window.write(counts, lane);
        }
    }
    return !counts.flush();
}
