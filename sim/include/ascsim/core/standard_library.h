// The parts of the standard library that kernels use without including them.
#pragma once

#include <array>
#include <limits>
#include <tuple>
#include <utility>

/// Some kernels declare these names themselves, so the front end looks here only for a name that it finds nowhere else.
namespace ascsim_implied {

using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;

// A kernel may have been preceded by the real headers, as in an editor.
#ifndef FLT_MAX
constexpr float FLT_MAX = __FLT_MAX__;
constexpr float FLT_MIN = __FLT_MIN__;
constexpr float FLT_EPSILON = __FLT_EPSILON__;
#endif
#ifndef INFINITY
constexpr float INFINITY = __builtin_inff();
constexpr float NAN = __builtin_nanf("");
#endif
#ifndef INT_MAX
constexpr int CHAR_BIT = 8;
constexpr int SHRT_MAX = __SHRT_MAX__;
constexpr int SHRT_MIN = -SHRT_MAX - 1;
constexpr int INT_MAX = __INT_MAX__;
constexpr int INT_MIN = -INT_MAX - 1;
constexpr unsigned UINT_MAX = ~0U;
constexpr long LONG_MAX = __LONG_MAX__;
constexpr long LONG_MIN = -LONG_MAX - 1;
constexpr unsigned long ULONG_MAX = ~0UL;
constexpr long long LLONG_MAX = __LONG_LONG_MAX__;
constexpr long long LLONG_MIN = -LLONG_MAX - 1;
constexpr unsigned long long ULLONG_MAX = ~0ULL;
#endif

}  // namespace ascsim_implied
