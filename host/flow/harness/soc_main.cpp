// Runs the simulated SoC with its UART on standard input and output, until the input ends.

#include <cstdio>
#include <cstdlib>
#include <unistd.h>

#include "Vtop.h"

namespace {

// A byte needs a few cycles to cross a UART FIFO. After this many, an empty one is really empty.
constexpr unsigned SETTLE_CYCLES = 32;

class Input {
  public:
    bool empty() const { return next_ == end_; }
    unsigned char front() const { return buffer_[next_]; }
    void pop() { ++next_; }

    // Sleeps until there is more. False at the end of the input.
    bool refill() {
        const ssize_t count = read(STDIN_FILENO, buffer_, sizeof buffer_);
        next_ = 0;
        end_ = count > 0 ? count : 0;
        return count > 0;
    }

  private:
    unsigned char buffer_[4096] = {};
    size_t next_ = 0, end_ = 0;
};

} // namespace

int main() {
    Vtop soc;
    Input input;
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    soc.serial_source_ready = 1;

    for (unsigned long quiet_cycles = 0;; ++quiet_cycles) {
        soc.serial_sink_valid = !input.empty();
        soc.serial_sink_data = input.empty() ? 0 : input.front();
        soc.sys_clk = 0;
        soc.eval();

        if (soc.serial_sink_valid && soc.serial_sink_ready) {
            input.pop();
            quiet_cycles = 0;
        }
        if (soc.serial_source_valid) {
            std::putchar(soc.serial_source_data);
            quiet_cycles = 0;
        }
        const bool starved = soc.polling && input.empty() && quiet_cycles > SETTLE_CYCLES;

        soc.sys_clk = 1;
        soc.eval();
        if (starved && !input.refill()) {
            return EXIT_SUCCESS;
        }
    }
}
