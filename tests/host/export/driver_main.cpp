// Two exported engines on Wishbone, with this process's memory, for the library named in argv[1].

#include <dlfcn.h>

#include <cstring>

#include "Vtop.h"
#include "driver_bus.h"

namespace {

Vtop *top;
char *origin;

void cycle() {
    top->wbm_ack_i = top->wbm_cyc_o && top->wbm_stb_o;
    if (top->wbm_ack_i) {
        char *word = origin + static_cast<int32_t>(top->wbm_adr_o);
        top->wbm_we_o ? std::memcpy(word, &top->wbm_dat_o, 4)
                      : std::memcpy(&top->wbm_dat_i, word, 4);
    }
    for (const int level : {0, 1}) {
        top->wb_clk_i = level;
        top->eval();
    }
}

uint32_t access_register(uint32_t address, int is_write, uint32_t value) {
    top->second = (address & ~31u) == LP_ENGINE1_BASE;
    top->wbs_adr_i = address & 31, top->wbs_we_i = is_write, top->wbs_dat_i = value;
    top->wbs_cyc_i = top->wbs_stb_i = 1;
    do {
        cycle();
    } while (!top->wbs_ack_o);
    const uint32_t answer = top->wbs_dat_o;
    cycle();
    top->wbs_cyc_i = top->wbs_stb_i = 0;
    return answer;
}

void wait_for_interrupt(uint32_t cycles) {
    while (cycles-- && !top->irq) {
        cycle();
    }
}

} // namespace

int main(int, char **argv) {
    Vtop model;
    top = &model;
    top->wbs_sel_i = 15;
    for (const int reset : {1, 1, 0}) {
        top->wb_rst_i = reset;
        cycle();
    }
    void *library = dlopen(argv[1], RTLD_NOW);
    if (!library) {
        std::fprintf(stderr, "%s\n", dlerror());
        return 1;
    }
    auto *hooks = static_cast<simulated_bus *>(dlsym(library, "bus"));
    hooks->access = access_register, hooks->wait = wait_for_interrupt, origin = hooks->origin;
    reinterpret_cast<void (*)()>(dlsym(library, "run"))();
}
