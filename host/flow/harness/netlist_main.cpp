// A mapped netlist on the core's test bench, counting what switches.
//
// Usage: PROGRAM NETLIST_FILE ACTIVITY_FILE, then the arguments of core_bench.h.
// Activity is counted in two windows: while the last job runs microcode, and idle after it.

#include "core_bench.h"
#include "netlist.h"

namespace {

constexpr unsigned SETTLE_CYCLES = 100;
constexpr unsigned IDLE_CYCLES = 100;

// Gives the netlist the port members of Verilator's model.
class NetlistCore {
  public:
    uint32_t sys_clk = 0, sys_rst = 0, irq = 0, running = 0;
    uint32_t slave_adr = 0, slave_dat_w = 0, slave_dat_r = 0;
    uint32_t slave_cyc = 0, slave_stb = 0, slave_we = 0, slave_ack = 0;
    uint32_t master_adr = 0, master_dat_w = 0, master_dat_r = 0;
    uint32_t master_cyc = 0, master_stb = 0, master_we = 0, master_ack = 0, master_err = 0;

    Activity *while_running = nullptr;
    Activity *while_idle = nullptr;

    explicit NetlistCore(Netlist &netlist) : netlist_(netlist) {
#define PORT(name) {&name, netlist.port(#name)}
        inputs_ = {PORT(sys_rst),    PORT(slave_adr),  PORT(slave_dat_w),
                   PORT(slave_cyc),  PORT(slave_stb),  PORT(slave_we),
                   PORT(master_ack), PORT(master_err), PORT(master_dat_r)};
        outputs_ = {PORT(irq),        PORT(running),    PORT(slave_dat_r),
                    PORT(slave_ack),  PORT(master_adr), PORT(master_dat_w),
                    PORT(master_cyc), PORT(master_stb), PORT(master_we)};
#undef PORT
    }

    void eval() {
        if (sys_clk) {
            netlist_.clock();
            return;
        }
        for (const Port &input : inputs_) {
            netlist_.write(input.nets, *input.value);
        }
        netlist_.settle();
        for (const Port &output : outputs_) {
            *output.value = netlist_.read(output.nets);
        }
        netlist_.observe(running ? while_running : while_idle);
    }

  private:
    struct Port {
        uint32_t *value;
        Bus nets;
    };

    Netlist &netlist_;
    std::vector<Port> inputs_, outputs_;
};

} // namespace

int main(int argc, char **argv) {
    std::ifstream description(argv[1]);
    Netlist netlist(description);
    NetlistCore core(netlist);
    Activity busy = netlist.new_activity(), idle = netlist.new_activity();

    CoreBench bench(core, argv[3], std::stoull(argv[4]));
    for (int job = 5; job < argc; ++job) {
        core.while_running = job == argc - 1 ? &busy : nullptr;
        bench.run_job(std::stoul(argv[job]));
    }
    bench.idle(SETTLE_CYCLES);
    core.while_idle = &idle;
    bench.idle(IDLE_CYCLES);

    std::ofstream report(argv[2]);
    report << busy << idle;
}
