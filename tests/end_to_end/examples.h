// The run files that the end-to-end tests share.
#pragma once

#include <chrono>
#include <functional>
#include <set>
#include <string>
#include <thread>

#include "tests/support/command.h"

namespace ascsim::test {

inline std::string example(const std::string& name) { return source_folder() / "configs" / (name + ".yaml"); }

/// A run file for an entry of cases/launch/entries.cpp, which copies 0 to 7 into y.
inline std::string copying_run(const std::string& entry = "copy") {
    return "kernel: " + (source_folder() / "tests/cases/launch/entries.cpp").string() + "\nentry: " + entry +
           "\ntensors:\n  x: {dtype: int32, shape: [8], init: arange}\n  y: {dtype: int32, shape: [8], formula: x, "
           "save: y.bin}\n";
}

inline std::set<std::string> names_in(const std::filesystem::path& folder) {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) names.insert(entry.path().filename());
    return names;
}

/// False if it has not happened within half a minute.
inline bool eventually(const std::function<bool()>& happened) {
    for (int tries = 0; tries < 6000 && !happened(); ++tries) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return happened();
}

}  // namespace ascsim::test
