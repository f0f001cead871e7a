"""The built-in arithmetic units. Importing this package registers them."""

from litepair.gateware.units.binary.alu import BinaryAlu
from litepair.gateware.units.binary.digit_serial import DigitSerialMultiplier
from litepair.gateware.units.binary.divider import EuclideanDivider
from litepair.gateware.units.binary.ladder import LadderMultiplier
from litepair.gateware.units.binary.root import BinaryRoot
from litepair.gateware.units.block.aes import IterativeAes, PipelinedAes
from litepair.gateware.units.block.sha512 import IterativeSha512, UnrolledSha512
from litepair.gateware.units.block.xor import BlockXor
from litepair.gateware.units.prime.adder import HoldingAdder, PipelinedAdder
from litepair.gateware.units.prime.divider import PrimeDivider
from litepair.gateware.units.prime.limbs.multiplier import SumOfProducts
from litepair.gateware.units.prime.montgomery import FullUnit, MontgomeryMultiplier
from litepair.gateware.units.prime.serial_montgomery import SerialMultiplier
from litepair.gateware.units.ternary.alu import TernaryAlu, ThreeInputAlu
from litepair.gateware.units.ternary.cuber import Cuber
from litepair.gateware.units.ternary.karatsuba import KaratsubaMultiplier
from litepair.gateware.units.ternary.miller_stage import MillerStage
from litepair.gateware.units.ternary.trit_serial import TritSerialMultiplier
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
    "LadderMultiplier",
    "MillerStage",
    "MontgomeryMultiplier",
    "PipelinedAdder",
    "PipelinedAes",
    "PrimeDivider",
    "SerialMultiplier",
    "SumOfProducts",
    "TernaryAlu",
    "ThreeInputAlu",
    "TritSerialMultiplier",
    "UnrolledSha512",
    "VerilogModule",
]
