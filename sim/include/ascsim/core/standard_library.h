// The parts of the standard library that kernels use without including them. They slow a build down and some kernels
// declare these names themselves, so only a source that fails to compile without them gets them.
#pragma once

#include <sys/types.h>

#include <algorithm>
#include <cfloat>
#include <climits>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>
