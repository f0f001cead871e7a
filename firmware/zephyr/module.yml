# The module's root is the folder above, which also holds the portable library.
# cmake/settings.cmake gives the board's root, which depends on Zephyr's version.
name: litepair
build:
  cmake: zephyr
  kconfig: zephyr/Kconfig
  settings:
    dts_root: zephyr
tests:
  - zephyr/tests
