"""A simulated SoC, with its insides open, and perhaps a protection taken out."""

import shutil
import subprocess
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from migen import Memory
from migen.fhdl.tools import list_targets

from litepair.boards.simulated import make_soc
from litepair.gateware.memories import LINE_BYTES
from litepair.gateware.soc import SocOptions
from litepair.host.design import load_design
from litepair.host.flow.codegen.design_sources import design_sources
from litepair.host.flow.codegen.soc_sources import TOP
from litepair.host.flow.soc.baremetal import soc_files
from litepair.host.flow.soc.firmware import BARE_METAL, ZEPHYR, Firmware
from litepair.host.flow.soc.simulator import simulation_sources, write_flash
from litepair.host.flow.sources import package_path
from litepair.host.flow.tools.riscv_gcc import STRICT, compile_objects, link
from litepair.host.flow.tools.verilator import verilate
from litepair.host.flow.zephyr import compile_zephyr, zephyr_inputs
from litepair.host.link.reply import Reply
from litepair.host.link.terminal_text import GREETING
from support.boards import SLOW_DESIGN
from support.firmwares import reply_lines

DESIGN = load_design("default")
_BOOT_PAUSES = 100_000
_HARNESS = [Path(__file__).with_name("laboratory_main.cpp")]


def flip_flops(module):
    return sorted(list_targets(list(module._fragment.sync.values())), key=lambda x: x.duid)


def memories(module):
    found = (each for each in module._fragment.specials if isinstance(each, Memory))
    return sorted(found, key=lambda x: x.duid)


@cache
def _built(dram, name, firmware):
    # A small firmware and a slow clock boot sooner.
    design = SLOW_DESIGN if dram else load_design(name)
    port = Firmware(firmware)
    options = SocOptions(clock_hz=design.clock_hz, dram=dram, sram_bytes=port.sram_bytes(design))
    soc = make_soc(design.specs, options)
    image = (port.build(design, soc) / "firmware.bin").read_bytes()
    if firmware == ZEPHYR:
        generated = zephyr_inputs(design, soc)
    else:
        generated = soc_files(soc) | design_sources(design)
    with TemporaryDirectory() as folder:
        sources, name_of = simulation_sources(soc, image, Path(folder))
        contents = {path.name: path.read_bytes() for path in Path(folder).iterdir()}
    parts = *soc.cores, soc.sha256, soc.entropy
    opened = (x for core in parts for x in (*flip_flops(core), *memories(core)))
    lines = (f'public_flat_rd -module "{TOP}" -var "{name_of(x)}"' for x in opened)
    sources = {"open.vlt": "\n".join(["`verilator_config", *lines, ""]), **sources}
    program = verilate(sources, top=TOP, harness=_HARNESS, label="the laboratory's SoC")
    return SimpleNamespace(
        soc=soc, name_of=name_of, generated=generated, contents=contents, program=program
    )


def _mutated_image(folder, generated, mutations, firmware):
    copy = shutil.copytree(package_path("firmware"), folder / "firmware")
    for file, old, new in mutations:
        text = (copy / file).read_text()
        assert text.count(old) == 1, f"{file} no longer has exactly one {old!r}"
        (copy / file).write_text(text.replace(old, new))
    if firmware == ZEPHYR:
        (folder / "inputs").mkdir()
        for name, text in generated.items():
            (folder / "inputs" / name).write_text(
                text.replace(str(package_path("firmware")), str(copy))
            )
        compile_zephyr(copy / "zephyr/apps/console", folder, afresh=True)
        return (folder / "build/zephyr/zephyr.bin").read_bytes()
    for name, text in generated.items():
        (folder / name).write_text(text)
    port = copy / "baremetal"
    sources = [port / "start.S", *sorted(copy.glob("lib/**/*.c")), *sorted(port.glob("*.c"))]
    sources += *sorted(folder.glob("*.c")), port / "apps/console/main.c"
    includes = copy / "lib/include", copy / "lib", port / "include"
    link(folder, compile_objects(folder, sources, includes, STRICT), port / "link.ld")
    return (folder / "firmware.bin").read_bytes()


class Laboratory:
    def __init__(self, built, process, folder):
        self._process, self._folder = process, folder
        self.soc, self._name_of = built.soc, built.name_of
        self.do("reset")
        # The BIOS also waits for input, but not for long.
        assert any("has started" in self.idle()[0] for _ in range(_BOOT_PAUSES))

    def do(self, *words):
        print(*words, file=self._process.stdin, flush=True)
        return self._process.stdout.readline().split()

    def type(self, text):
        self.do("type", text.encode().hex())

    def idle(self):
        """Run until the firmware waits for input. Return its replies or greeting, and the time."""
        text, cycles = self.do("idle")
        output = bytes.fromhex(text[2:]).decode()
        return "\n".join([*GREETING.findall(output), *reply_lines(output)]), int(cycles)

    def reply(self):
        """Run only to the end of the reply."""
        while not (lines := reply_lines(text := bytes.fromhex(self.do("line")[0][2:]).decode())):
            assert text.endswith("\n"), "the firmware hangs"
        return Reply((lines[0],)).fields

    def ask(self, line):
        self.type(f"{line}\n")
        return Reply((self.idle()[0],)).fields

    def read(self, target, index=0):
        bits = target.width if isinstance(target, Memory) else len(target)
        return int(self.do("read", self._name_of(target), index, bits)[0], 2)

    def flip(self, target, bit, index=0):
        self.do("flip", self._name_of(target), index, bit)

    def stick(self, target, bit, index=0, *, at):
        """Hold a bit at a value, until `mend`."""
        self.do("stick", self._name_of(target), index, bit, at)

    def invert(self, target, bit, *, strobe):
        """Invert a bit of whatever a register takes while `strobe` is high, until `mend`."""
        self.do("invert", self._name_of(target), bit, self._name_of(strobe))

    def mend(self):
        self.do("mend")

    def write(self, target, value, index=0):
        difference = self.read(target, index) ^ value
        for bit in range(difference.bit_length()):
            if difference >> bit & 1:
                self.flip(target, bit, index)

    def state(self):
        """Return every flip-flop and memory of the SoC, the CPU's among them."""
        self.do("dump", "state")
        return (self._folder / "state").read_bytes()


@contextmanager
def laboratory(*mutations, dram=False, design=DESIGN.name, firmware=BARE_METAL):
    """A mutation is a file of the firmware, a piece of its text, and what replaces that."""
    built = _built(dram, design, firmware)
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, data in built.contents.items():
            (folder / name).write_bytes(data)
        image = mutations and _mutated_image(folder, built.generated, mutations, firmware)
        if image and dram:
            write_flash(built.soc, image, folder)
        elif image:
            lines = (image[at : at + LINE_BYTES][::-1] for at in range(0, len(image), LINE_BYTES))
            (folder / f"{TOP}_rom.init").write_text("".join(f"{x.hex()}\n" for x in lines))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([built.program], cwd=folder, **pipes) as process:
            yield Laboratory(built, process, folder)
