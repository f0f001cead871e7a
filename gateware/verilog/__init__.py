"""Rewrites logic so that its Verilog passes a strict lint, and splits and names it for export."""
