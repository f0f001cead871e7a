"""The built-in arithmetic units. Importing this package registers them."""

from litepair.gateware.units.adder import HoldingAdder, PipelinedAdder
from litepair.gateware.units.binary_alu import BinaryAlu
from litepair.gateware.units.digit_serial import DigitSerialMultiplier
from litepair.gateware.units.divider import EuclideanDivider
from litepair.gateware.units.montgomery import FullUnit, MontgomeryMultiplier
from litepair.gateware.units.verilog_wrapper import VerilogModule

__all__ = [
    "BinaryAlu",
    "DigitSerialMultiplier",
    "EuclideanDivider",
    "FullUnit",
    "HoldingAdder",
    "MontgomeryMultiplier",
    "PipelinedAdder",
    "VerilogModule",
]
