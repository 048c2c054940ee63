// What split_main.cpp passes to its kernel by value.
#pragma once

#include <stdint.h>

struct Shape {
    int32_t rows;
    int32_t columns;
};
