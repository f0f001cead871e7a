"""The C tables, headers and devicetree that tell a firmware its design and its SoC."""
