// The host's end of the simulated console: standard input, and a serial line, bit by bit.

#pragma once

#include <cstdio>
#include <poll.h>
#include <unistd.h>

class Input {
  public:
    bool empty() const { return next_ == end_; }
    unsigned char front() const { return buffer_[next_]; }
    void pop() { ++next_; }

    // Call when empty. False once the input has ended, if it was to wait or nobody reads the
    // output.
    bool refill(bool wait) {
        pollfd source = {STDIN_FILENO, POLLIN, 0};
        if (!wait && poll(&source, 1, 0) <= 0) {
            return true;
        }
        const ssize_t count = read(STDIN_FILENO, buffer_, sizeof buffer_);
        next_ = 0;
        end_ = count > 0 ? count : 0;
        pollfd sink = {STDOUT_FILENO, 0, 0};
        return count > 0 || (!wait && poll(&sink, 1, 0) <= 0);
    }

  private:
    unsigned char buffer_[4096] = {};
    size_t next_ = 0, end_ = 0;
};

// Eight data bits, no parity and one stop bit. It sends without pause and without flow control.
class SerialLine {
  public:
    explicit SerialLine(double bits_per_cycle) : step_(bits_per_cycle) {}

    bool is_quiet() const { return sent_ >= FRAME_BITS && !is_receiving_; }

    // Returns the level of the line to the SoC.
    bool send(Input &input) {
        if (sent_ >= FRAME_BITS) {
            if (input.empty()) {
                return true;
            }
            outgoing_ = 1 << 9 | input.front() << 1;
            input.pop();
            sent_ -= FRAME_BITS;
        }
        const bool level = outgoing_ >> static_cast<int>(sent_) & 1;
        sent_ += step_;
        return level;
    }

    void receive(bool level) {
        if (!is_receiving_) {
            is_receiving_ = !level;
            phase_ = 0.5;
            incoming_ = bits_ = 0;
        } else if ((phase_ += step_) >= 1) {
            phase_ -= 1;
            incoming_ |= level << bits_;
            if (++bits_ == FRAME_BITS) {
                std::putchar(incoming_ >> 1 & 0xff);
                is_receiving_ = false;
            }
        }
    }

  private:
    static constexpr int FRAME_BITS = 10;
    const double step_;
    double sent_ = FRAME_BITS, phase_ = 0;
    unsigned outgoing_ = 0, incoming_ = 0, bits_ = 0;
    bool is_receiving_ = false;
};
