identifier: litepair
name: LitePair SoC
type: mcu
arch: riscv
toolchain:
  - zephyr
  - cross-compile
# In KiB, for a SoC without DRAM.
ram: 64
flash: 1024
supported:
  - sensor
  - uart
vendor: litepair
