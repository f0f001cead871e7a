# A workspace with the Zephyr release that the port has run on: `west init -l .`
# The port needs none of Zephyr's modules: the compiler's own picolibc is the C library.
manifest:
  projects:
    - name: zephyr
      url: https://github.com/zephyrproject-rtos/zephyr
      revision: v4.3.0
      west-commands: scripts/west-commands.yml
