"""The noise behind the entropy source: ring oscillators on a board, and a stand-in to simulate."""

from operator import xor

from migen import Cat, If, Instance, Signal

from litepair.gateware.logic import Logic, tree

_RINGS, _STAGES = 16, 3
_NAND = 0b0111
# Both tools must leave a ring's LUTs alone, and Vivado refuses a loop that is not marked.
_KEPT = {("keep", "true"), ("dont_touch", "true")}
_LOOP = _KEPT | {("ALLOW_COMBINATORIAL_LOOPS", "TRUE")}


class Noise(Logic):
    """While `enable` is high, `bit` may be sampled every `period` cycles, as `taken` says."""

    period: int

    def __init__(self) -> None:
        self.enable, self.taken, self.bit = (Signal(name=x) for x in ("enable", "taken", "bit"))


class RingOscillators(Noise):
    """Samples each of several rings and adds the samples, as Wold and Tan do.

    The period gives the rings' jitter time to build up. They stand still when they are not needed.
    """

    period = 256

    def __init__(self, *, is_xilinx: bool) -> None:
        super().__init__()
        samples = []
        for _ in range(_RINGS):
            stages = [Signal(name="ring", attr=_LOOP) for _ in range(_STAGES)]
            for at, stage in enumerate(stages):
                self.specials += _nand(stages[at - 1], self.enable, stage, is_xilinx=is_xilinx)
            samples.append(self.register("ring_sample", 1, stages[0]))
        settled = self.register("rings", _RINGS, Cat(*samples))
        self.sync += self.bit.eq(tree(xor, list(settled)))


def _nand(a: Signal, b: Signal, output: Signal, *, is_xilinx: bool) -> Instance:
    if is_xilinx:
        return Instance("LUT2", attr=_KEPT, p_INIT=_NAND, i_I0=a, i_I1=b, o_O=output)
    return Instance(
        "LUT4", attr=_KEPT, p_INIT=_NAND * 0x1111, i_A=a, i_B=b, i_C=0, i_D=0, o_Z=output
    )


class SeededNoise(Noise):
    """Marsaglia's xorshift32, which gives the same samples after every reset."""

    period = 2
    SEED = 0x92D68CA2

    def __init__(self) -> None:
        super().__init__()
        self.state = mixed = Signal(32, name="noise_state", reset=self.SEED)
        mixed = self.wire("mixed", 32, mixed ^ mixed << 13)
        mixed = self.wire("mixed", 32, mixed ^ mixed >> 17)
        self.sync += If(self.taken, self.state.eq(mixed ^ mixed << 5))
        self.comb += self.bit.eq(self.state[-1])
