/* Zephyr has this macro from version 4.1. */

#pragma once

#include <zephyr/device.h>

#ifndef DEVICE_API
#define DEVICE_API(class, name) const struct class##_driver_api name
#endif
