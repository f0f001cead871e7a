// Settles a netlist once a cycle, and counts what switches in each lane.

#pragma once

#include <utility>

#include "counters.h"
#include "netlist.h"

// Counts over some cycles. A row has the cycles, a zero, then a count per wire and per probe:
// the first two stand where the constant nets would.
struct Window {
    Counters settled;  // Over every cycle, with zero delay.
    Counters glitches; // Over the sampled cycles: the pairs of toggles that unit delay adds.
    uint32_t phase = 0;

    explicit Window(size_t size) : settled(size), glitches(size) {}

    void write(std::ostream &out, unsigned lane) const {
        settled.write(out, lane);
        glitches.write(out, lane);
    }
};

// Fills a row with the lanes in which each wire has toggled, and in which each probe is active.
inline void find_events(const Netlist &netlist, const std::vector<Lanes> &earlier, Lanes counting,
                        std::vector<Lanes> &events) {
    const Lanes *__restrict now = netlist.values.data(), *__restrict before = earlier.data();
    Lanes *__restrict event = events.data();
    const size_t wires = earlier.size();
    for (size_t net = 0; net < wires; ++net) {
        event[net] = (now[net] ^ before[net]) & counting;
    }
    size_t index = wires;
    for (const Probe &probe : netlist.probes) {
        Lanes active = 0;
        for (const Net net : probe.nets) {
            active |= probe.on_change ? event[net] : now[net];
        }
        event[index++] = active & counting;
    }
    event[0] = counting;
}

class Meter {
  public:
    explicit Meter(Netlist &netlist)
        : netlist_(netlist), before_(netlist.wires),
          events_(netlist.wires + netlist.probes.size()) {}

    Window new_window() const { return Window(events_.size()); }

    // Call after the clock edge and the new inputs. Counts this cycle in `window`, if there is one,
    // for the lanes in `counting`.
    void settle(Window *window, Lanes counting) {
        const bool counted = window && counting;
        if (counted && is_sampled(*window)) {
            settle_in_steps(window->glitches, counting);
        } else {
            netlist_.settle();
        }
        if (counted) {
            find_events(netlist_, before_, counting, events_);
            window->settled.add(events_);
        }
        std::copy_n(netlist_.values.begin(), before_.size(), before_.begin());
    }

  private:
    // Steps of the golden ratio spread the samples evenly over a loop of any length.
    bool is_sampled(Window &window) const {
        window.phase += 0x9e3779b9;
        return window.phase <= UINT32_MAX / netlist_.glitch_period;
    }

    // A net that returns to the value that it started the cycle with has glitched once.
    void settle_in_steps(Counters &glitches, Lanes counting) {
        const size_t wires = before_.size();
        astray_.assign(wires, 0);
        Lanes first_step = counting;
        do {
            netlist_.propagate();
            const Lanes *__restrict now = netlist_.values.data(), *__restrict before =
                                                                      before_.data();
            Lanes *__restrict event = events_.data(), *__restrict astray = astray_.data();
            for (size_t net = 0; net < wires; ++net) {
                const Lanes differs = (now[net] ^ before[net]) & counting;
                event[net] = astray[net] & ~differs;
                astray[net] = differs;
            }
            std::fill(events_.begin() + wires, events_.end(), 0);
            event[0] = std::exchange(first_step, 0);
            glitches.add(events_);
        } while (netlist_.advance());
    }

    Netlist &netlist_;
    std::vector<Lanes> before_, astray_, events_;
};
