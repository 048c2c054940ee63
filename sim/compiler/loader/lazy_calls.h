// Functions that are found when they are first called, so that code which is never reached need not be built.
#pragma once

#include <cstdint>
#include <functional>

namespace ascsim {

/// An address that stands for a function of any type. Each call asks `find` for the real one, and goes on there with
/// its arguments. It lasts as long as the process. Throws `limit` if there are too many.
std::uintptr_t lazy_function(std::function<std::uintptr_t()> find);

}  // namespace ascsim
