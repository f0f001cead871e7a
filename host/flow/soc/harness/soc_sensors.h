// A supply rail with a known current, and the INA219 and INA226 as their registers show them.

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>

struct Rail {
    double volts = 0, idle_amperes = 0, busy_amperes = 0, noise_amperes = 0, shunt_ohms = 0;
    bool is_busy = false;
    std::mt19937 generator;

    double amperes() const { return is_busy ? busy_amperes : idle_amperes; }
    double noise() { return noise_amperes * std::normal_distribution<>()(generator); }
};

class Ina {
  public:
    Ina(Rail &rail, bool is_226, double clock_hz)
        : rail_(rail), is_226_(is_226), clock_hz_(clock_hz) {
        write(0, RESET);
    }

    // In continuous mode it averages the shunt's voltage for a time, and then converts the bus's.
    void tick() {
        if ((configuration_ & 7) != 7) {
            return;
        }
        if (++cycles_ <= shunt_cycles_) {
            charge_ += rail_.amperes();
        } else if (cycles_ >= shunt_cycles_ + bus_cycles_) {
            const double volts = (charge_ / shunt_cycles_ + rail_.noise()) * rail_.shunt_ohms;
            const long limit = is_226_ ? 32767 : 4000 << (configuration_ >> 11 & 3);
            shunt_ = std::clamp(std::lround(volts / (is_226_ ? 2.5e-6 : 10e-6)), -limit, limit);
            const unsigned ready = 2;
            bus_ = is_226_ ? std::lround(rail_.volts / 1.25e-3)
                           : std::lround(rail_.volts / 4e-3) << 3 | ready;
            cycles_ = charge_ = 0;
        }
    }

    uint16_t read(uint8_t pointer) const {
        const uint16_t registers[] = {configuration_, shunt_, bus_};
        return pointer < 3 ? registers[pointer] : 0;
    }

    void write(uint8_t pointer, uint16_t value) {
        if (pointer != 0) {
            return;
        }
        if (value & RESET) {
            value = is_226_ ? 0x4127 : 0x399f;
            shunt_ = bus_ = 0;
        }
        configuration_ = value;
        shunt_cycles_ = conversion_us(value >> 3) * clock_hz_ / 1e6;
        bus_cycles_ = conversion_us(value >> (is_226_ ? 6 : 7)) * clock_hz_ / 1e6;
        cycles_ = charge_ = 0;
    }

  private:
    static constexpr uint16_t RESET = 0x8000;

    double conversion_us(unsigned field) const {
        static const double ina226_us[] = {140, 204, 332, 588, 1100, 2116, 4156, 8244};
        static const double averages[] = {1, 4, 16, 64, 128, 256, 512, 1024};
        static const double ina219_us[] = {84, 148, 276, 532};
        if (is_226_) {
            return ina226_us[field & 7] * averages[configuration_ >> 9 & 7];
        }
        return field & 8 ? 532 << (field & 7) : ina219_us[field & 3];
    }

    Rail &rail_;
    const bool is_226_;
    const double clock_hz_;
    uint16_t configuration_ = 0, shunt_ = 0, bus_ = 0;
    long cycles_ = 0, shunt_cycles_ = 0, bus_cycles_ = 0;
    double charge_ = 0;
};

// The chip's side of the bus, bit by bit.
class I2cTarget {
  public:
    I2cTarget(Ina &chip, unsigned address) : chip_(chip), address_(address) {}

    // Takes what the master lets the lines be, and returns SDA's level.
    bool tick(bool scl, bool master_sda) {
        const bool sda = master_sda && released_;
        if (scl && scl_ && sda != sda_) { // START if it fell, STOP if it rose.
            is_selected_ = !sda;
            is_sending_ = false;
            bytes_ = bits_ = 0;
        } else if (is_selected_ && scl && !scl_) {
            if (bits_++ < 8) {
                byte_ = byte_ << 1 | sda;
            } else if (is_sending_ && sda) {
                is_selected_ = false;
            }
        } else if (!scl && scl_) {
            released_ = !is_selected_ || next_level();
        }
        scl_ = scl;
        sda_ = master_sda && released_;
        return sda_;
    }

  private:
    bool next_level() {
        if (bits_ == 8) {
            return is_sending_ || !take_byte();
        }
        if (bits_ == 9) {
            bits_ = 0;
            is_sending_ = is_read_;
            bytes_++;
        }
        return !is_sending_ || bytes_ > 2 || value_ >> (23 - 8 * bytes_ - bits_) & 1;
    }

    bool take_byte() {
        if (bytes_ == 0) {
            is_selected_ = byte_ >> 1 == address_;
            is_read_ = byte_ & 1;
            value_ = chip_.read(pointer_);
        } else if (bytes_ == 1) {
            pointer_ = byte_;
        } else {
            value_ = value_ << 8 | byte_;
            if (bytes_ == 3) {
                chip_.write(pointer_, value_);
            }
        }
        return is_selected_;
    }

    Ina &chip_;
    const unsigned address_;
    bool scl_ = true, sda_ = true, released_ = true;
    bool is_selected_ = false, is_read_ = false, is_sending_ = false;
    unsigned bytes_ = 0, bits_ = 0;
    uint8_t byte_ = 0, pointer_ = 0;
    uint16_t value_ = 0;
};
