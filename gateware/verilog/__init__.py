"""Rewrites logic so that the Verilog which LiteX prints for it passes a strict lint."""
