// A row of counters for each lane, kept as carry-save bit planes.
//
// Two rows of equal weight meet in a full adder and carry one row up, so counting costs one adder
// per counter on average, however high the counts go.

#pragma once

#include <ostream>

#include "lanes.h"

class Counters {
  public:
    explicit Counters(size_t size) : size_(size) {}

    // Adds one to counter i in the lanes of events[i]. Leaves `events` with arbitrary contents.
    void add(std::vector<Lanes> &events) {
        size_t plane = 0;
        for (; additions_ >> plane & 1; ++plane) {
            Lanes *__restrict sum = sums_[plane].data(), *__restrict carry = events.data();
            const Lanes *__restrict waiting = waiting_[plane].data();
            for (size_t i = 0, size = size_; i < size; ++i) {
                const Lanes differ = sum[i] ^ waiting[i], both = sum[i] & waiting[i];
                sum[i] = differ ^ carry[i];
                carry[i] = both | (differ & carry[i]);
            }
        }
        if (plane == sums_.size()) {
            sums_.emplace_back(size_);
            waiting_.emplace_back(size_);
        }
        waiting_[plane].swap(events);
        ++additions_;
    }

    // Writes one lane's counts as native 32-bit words.
    void write(std::ostream &out, unsigned lane) const {
        std::vector<uint32_t> counts(size_);
        for (size_t plane = 0; plane < sums_.size(); ++plane) {
            const Lanes is_waiting = additions_ >> plane & 1;
            for (size_t i = 0; i < size_; ++i) {
                const Lanes waiting = waiting_[plane][i] >> lane & is_waiting;
                counts[i] += ((sums_[plane][i] >> lane & 1) + waiting) << plane;
            }
        }
        out.write(reinterpret_cast<const char *>(counts.data()), size_ * sizeof(uint32_t));
    }

  private:
    size_t size_;
    uint64_t additions_ = 0;
    std::vector<std::vector<Lanes>> sums_, waiting_;
};
