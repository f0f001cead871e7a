"""A SoC's whole devicetree, in the names that the LiteX drivers of Zephyr 3.7 and 4 expect."""

import json
from collections.abc import Iterable, Mapping, Sequence
from textwrap import indent

from litex.soc.integration import export

from litepair.gateware.integration import core_name
from litepair.gateware.serial_port import BAUD_RATE
from litepair.gateware.soc import LitePairSoC
from litepair.host.flow.codegen.c_source import NOTICE

Window = tuple[int, int]  # An address, and a size in bytes.

CSR_WORD_BYTES = 4
MONITORS = ("ina", "xadc")
# These are numbers of the CPU's own CSRs, and not bus addresses.
_INTERRUPT_CONTROLLER = {"irq_mask": (0xBC0, 4), "irq_pending": (0xFC0, 4)}


def devicetree(soc: LitePairSoC) -> str:
    """Finalise the SoC, and return the source of its devicetree for Zephyr."""
    soc.finalize()
    chosen = ["zephyr,console = &uart0;", "zephyr,shell-uart = &uart0;", "zephyr,sram = &ram0;"]
    chosen.append("zephyr,entropy = &entropy0;")
    ram = _region(soc, "main_ram" if soc.options.dram else "sram")
    memories = [_node(f"ram0: memory@{ram[0]:x}", ['device_type = "memory";', _reg([ram])])]
    if not soc.options.dram:  # The image runs in place, from the ROM.
        chosen.append("zephyr,flash = &rom0;")
        memories.append(_device("rom0: flash", "soc-nv-flash", {"rom": _region(soc, "rom")}))
    root = [
        *_cells(size=1),
        'model = "LitePair";',
        'compatible = "litepair,soc";',
        _node("chosen", chosen),
        _node("cpus", [*_cells(size=0), _cpu(soc)]),
        *memories,
        _node("soc", [*_cells(size=1), 'compatible = "simple-bus";', "ranges;", *_devices(soc)]),
    ]
    return "\n".join([NOTICE, "", "/dts-v1/;", _node("/", root), ""])


def _cpu(soc: LitePairSoC) -> str:
    properties = [
        'compatible = "litepair,cpu", "riscv";',
        'device_type = "cpu";',
        "reg = <0>;",
        f"clock-frequency = <{soc.options.clock_hz}>;",
        'riscv,isa = "rv32im_zicsr_zifencei";',
        'riscv,isa-base = "rv32i";',
        'riscv,isa-extensions = "i", "m", "zicsr", "zifencei";',
    ]
    return _node("cpu0: cpu@0", properties)


def _devices(soc: LitePairSoC) -> list[str]:
    def interrupt(name: str) -> list[str]:
        # The second cell is a priority, which this controller does not have.
        return ["interrupt-parent = <&intc0>;", f"interrupts = <{soc.irq.locs[name]} 0>;"]

    engines = {name: _region(soc, name) for name in map(core_name, range(len(soc.cores)))}
    monitors = {name: _span(_csrs(soc, name)) for name in MONITORS if name in soc.csr.regions}
    controller = [
        "interrupt-controller;",
        "#address-cells = <0>;",
        "#interrupt-cells = <2>;",
        "riscv,max-priority = <7>;",
    ]
    uart = [*interrupt("uart"), f"current-speed = <{BAUD_RATE}>;"]
    label = ['label = "power_monitor";']  # Its name for the shell.
    return [
        _device(
            "intc0: interrupt-controller", "litex,vexriscv-intc0", _INTERRUPT_CONTROLLER, controller
        ),
        _device("ctrl0: soc-controller", "litex,soc-controller", _csrs(soc, "ctrl")),
        # Zephyr 4 knows the first name, and 3.7 the second.
        _device("uart0: serial", "litex,uart litex,uart0", _csrs(soc, "uart"), uart),
        _device("timer0: timer", "litex,timer0", _csrs(soc, "timer0"), interrupt("timer0")),
        # The binding says why the second label is needed.
        _device("engines: gpio_in: engines", "litepair,engines", engines, interrupt("engines")),
        _device("power_monitor: power-monitor", "litepair,power-monitor", monitors, label),
        _device("entropy0: entropy", "litepair,entropy", _csrs(soc, "entropy")),
    ]


def _region(soc: LitePairSoC, name: str) -> Window:
    region = soc.bus.regions[name]
    return region.origin, region.size


def _csrs(soc: LitePairSoC, module: str) -> dict[str, Window]:
    regions = {module: soc.csr.regions[module]}
    listed = json.loads(export.get_csr_json(csr_regions=regions))["csr_registers"]
    return {
        name.removeprefix(f"{module}_"): (register["addr"], register["size"] * CSR_WORD_BYTES)
        for name, register in listed.items()
    }


def _span(windows: Mapping[str, Window]) -> Window:
    start = min(address for address, _ in windows.values())
    return start, max(address + size for address, size in windows.values()) - start


def _device(
    heading: str, compatible: str, windows: Mapping[str, Window], others: Sequence[str] = ()
) -> str:
    properties = [
        f"compatible = {_strings(compatible.split())};",
        _reg(windows.values()),
        f"reg-names = {_strings(windows)};",
    ]
    address, _ = next(iter(windows.values()))
    return _node(f"{heading}@{address:x}", [*properties, *others])


def _strings(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def _reg(windows: Iterable[Window]) -> str:
    return "reg = " + ",\n      ".join(f"<{at:#x} {size:#x}>" for at, size in windows) + ";"


def _cells(*, size: int) -> list[str]:
    return ["#address-cells = <1>;", f"#size-cells = <{size}>;"]


def _node(heading: str, contents: Sequence[str]) -> str:
    return "\n".join(["", f"{heading} {{", indent("\n".join(contents), "\t"), "};"])
