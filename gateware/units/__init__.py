"""The built-in arithmetic units. Importing this package registers them."""

from litepair.gateware.units.adder import HoldingAdder, PipelinedAdder
from litepair.gateware.units.binary_alu import BinaryAlu
from litepair.gateware.units.digit_serial import DigitSerialMultiplier
from litepair.gateware.units.montgomery import FullUnit, MontgomeryMultiplier

__all__ = [
    "BinaryAlu",
    "DigitSerialMultiplier",
    "FullUnit",
    "HoldingAdder",
    "MontgomeryMultiplier",
    "PipelinedAdder",
]
