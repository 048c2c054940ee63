// Kernels reach this as ../inc/greeting.h, where installing the library puts it.
#pragma once

constexpr const char* kGreeting = "picked";
