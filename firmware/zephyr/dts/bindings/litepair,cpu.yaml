description: |
  The VexRiscv of a LitePair SoC.

  Zephyr 4.4 reads the instruction set from two properties that its earlier bindings refuse. This
  binding takes both forms, so that one devicetree serves every version.

compatible: "litepair,cpu"

include: cpu.yaml

properties:
  riscv,isa:
    type: string

  riscv,isa-base:
    type: string

  riscv,isa-extensions:
    type: string-array
