// One clock cycle of a core's Verilator model, in a lane of the test bench.

#pragma once

#include "Vtop.h"
#include "core_bench.h"

// `before_edge` sees the model settled, with the clock low.
template <typename Observer> void rtl_cycle(Vtop &model, Lane &lane, Observer before_edge) {
#define APPLY(name) model.name = lane.in.name;
#define SAMPLE(name) lane.out.name = model.name;
    CORE_INPUTS(APPLY)
    model.sys_clk = 0;
    model.eval();
    CORE_OUTPUTS(SAMPLE)
    before_edge();
    model.sys_clk = 1;
    model.eval();
}
