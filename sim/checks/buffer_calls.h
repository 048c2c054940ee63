// Reads the arguments of InitBuffer from the user's source, so that a message can use their names.
#pragma once

#include <string>
#include <vector>

#include "sim/base/diagnostic.h"

namespace ascsim {

/// The first argument and the last.
struct BufferCall {
    std::string name;
    std::string length;
};

/// The calls that start on that line, from left to right.
std::vector<BufferCall> buffer_calls_at(const Location& place);

}  // namespace ascsim
