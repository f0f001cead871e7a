"""AXI4-Lite, with one transaction at a time. No output depends on an input in the same cycle."""

from litex.soc.interconnect import wishbone
from migen import FSM, If, Mux, NextState, NextValue, Signal

from litepair.gateware.ports.pins import WINDOW_BITS, BusAdapter, byte_address

_OKAY, _SLAVE_ERROR = 0b00, 0b10


class AxiLiteAdapter(BusAdapter):
    """Serves the registers on the pins s_axi_*, and reaches memory through m_axi_*."""

    title = "AXI4-Lite"
    clock, reset, reset_level = "aclk", "aresetn", 0

    def serve_registers(self, bus: wishbone.Interface) -> None:
        """Add the slave's pins. A master holds its request until it is taken, so none is stored."""
        self.submodules.slave = fsm = FSM()
        writing, reading = fsm.ongoing("WRITE"), fsm.ongoing("READ")
        answered, refused = bus.ack | bus.err, Signal(name="write_refused")

        write_address = self.input("s_axi_awaddr", WINDOW_BITS)
        self.input("s_axi_awprot", 3)
        has_address = self.input("s_axi_awvalid")
        self.output("s_axi_awready", writing & answered)
        self.comb += bus.dat_w.eq(self.input("s_axi_wdata", 32))
        self.comb += bus.sel.eq(self.input("s_axi_wstrb", 4))
        has_data = self.input("s_axi_wvalid")
        self.output("s_axi_wready", writing & answered)
        self.output("s_axi_bresp", Mux(refused, _SLAVE_ERROR, _OKAY), 2)
        self.output("s_axi_bvalid", fsm.ongoing("WRITE_RESPONSE"))
        response_taken = self.input("s_axi_bready")
        read_address = self.input("s_axi_araddr", WINDOW_BITS)
        self.input("s_axi_arprot", 3)
        wants_read = self.input("s_axi_arvalid")
        self.output("s_axi_arready", reading & answered)
        self.output("s_axi_rdata", bus.dat_r, 32)
        self.output("s_axi_rresp", _OKAY, 2)
        self.output("s_axi_rvalid", fsm.ongoing("READ_DATA"))
        data_taken = self.input("s_axi_rready")

        self.comb += [
            bus.cyc.eq(writing | reading),
            bus.stb.eq(bus.cyc),
            bus.we.eq(writing),
            bus.adr.eq(Mux(writing, write_address[2:], read_address[2:])),
        ]
        fsm.act(
            "IDLE",
            If(has_address & has_data, NextState("WRITE")).Elif(wants_read, NextState("READ")),
        )
        fsm.act("WRITE", If(answered, NextValue(refused, bus.err), NextState("WRITE_RESPONSE")))
        # A waiting read goes next, so that writes cannot starve it.
        fsm.act(
            "WRITE_RESPONSE",
            If(response_taken, If(wants_read, NextState("READ")).Else(NextState("IDLE"))),
        )
        fsm.act("READ", If(answered, NextState("READ_DATA")))
        fsm.act("READ_DATA", If(data_taken, NextState("IDLE")))
        fsm.reset_state = "IDLE"

    def reach_memory(self, bus: wishbone.Interface) -> None:
        writing, reading = bus.cyc & bus.we, bus.cyc & ~bus.we
        address_sent, data_sent = Signal(name="address_sent"), Signal(name="data_sent")

        self.output("m_axi_awaddr", byte_address(bus), 32)
        self.output("m_axi_awprot", 0, 3)
        self.output("m_axi_awvalid", writing & ~address_sent)
        address_taken = writing & self.input("m_axi_awready")
        self.output("m_axi_wdata", bus.dat_w, 32)
        self.output("m_axi_wstrb", bus.sel, 4)
        self.output("m_axi_wvalid", writing & ~data_sent)
        data_taken = writing & self.input("m_axi_wready")
        write_response = self.input("m_axi_bresp", 2)
        answered = writing & self.input("m_axi_bvalid")
        self.output("m_axi_bready", writing)
        self.output("m_axi_araddr", byte_address(bus), 32)
        self.output("m_axi_arprot", 0, 3)
        self.output("m_axi_arvalid", reading & ~address_sent)
        address_taken |= reading & self.input("m_axi_arready")
        self.comb += bus.dat_r.eq(self.input("m_axi_rdata", 32))
        read_response = self.input("m_axi_rresp", 2)
        answered |= reading & self.input("m_axi_rvalid")
        self.output("m_axi_rready", reading)

        failed = Mux(bus.we, write_response, read_response) != _OKAY
        self.comb += [bus.ack.eq(answered & ~failed), bus.err.eq(answered & failed)]
        self.sync += [
            address_sent.eq(bus.cyc & (address_sent | address_taken)),
            data_sent.eq(bus.cyc & (data_sent | data_taken)),
        ]
