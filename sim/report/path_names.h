// Two ways to name a file: briefly for people, and independently of where it lies for files that must be reproducible.
#pragma once

#include <string>
#include <string_view>

#include "sim/base/diagnostic.h"

namespace ascsim {

/// A path that opens from the current folder: relative to it where that is shorter.
std::string short_path(const std::string& path);

/// The file's own name, after op_host/ or op_kernel/ if it lies there, since the two often hold files of one name.
std::string stable_name(const std::string& path);

/// `add.cpp:44` with the stable name. Empty for no file.
std::string stable_place(const Location& location);

/// A message whose paths are relative to the current folder where they lie inside it.
std::string with_short_paths(std::string_view message);

/// A message with the folders of its paths left out.
std::string with_stable_names(std::string_view message);

}  // namespace ascsim
