if(NOT CONFIG_LITEPAIR)
  return()
endif()

if(NOT EXISTS "${LITEPAIR_INPUTS}/litepair_design.c")
  message(FATAL_ERROR "The SoC's generated files are missing: pass -C FOLDER/litepair.cmake")
endif()

set(portable ${CMAKE_CURRENT_LIST_DIR}/../lib)
file(GLOB_RECURSE portable_sources CONFIGURE_DEPENDS ${portable}/*.c)

zephyr_include_directories(include ${portable}/include ${LITEPAIR_INPUTS})

zephyr_library_named(litepair)
# As on bare metal. The SDK's C library is built for size, so copies may still be slower here.
zephyr_library_compile_options(-O2)
zephyr_library_sources(${portable_sources} ${LITEPAIR_INPUTS}/litepair_design.c)
zephyr_library_sources(port.c drivers/engines.c)
zephyr_library_sources_ifdef(CONFIG_LITEPAIR_SENSOR drivers/power_monitor.c)
zephyr_library_sources_ifdef(CONFIG_LITEPAIR_SHELL shell/backend.c shell/commands.c shell/raw_line.c)
