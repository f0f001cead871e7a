// Runs the simulated SoC with its UART on standard input and output, until the input ends.
// The arguments are KEY=VALUE: `baud`, those of the sensor's model, and `free_running`, which keeps
// the clock going while the firmware waits for input, for the sake of its other threads.

#include <cstdlib>
#include <map>
#include <string>

#include "Vtop.h"
#include "soc_console.h"
#include "soc_sensors.h"

namespace {

constexpr unsigned RESET_CYCLES = 64;
// Standard input is read, and standard output flushed, this often while the firmware works.
constexpr unsigned EXCHANGE_CYCLES = 4096;
// Firmware that looks for input this often, with nothing on its way, has nothing else to do.
constexpr unsigned SPIN_POLLS = 16, SPIN_GAP_CYCLES = 100;

std::map<std::string, std::string> arguments;
Rail rail;
bool has_xadc, is_board_rail;

double number(const char *key) { return std::atof(arguments[key].c_str()); }

void read_arguments(int count, char **words) {
    for (int i = 1; i < count; i++) {
        const std::string word = words[i];
        arguments[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
    }
    rail.volts = number("volts");
    rail.idle_amperes = number("idle_ma") / 1e3;
    rail.busy_amperes = number("busy_ma") / 1e3;
    rail.noise_amperes = number("noise_ma") / 1e3;
    rail.shunt_ohms = number("shunt_mohm") / 1e3;
    has_xadc = arguments["kind"] == "xadc";
    is_board_rail = arguments["rail"] == "board";
}

// Runs one cycle of the CPU's clock, and the engines' edges that fall before the next.
void clock(Vtop &soc, uint64_t &engine_phase) {
    soc.cpu_clock = 1;
    soc.eval();
    if (soc.engine_hz != soc.clock_hz) {
        for (engine_phase += soc.engine_hz; engine_phase >= soc.clock_hz;
             engine_phase -= soc.clock_hz) {
            soc.engine_clock = 0;
            soc.eval();
            soc.engine_clock = 1;
            soc.eval();
        }
    }
    soc.cpu_clock = 0;
}

} // namespace

// The Arty's wiring: each shunt has an amplifier of gain 50, and the 5 V rail a divider.
extern "C" double xadc_volts(int channel) {
    if (!has_xadc) {
        return -1;
    }
    if (channel == (is_board_rail ? 0x19 : 0x1a)) {
        return std::max(0.0, 50 * rail.shunt_ohms * (rail.amperes() + rail.noise()));
    }
    if (channel == (is_board_rail ? 0x11 : 0x01)) {
        return is_board_rail ? rail.volts / 5.99 : rail.volts;
    }
    return 0;
}

int main(int count, char **words) {
    read_arguments(count, words);
    Vtop soc;
    soc.rx = soc.sda_in = 1;
    soc.eval();

    const double bits_per_cycle = number("baud") / soc.clock_hz;
    soc.tuning = bits_per_cycle * (1ull << 32);
    Input input;
    SerialLine line(bits_per_cycle);
    const bool has_ina = arguments["kind"].rfind("ina", 0) == 0;
    Ina ina(rail, arguments["kind"] == "ina226", soc.clock_hz);
    I2cTarget i2c(ina, number("address"));

    const bool may_pause = number("free_running") == 0;
    uint64_t engine_phase = 0, reset_until = RESET_CYCLES, last_poll = 0;
    unsigned polls = 0;
    for (uint64_t cycle = 0;; ++cycle) {
        soc.reset = cycle < reset_until;
        if (soc.tuning) {
            soc.rx = soc.reset || line.send(input);
            line.receive(soc.reset || soc.tx);
        } else {
            soc.in_valid = !soc.reset && !input.empty();
            soc.in_data = input.empty() ? 0 : input.front();
        }
        rail.is_busy = soc.working;
        if (has_ina) {
            ina.tick();
            soc.sda_in = i2c.tick(soc.scl_out, soc.sda_out);
        }
        soc.eval();

        if (soc.reset_wanted) {
            reset_until = cycle + RESET_CYCLES;
        }
        if (soc.out_valid) {
            std::putchar(soc.out_data);
        }
        if (!may_pause || !input.empty() || soc.out_valid || soc.working || !line.is_quiet()) {
            polls = 0;
        } else if (soc.polling) {
            polls = cycle - last_poll < SPIN_GAP_CYCLES ? polls + 1 : 0;
            last_poll = cycle;
        }
        if (soc.in_valid && soc.in_ready) {
            input.pop();
        }
        clock(soc, engine_phase);

        // On a serial line, a stop bit passes before the next byte shows.
        const bool is_starved = polls >= SPIN_POLLS + (soc.tuning ? 1 / bits_per_cycle : 0);
        if (is_starved || cycle % EXCHANGE_CYCLES == 0) {
            std::fflush(stdout);
            if (input.empty() && !input.refill(is_starved)) {
                return EXIT_SUCCESS;
            }
        }
    }
}
