"""The built-in arithmetic units. Importing this package registers them."""

from litepair.gateware.units.adder import HoldingAdder, PipelinedAdder
from litepair.gateware.units.aes import IterativeAes, PipelinedAes
from litepair.gateware.units.binary_alu import BinaryAlu
from litepair.gateware.units.binary_root import BinaryRoot
from litepair.gateware.units.block_xor import BlockXor
from litepair.gateware.units.cuber import Cuber
from litepair.gateware.units.digit_serial import DigitSerialMultiplier
from litepair.gateware.units.divider import EuclideanDivider
from litepair.gateware.units.karatsuba import KaratsubaMultiplier
from litepair.gateware.units.miller_stage import MillerStage
from litepair.gateware.units.montgomery import FullUnit, MontgomeryMultiplier
from litepair.gateware.units.prime_divider import PrimeDivider
from litepair.gateware.units.serial_montgomery import SerialMultiplier
from litepair.gateware.units.sha512 import IterativeSha512, UnrolledSha512
from litepair.gateware.units.ternary_alu import TernaryAlu, ThreeInputAlu
from litepair.gateware.units.trit_serial import TritSerialMultiplier
from litepair.gateware.units.verilog_wrapper import VerilogModule

__all__ = [
    "BinaryAlu",
    "BinaryRoot",
    "BlockXor",
    "Cuber",
    "DigitSerialMultiplier",
    "EuclideanDivider",
    "FullUnit",
    "HoldingAdder",
    "IterativeAes",
    "IterativeSha512",
    "KaratsubaMultiplier",
    "MillerStage",
    "MontgomeryMultiplier",
    "PipelinedAdder",
    "PipelinedAes",
    "PrimeDivider",
    "SerialMultiplier",
    "TernaryAlu",
    "ThreeInputAlu",
    "TritSerialMultiplier",
    "UnrolledSha512",
    "VerilogModule",
]
