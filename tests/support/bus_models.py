"""cocotbext's masters and memories on an exported core's pins, behind one interface.

Each memory answers with an error beyond MEMORY_BYTES. `accesses` takes offsets to read, and pairs
of an offset and a value to write, and overlaps them as far as the bus can.
"""

from itertools import count
from random import Random

import cocotb
from cocotbext import ahb, axi
from cocotbext.wishbone.driver import WBOp, WishboneMaster
from cocotbext.wishbone.monitor import WishboneSlave

MEMORY_BYTES = 0x2000
REFUSED = "refused"


class _Models:
    stall_chance = 0

    def __init__(self, dut):
        self.dut, self._rng = dut, Random(1)

    def stalls(self):
        return (self._rng.random() < self.stall_chance for _ in count())


class Wishbone(_Models):
    def __init__(self, dut):
        super().__init__(dut)
        self.memory = bytearray(MEMORY_BYTES)

        def pins(asking, answering):
            names = {name: f"{name}_{asking}" for name in ("cyc", "stb", "we", "adr", "sel")}
            names |= {name: f"{name}_{answering}" for name in ("ack", "err")}
            return names | {"datwr": f"dat_{asking}", "datrd": f"dat_{answering}"}

        self._master = WishboneMaster(dut, "wbs", dut.wb_clk_i, signals_dict=pins("i", "o"))
        WishboneSlave(
            dut,
            "wbm",
            dut.wb_clk_i,
            signals_dict=pins("o", "i"),
            datgen=(int.from_bytes(self.memory[self._span()], "little") for _ in count()),
            ackgen=(self._complete() for _ in count()),
            waitreplygen=(self._rng.randint(1, 6) * stall for stall in self.stalls()),
        )

    def _span(self):
        address = int(self.dut.wbm_adr_o.value)
        return slice(address, address + 4)

    def _complete(self):
        if self._span().stop > MEMORY_BYTES:
            return 2
        if self.is_storing():
            assert self.dut.wbm_sel_o.value == 0b1111
            self.memory[self._span()] = int(self.dut.wbm_dat_o.value).to_bytes(4, "little")
        return 1

    def is_storing(self):
        return self.dut.wbm_cyc_o.value == 1 and self.dut.wbm_we_o.value == 1

    def is_loading(self):
        return self.dut.wbm_cyc_o.value == 1 and self.dut.wbm_we_o.value == 0

    async def accesses(self, *requests, size=4):
        rows = (each if isinstance(each, tuple) else (each,) for each in requests)
        replies = await self._master.send_cycle([WBOp(*x, sel=2**size - 1) for x in rows])
        return [int(each.datrd) if each.ack == 1 else REFUSED for each in replies]


class AxiLite(_Models):
    def __init__(self, dut):
        super().__init__(dut)
        self.memory = axi.MemoryRegion(MEMORY_BYTES)
        timing = {"clock": dut.aclk, "reset": dut.aresetn, "reset_active_level": False}
        self._master = axi.AxiLiteMaster(axi.AxiLiteBus.from_prefix(dut, "s_axi"), **timing)
        bus = axi.AxiLiteBus.from_prefix(dut, "m_axi")
        for model in (self._master, axi.AxiLiteSlave(bus, target=self.memory, **timing)):
            write, read = model.write_if, model.read_if
            writing = write.aw_channel, write.w_channel, write.b_channel
            for channel in (*writing, read.ar_channel, read.r_channel):
                channel.set_pause_generator(self.stalls())

    def is_storing(self):
        return self.dut.m_axi_awvalid.value == 1 or self.dut.m_axi_wvalid.value == 1

    def is_loading(self):
        return self.dut.m_axi_arvalid.value == 1

    async def accesses(self, *requests, size=4):
        async def access(request):
            if isinstance(request, tuple):
                reply = await self._master.write(request[0], request[1].to_bytes(size, "little"))
                return 0 if reply.resp == axi.AxiResp.OKAY else REFUSED
            reply = await self._master.read(request, size)
            return int.from_bytes(reply.data, "little") if reply.resp == 0 else REFUSED

        return [await task for task in [cocotb.start_soon(access(each)) for each in requests]]


class Ahb(_Models):
    def __init__(self, dut):
        super().__init__(dut)
        # The model calls a slave's HREADYOUT hready, and its HREADY hready_in.
        signals = {name: name for name in ahb.AHBBus._signals} | {"hready": "hreadyout"}
        optional = {"hsel": "hsel", "hready_in": "hready"}
        registers = ahb.AHBBus.from_prefix(dut, "s_ahb", signals=signals, optional_signals=optional)
        memory = ahb.AHBBus.from_prefix(dut, "m_ahb")
        self._master = ahb.AHBLiteMaster(registers, dut.hclk, dut.hresetn)
        ready = (not stall for stall in self.stalls())
        ram = ahb.AHBLiteSlaveRAM(memory, dut.hclk, dut.hresetn, ready, mem_size=MEMORY_BYTES)
        self.memory = ram.memory.mem
        for bus in (registers, memory):
            ahb.AHBMonitor(bus, dut.hclk, dut.hresetn)

    def is_storing(self):
        return self.dut.m_ahb_htrans.value != 0 and self.dut.m_ahb_hwrite.value == 1

    def is_loading(self):
        return self.dut.m_ahb_htrans.value != 0 and self.dut.m_ahb_hwrite.value == 0

    async def accesses(self, *requests, size=4):
        rows = [(*each, 1) if isinstance(each, tuple) else (each, 0, 0) for each in requests]
        columns = map(list, zip(*rows, strict=True))
        replies = await self._master.custom(*columns, size=[size] * len(rows), pip=True, sync=True)
        return [int(x["data"], 16) if x["resp"] == ahb.AHBResp.OKAY else REFUSED for x in replies]


MODELS = {"wishbone": Wishbone, "axi-lite": AxiLite, "ahb": Ahb}
