if(LITEPAIR_SYSTEM_GCC)
  # Debian's GCC finds its 32-bit libraries only under this plain name. In the older specification,
  # that includes the CSR instructions.
  zephyr_compile_options(-march=rv32im -misa-spec=2.2)
  zephyr_link_libraries(-march=rv32im -misa-spec=2.2)
  # The other build of its picolibc copies memory a byte at a time.
  zephyr_link_libraries_ifdef(CONFIG_PICOLIBC_USE_TOOLCHAIN --picolibc-buildtype=release)
endif()

if(NOT CONFIG_LITEPAIR)
  return()
endif()

if(NOT EXISTS "${LITEPAIR_INPUTS}/litepair_design.c")
  message(FATAL_ERROR "The SoC's generated files are missing: pass -C FOLDER/litepair.cmake")
endif()

set(portable ${CMAKE_CURRENT_LIST_DIR}/../lib)
file(GLOB_RECURSE portable_sources CONFIGURE_DEPENDS ${portable}/*.c)

zephyr_include_directories(include ${portable}/include ${LITEPAIR_INPUTS})
zephyr_include_directories_ifdef(CONFIG_LITEPAIR_SHELL shell/libc)
zephyr_link_libraries(-Wl,--wrap=z_prep_c) # See wipe.c.

zephyr_library_named(litepair)
zephyr_library_compile_options(-O2) # As on bare metal, and so is what follows.
file(GLOB compact_sources ${portable}/console/*.c ${portable}/power/*.c ${portable}/protocols/*.c)
set_source_files_properties(${compact_sources} PROPERTIES COMPILE_OPTIONS "-Os;-msave-restore")
zephyr_library_include_directories(${portable})
zephyr_library_sources(${portable_sources})
zephyr_library_sources(${LITEPAIR_INPUTS}/litepair_design.c ${LITEPAIR_INPUTS}/litepair_commands.c)
zephyr_library_sources(port.c wipe.c drivers/engines.c)
zephyr_library_sources_ifdef(CONFIG_LITEPAIR_SENSOR drivers/power_monitor.c)
zephyr_library_sources_ifdef(CONFIG_LITEPAIR_ENTROPY drivers/entropy.c)
zephyr_library_sources_ifdef(CONFIG_LITEPAIR_SHELL
  shell/backend.c shell/commands.c shell/raw_line.c shell/uart_input.c)
if(CONFIG_LITEPAIR_SHELL AND CONFIG_SENSOR_SHELL)
  zephyr_library_sources(shell/stock_sensor.c)
endif()
