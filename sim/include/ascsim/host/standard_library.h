// The parts of the standard library that nearly all of an operator's host sources reach. They are precompiled, since
// parsing them would take most of each source's time.
#pragma once

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cmath>
#include <complex>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace ascsim_host {

/// Never called. What it uses is instantiated once, and not in every source.
inline void InstantiateCommonTemplates(std::vector<int64_t> dims, std::vector<std::string> names,
                                       std::map<std::string, std::string> values) {
    dims = {1, 2};
    dims.push_back(std::max(dims.front(), std::min(dims.back(), std::vector<int64_t>(dims).at(0))));
    names.push_back("[" + std::to_string(dims[0]) + values[names[0]] + "]" + std::to_string(dims.size()));
    std::ostringstream text;
    text << names[0] << std::stoull(text.str());
}

}  // namespace ascsim_host
