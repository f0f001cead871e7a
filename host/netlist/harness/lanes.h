// Sixty-four simulations side by side: a net's value has one bit for each.

#pragma once

#include <cstdint>
#include <istream>
#include <vector>

using Lanes = uint64_t;
using Net = uint32_t;
using Bus = std::vector<Net>; // Lowest bit first.

constexpr Lanes ALL_LANES = ~Lanes{0};

inline unsigned first_lane(Lanes lanes) { return __builtin_ctzll(lanes); }

inline std::istream &operator>>(std::istream &in, Bus &bus) {
    size_t width = 0;
    in >> width;
    bus.resize(width);
    for (Net &net : bus) {
        in >> net;
    }
    return in;
}

// For buses of up to 64 nets.
inline uint64_t read_lane(const Lanes *values, const Bus &bus, unsigned lane) {
    uint64_t word = 0;
    for (size_t bit = 0; bit < bus.size(); ++bit) {
        word |= (values[bus[bit]] >> lane & 1) << bit;
    }
    return word;
}

inline void write_lane(Lanes *values, const Bus &bus, unsigned lane, uint64_t word) {
    for (const Net net : bus) {
        values[net] ^= ((values[net] >> lane ^ word) & 1) << lane;
        word >>= 1;
    }
}

// Turns the values of up to 64 nets into a word for each lane, or back.
inline void transpose(uint64_t (&rows)[64]) {
    uint64_t mask = 0x00000000ffffffff;
#pragma GCC unroll 6
    for (unsigned half = 32; half; half >>= 1, mask ^= mask << half) {
        for (unsigned block = 0; block < 64; block += 2 * half) {
            for (unsigned row = block; row < block + half; ++row) {
                const uint64_t differ = (rows[row] >> half ^ rows[row + half]) & mask;
                rows[row] ^= differ << half;
                rows[row + half] ^= differ;
            }
        }
    }
}

// Calls visit(word, lanes that hold it) for each word that a bus holds among some lanes.
template <class Visit>
void for_each_word(const Lanes *values, const Bus &bus, Lanes among, Visit visit) {
    while (among) {
        const unsigned lane = first_lane(among);
        uint64_t word = 0;
        Lanes holders = among;
        for (size_t bit = 0; bit < bus.size(); ++bit) {
            const uint64_t set = values[bus[bit]] >> lane & 1;
            word |= set << bit;
            holders &= values[bus[bit]] ^ (set - 1);
        }
        visit(word, holders);
        among &= ~holders;
    }
}
