#include "sim/compiler/build/kernel_types.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"

namespace ascsim {

KernelType kernel_type_named(const std::string& name, const Location& where) {
    if (const KernelTypeRow* row = find_kernel_type(&KernelTypeRow::name, name)) return row->type;
    std::vector<std::string> names;
    for (const KernelTypeRow& row : kKernelTypes) {
        if (std::ranges::count(names, row.name) == 0) names.emplace_back(row.name);
    }
    throw Error(Code::InvalidInput, fmt::format("there is no kernel type '{}'", name), {where},
                suggest_name(name, names));
}

}  // namespace ascsim
