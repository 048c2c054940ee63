// Kernels reach this as ../helpers/width.h, where installing the library puts it.
#pragma once

#include "../inc/greeting.h"

template <typename T>
constexpr int kWidth = sizeof(T);
