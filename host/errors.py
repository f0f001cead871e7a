"""Errors that a user can act on. The command line prints them without a traceback."""


class LitePairError(Exception):
    """The base of these errors. The command line prints one and exits with `exit_status`."""

    exit_status = 1


class InputError(LitePairError):
    """Bad usage, or a bad input file."""

    exit_status = 2


class MissingToolError(LitePairError):
    """A program or package that is needed is absent or unsuitable."""

    exit_status = 2


class LinkError(LitePairError):
    """A console or a cluster does not answer."""

    exit_status = 2


class NoReplyError(LinkError):
    """A line got no usable reply, though the port is still open."""


class CommandError(LitePairError):
    """The firmware refused a line."""


class RefusalError(CommandError):
    """The firmware's `err` reply. `code` is one of those that docs/console.md lists."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"{code}: {message}")
        self.code, self.message = code, message


class CompileError(LitePairError):
    """A program cannot run on the engine that it was compiled for."""


class LeakError(LitePairError):
    """A secret would steer a program's control flow or addresses, on any engine."""


class BuildError(LitePairError):
    """An external tool failed, or its product is unfit for use."""


class TimingError(BuildError):
    """The routed design is too slow for one or more of its clocks."""

    def __init__(self, missed: dict[float, float]) -> None:
        """`missed` gives the MHz that each failing clock reaches, by the MHz that it needs."""
        clocks = (
            f"routes at {x:.1f} MHz and needs {needed:.1f} MHz" for needed, x in missed.items()
        )
        super().__init__(f"timing failed, so there is no bitstream: the SoC {'; it '.join(clocks)}")
        self.missed = missed
