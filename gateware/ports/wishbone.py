"""Wishbone B4, with classic single cycles."""

from litex.soc.interconnect import wishbone

from litepair.gateware.ports.pins import WINDOW_BITS, BusAdapter, byte_address


class WishboneAdapter(BusAdapter):
    """Serves the registers on the pins wbs_*, and reaches memory through wbm_*."""

    title = "Wishbone B4 classic"
    clock, reset, reset_level = "wb_clk_i", "wb_rst_i", 1

    def serve_registers(self, bus: wishbone.Interface) -> None:
        self.comb += [
            bus.cyc.eq(self.input("wbs_cyc_i")),
            bus.stb.eq(self.input("wbs_stb_i")),
            bus.we.eq(self.input("wbs_we_i")),
            bus.adr.eq(self.input("wbs_adr_i", WINDOW_BITS)[2:]),
            bus.sel.eq(self.input("wbs_sel_i", 4)),
            bus.dat_w.eq(self.input("wbs_dat_i", 32)),
        ]
        self.output("wbs_dat_o", bus.dat_r, 32)
        # A master that gives up must not see the answer.
        self.output("wbs_ack_o", bus.ack & bus.cyc & bus.stb)
        self.output("wbs_err_o", bus.err & bus.cyc & bus.stb)

    def reach_memory(self, bus: wishbone.Interface) -> None:
        self.output("wbm_cyc_o", bus.cyc)
        self.output("wbm_stb_o", bus.stb)
        self.output("wbm_we_o", bus.we)
        self.output("wbm_adr_o", byte_address(bus), 32)
        self.output("wbm_sel_o", bus.sel, 4)
        self.output("wbm_dat_o", bus.dat_w, 32)
        self.comb += [
            bus.dat_r.eq(self.input("wbm_dat_i", 32)),
            bus.ack.eq(self.input("wbm_ack_i")),
            bus.err.eq(self.input("wbm_err_i")),
        ]
