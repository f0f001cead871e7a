include: base.yaml
properties:
  label: {type: string}
