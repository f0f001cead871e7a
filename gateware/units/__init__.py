"""The built-in arithmetic units. Importing this package registers them."""

from litepair.gateware.units.adder import HoldingAdder, PipelinedAdder
from litepair.gateware.units.binary_alu import BinaryAlu
from litepair.gateware.units.binary_root import BinaryRoot
from litepair.gateware.units.cuber import Cuber
from litepair.gateware.units.digit_serial import DigitSerialMultiplier
from litepair.gateware.units.divider import EuclideanDivider
from litepair.gateware.units.karatsuba import KaratsubaMultiplier
from litepair.gateware.units.miller_stage import MillerStage
from litepair.gateware.units.montgomery import FullUnit, MontgomeryMultiplier
from litepair.gateware.units.ternary_alu import TernaryAlu, ThreeInputAlu
from litepair.gateware.units.trit_serial import TritSerialMultiplier
from litepair.gateware.units.verilog_wrapper import VerilogModule

__all__ = [
    "BinaryAlu",
    "BinaryRoot",
    "Cuber",
    "DigitSerialMultiplier",
    "EuclideanDivider",
    "FullUnit",
    "HoldingAdder",
    "KaratsubaMultiplier",
    "MillerStage",
    "MontgomeryMultiplier",
    "PipelinedAdder",
    "TernaryAlu",
    "ThreeInputAlu",
    "TritSerialMultiplier",
    "VerilogModule",
]
