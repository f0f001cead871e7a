# Points a build at this module and at the SoC whose generated files are in LITEPAIR_INPUTS. It runs
# before Zephyr's own CMake files do.

get_filename_component(litepair_zephyr ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
get_filename_component(litepair_module ${litepair_zephyr} DIRECTORY)
set(EXTRA_ZEPHYR_MODULES ${litepair_module} CACHE STRING "" FORCE)
set(DTS_SOURCE ${LITEPAIR_INPUTS}/litepair.dts CACHE STRING "" FORCE)
set(EXTRA_CONF_FILE ${LITEPAIR_INPUTS}/litepair.conf CACHE STRING "" FORCE)

# From 4.4 on a board must have a full_name, which 3.7 refuses. So 3.7 gets a copy without one.
set(litepair_board_root ${litepair_zephyr})
if(DEFINED ENV{ZEPHYR_BASE})
  file(STRINGS $ENV{ZEPHYR_BASE}/VERSION litepair_on_3 REGEX "^VERSION_MAJOR *= *3")
endif()
if(litepair_on_3)
  set(litepair_board_root ${CMAKE_BINARY_DIR}/litepair_board)
  file(COPY ${litepair_zephyr}/boards DESTINATION ${litepair_board_root} NO_SOURCE_PERMISSIONS)
  file(READ ${litepair_zephyr}/boards/litepair/litepair/board.yml litepair_board)
  string(REGEX REPLACE " *full_name:[^\n]*\n" "" litepair_board "${litepair_board}")
  file(WRITE ${litepair_board_root}/boards/litepair/litepair/board.yml "${litepair_board}")
endif()
set(BOARD_ROOT ${litepair_board_root} CACHE STRING "")
