board:
  name: litepair
  full_name: LitePair SoC
  vendor: litepair
  socs:
    - name: litex_vexriscv
