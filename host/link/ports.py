"""Finds the serial ports that are likely to lead to a board."""

from serial.tools.list_ports import comports

from litepair.host.errors import LinkError

AUTO = "auto"
_FT2232 = (0x0403, 0x6010)


def likely_ports() -> dict[str, str]:
    """Return a description of each USB serial port, but for the JTAG half of an FT2232."""
    return {
        port.device: port.description
        for port in sorted(comports())
        if port.vid is not None
        and not ((port.vid, port.pid) == _FT2232 and (port.location or "").endswith(".0"))
    }


def describe_ports() -> str:
    """Return a sentence for an error message that lists the likely ports."""
    listed = ", ".join(f"{device} ({text})" for device, text in likely_ports().items())
    return f"Likely ports: {listed}" if listed else "No USB serial port is plugged in"


def resolve_port(name: str) -> str:
    """Return the name as it is, or for `auto`, the one likely port. Raises if there is not one."""
    if name != AUTO:
        return name
    if len(ports := likely_ports()) != 1:
        problem = "several ports may be the board's" if ports else "no board's port was found"
        raise LinkError(f"{problem}; name it, as in --port /dev/ttyUSB1. {describe_ports()}")
    return next(iter(ports))
