description: A LitePair SoC's entropy source, whose samples feed a DRBG in the firmware.

compatible: "litepair,entropy"

include: base.yaml

properties:
  reg:
    required: true

  reg-names:
    required: true
