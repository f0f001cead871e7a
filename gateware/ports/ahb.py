"""AHB-Lite. The master makes single word transfers; the slave also takes pipelined ones."""

from litex.soc.interconnect import wishbone
from migen import If, Mux, Signal

from litepair.gateware.ports.pins import WHOLE_WORD, WINDOW_BITS, BusAdapter, byte_address

_IDLE, _NONSEQUENTIAL = 0b00, 0b10
_WORD_SIZE = 0b010
_SINGLE = 0b000
_PRIVILEGED_DATA = 0b0011  # The usual value for a master that knows no better.


class AhbAdapter(BusAdapter):
    """Serves the registers on the pins s_ahb_*, and reaches memory through m_ahb_*."""

    title = "AHB-Lite"
    clock, reset, reset_level = "hclk", "hresetn", 0

    def serve_registers(self, bus: wishbone.Interface) -> None:
        selected = self.input("s_ahb_hsel")
        address = self.input("s_ahb_haddr", WINDOW_BITS)
        is_transfer = self.input("s_ahb_htrans", 2)[1]
        is_write = self.input("s_ahb_hwrite")
        size = self.input("s_ahb_hsize", 3)
        self.comb += bus.dat_w.eq(self.input("s_ahb_hwdata", 32))
        bus_ready = self.input("s_ahb_hready")
        # An error lasts two cycles, and only the second is ready.
        error_ending = Signal(name="error_ending")
        self.output("s_ahb_hreadyout", ~bus.cyc)
        self.output("s_ahb_hresp", bus.err | error_ending)
        self.output("s_ahb_hrdata", bus.dat_r, 32)

        self.comb += bus.stb.eq(bus.cyc)
        self.sync += [
            error_ending.eq(bus.err),
            If(bus.cyc, If(bus.ack | bus.err, bus.cyc.eq(0))).Elif(
                selected & bus_ready & is_transfer,
                bus.cyc.eq(1),
                bus.adr.eq(address[2:]),
                bus.we.eq(is_write),
                bus.sel.eq(Mux(size == _WORD_SIZE, WHOLE_WORD, 0)),
            ),
        ]

    def reach_memory(self, bus: wishbone.Interface) -> None:
        in_data_phase = Signal(name="in_data_phase")
        in_address_phase = bus.cyc & ~in_data_phase
        self.output("m_ahb_haddr", byte_address(bus), 32)
        self.output("m_ahb_htrans", Mux(in_address_phase, _NONSEQUENTIAL, _IDLE), 2)
        self.output("m_ahb_hwrite", bus.we)
        self.output("m_ahb_hsize", _WORD_SIZE, 3)
        self.output("m_ahb_hburst", _SINGLE, 3)
        self.output("m_ahb_hprot", _PRIVILEGED_DATA, 4)
        self.output("m_ahb_hmastlock", 0)
        self.output("m_ahb_hwdata", bus.dat_w, 32)
        ready, failed = self.input("m_ahb_hready"), self.input("m_ahb_hresp")
        self.comb += [
            bus.dat_r.eq(self.input("m_ahb_hrdata", 32)),
            bus.ack.eq(in_data_phase & ready & ~failed),
            bus.err.eq(in_data_phase & ready & failed),
        ]
        self.sync += If(ready, in_data_phase.eq(in_address_phase))
