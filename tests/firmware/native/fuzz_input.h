/* A fuzzer's input: these bytes steer the stand-ins, and the rest are typed. */

#pragma once

enum { MISHAP, UNLUCKY_JOB, ENTRANCE, STEERING_BYTES };
