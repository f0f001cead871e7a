cmake_minimum_required(VERSION 3.20.0)
find_package(Zephyr REQUIRED HINTS $ENV{ZEPHYR_BASE})
project(litepair_driver_tests)

target_sources(app PRIVATE engines.c entropy.c power_monitor.c)
