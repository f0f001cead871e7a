"""Errors that a user can act on. The command line prints them without a traceback."""


class LitePairError(Exception):
    exit_status = 1


class InputError(LitePairError):
    """Bad usage, or a bad input file."""

    exit_status = 2


class MissingToolError(LitePairError):
    exit_status = 2


class LinkError(LitePairError):
    """A console or a cluster does not answer."""

    exit_status = 2


class CompileError(LitePairError):
    """A program cannot run on the engine that it was compiled for."""


class BuildError(LitePairError):
    """An external tool failed, or its product is unfit for use."""
