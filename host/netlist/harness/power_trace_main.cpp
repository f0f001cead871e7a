// A core's mapped netlist on the test bench, with the energy of each cycle of its marked jobs.
//
// Usage: PROGRAM NETLIST_FILE PRICES_FILE TRACES_FILE CYCLE_LIMIT MEMORY_FILE...
// The prices are the number of parts and then, for each class of event, its slots and what one
// costs each part. A cycle becomes a row of floats: whether microcode runs, the energy in each of
// the 64 lanes, and then each part's energy in the even lanes together and in the odd ones.

#include "meter.h"
#include "netlist_core.h"

namespace {

constexpr unsigned LANES = 64;
constexpr Lanes EVEN_LANES = 0x5555555555555555;

// Bit i of a lane's count is in plane i.
struct Tally {
    Lanes planes[32] = {};

    void add(Lanes events, unsigned plane) {
        for (; events; ++plane) {
            events &= ~(planes[plane] ^= events);
        }
    }

    // A full adder, whose carry is worth two of its inputs.
    Lanes carry_of(unsigned plane, Lanes a, Lanes b) {
        const Lanes differ = a ^ b, carry = (a & b) | (differ & planes[plane]);
        planes[plane] ^= differ;
        return carry;
    }

    template <unsigned Plane> Lanes carry_from(const Lanes *events, const Net *slots) {
        if constexpr (Plane == 0) {
            return carry_of(0, events[slots[0]], events[slots[1]]);
        } else {
            const Lanes first = carry_from<Plane - 1>(events, slots);
            return carry_of(Plane, first, carry_from<Plane - 1>(events, slots + (1 << Plane)));
        }
    }

    Tally(const Lanes *events, const Bus &slots) {
        size_t at = 0;
        for (; at + 32 <= slots.size(); at += 32) {
            add(carry_from<4>(events, &slots[at]), 5);
        }
        for (; at < slots.size(); ++at) {
            add(events[slots[at]], 0);
        }
    }
};

class Pricer {
  public:
    explicit Pricer(std::istream &in) {
        in >> parts_;
        for (Class each; in >> each.slots; classes_.push_back(each)) {
            each.by_part.resize(parts_);
            for (float &price : each.by_part) {
                in >> price;
            }
            each.price = std::accumulate(each.by_part.begin(), each.by_part.end(), 0.0f);
        }
        for (unsigned byte = 0; byte < 256; ++byte) {
            for (unsigned bit = 0; bit < 8; ++bit) {
                bits_of_[byte][bit] = byte >> bit & 1;
            }
        }
    }

    const std::vector<float> &row(const std::vector<Lanes> &events, bool is_running) {
        row_.assign(1 + LANES + 2 * parts_, 0);
        row_[0] = is_running;
        for (const Class &each : classes_) {
            const Tally tally(events.data(), each.slots);
            float even = 0, odd = 0;
            for (unsigned plane = 0; each.slots.size() >> plane; ++plane) {
                if (const Lanes lanes = tally.planes[plane]) {
                    const float count = 1 << plane;
                    charge(lanes, count * each.price);
                    even += count * __builtin_popcountll(lanes & EVEN_LANES);
                    odd += count * __builtin_popcountll(lanes & ~EVEN_LANES);
                }
            }
            for (size_t part = 0; part < parts_; ++part) {
                row_[1 + LANES + part] += even * each.by_part[part];
                row_[1 + LANES + parts_ + part] += odd * each.by_part[part];
            }
        }
        return row_;
    }

  private:
    struct Class {
        Bus slots;
        std::vector<float> by_part;
        float price;
    };

    void charge(Lanes lanes, float price) {
        float *__restrict energy = &row_[1];
        for (unsigned first = 0; first < LANES; first += 8) {
            const float *__restrict bits = bits_of_[lanes >> first & 0xff];
            for (unsigned bit = 0; bit < 8; ++bit) {
                energy[first + bit] += price * bits[bit];
            }
        }
    }

    size_t parts_ = 0;
    std::vector<Class> classes_;
    std::vector<float> row_;
    float bits_of_[256][8];
};

} // namespace

int main(int argc, char **argv) {
    const unsigned lanes = argc - 5;
    std::ifstream description(argv[1]), prices(argv[2]);
    std::ofstream traces(argv[3], std::ios::binary);
    Netlist netlist(description, lanes);
    Pricer pricer(prices);
    std::vector<Lanes> before(netlist.wires), events(netlist.wires + netlist.probes.size());

    NetlistCore core(netlist, lanes);
    core.settle = [&](Lanes running, Lanes marked) {
        netlist.settle();
        if (marked) {
            find_events(netlist, before, marked, events);
            const std::vector<float> &row = pricer.row(events, running);
            traces.write(reinterpret_cast<const char *>(row.data()), row.size() * sizeof(float));
        }
        std::copy_n(netlist.values.begin(), before.size(), before.begin());
    };
    CoreBench bench(core, argv + 4, argv + argc);
    for (size_t job = 0; job < bench.jobs(); ++job) {
        bench.run_job(job);
    }
    return !(bench.save() && traces.flush());
}
