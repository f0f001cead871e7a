tests:
  litepair.drivers:
    platform_allow: litepair
    tags:
      - drivers
      - sensors
