include: base.yaml
properties:
  device_type: {type: string}
  clock-frequency: {type: int}
