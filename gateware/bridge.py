"""Carries Wishbone accesses, one at a time, to a slave that may run on another clock."""

from litex.soc.interconnect import wishbone
from migen import If, Module, Signal
from migen.genlib.cdc import MultiReg


class Bridge(Module):
    """An access that has begun is always completed on the far side.

    A job runner that is stopped drops its access. LiteX's cache and AXI-Lite bridge would answer
    the next access with that one's data, so the answer stops here.
    `ack` and `err` are registers, which keeps them off the master's longest path, so a master must
    ignore them while it asks for nothing. Both domains must be reset together.
    """

    def __init__(
        self, near: wishbone.Interface, far: wishbone.Interface, *, domains: tuple[str, str]
    ) -> None:
        near_domain, far_domain = domains
        near_sync, far_sync = (getattr(self.sync, domain) for domain in domains)
        # Each side flips its bit once its registers are steady, and the other then reads them.
        asked, answered = Signal(), Signal()
        asked_seen, answered_seen = asked, answered
        if near_domain != far_domain:
            asked_seen, answered_seen = Signal(), Signal()
            self.specials += MultiReg(asked, asked_seen, far_domain)
            self.specials += MultiReg(answered, answered_seen, near_domain)

        request = {name: Signal.like(getattr(near, name)) for name in ("adr", "dat_w", "sel", "we")}
        data, error = Signal.like(far.dat_r), Signal()
        wanted = near.cyc & near.stb
        waiting, dropped = Signal(), Signal()
        near_sync += [
            near.ack.eq(0),
            near.err.eq(0),
            If(~wanted, dropped.eq(1)),
            If(
                waiting,
                If(
                    answered_seen == asked,
                    waiting.eq(0),
                    If(wanted & ~dropped, near.ack.eq(~error), near.err.eq(error)),
                    near.dat_r.eq(data),
                ),
            ).Elif(
                wanted & ~near.ack & ~near.err,
                [held.eq(getattr(near, name)) for name, held in request.items()],
                asked.eq(~asked),
                waiting.eq(1),
                dropped.eq(0),
            ),
        ]

        far_sync += If(
            far.cyc,
            If(
                far.ack | far.err,
                far.cyc.eq(0),
                data.eq(far.dat_r),
                error.eq(far.err),
                answered.eq(~answered),
            ),
        ).Elif(
            asked_seen != answered,
            [getattr(far, name).eq(held) for name, held in request.items()],
            far.cyc.eq(1),
        )
        self.comb += far.stb.eq(far.cyc)
