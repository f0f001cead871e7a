// Counts the toggles and the high cycles of every bit of a model's port "probe".

#pragma once

#include <fstream>
#include <type_traits>

#include "Vtop.h"
#include "counters.h"

class Probe {
  public:
    // Call once a cycle, when the logic has settled.
    void sample(const Vtop &model, bool counted) {
        for (size_t word = 0; word < WORDS; ++word) {
            const Lanes now = model.probe[word];
            changed_[word] = now ^ before_[word];
            before_[word] = high_[word] = now;
        }
        if (counted) {
            ++cycles_;
            toggles_.add(changed_);
            highs_.add(high_);
        }
    }

    // Native 32-bit words: the cycles, then toggles and high cycles, each by bit and then by word.
    bool save(const char *path) const {
        std::ofstream out(path, std::ios::binary);
        out.write(reinterpret_cast<const char *>(&cycles_), sizeof cycles_);
        for (const Counters *counters : {&toggles_, &highs_}) {
            for (unsigned bit = 0; bit < 64; ++bit) {
                counters->write(out, bit);
            }
        }
        return !out.flush().fail();
    }

  private:
    static constexpr size_t WORDS = sizeof(std::remove_reference_t<decltype(Vtop::probe)>) / 8;

    uint32_t cycles_ = 0;
    // What are lanes to a counter are here the bits of a word.
    Counters toggles_{WORDS}, highs_{WORDS};
    std::vector<Lanes> before_ = std::vector<Lanes>(WORDS), changed_ = before_, high_ = before_;
};
