// The kernel types of a chip with separate cube and vector cores, by each of their names.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "sim/base/diagnostic.h"
#include "sim/runtime/launch.h"

namespace ascsim {

struct KernelTypeRow {
    KernelType type;
    /// As a run file's `kernel_type`.
    std::string_view name;
    /// As KERNEL_TASK_TYPE takes it.
    std::string_view enumerator;
    /// The value of the same name with ASCENDC_TPL_ in place of KERNEL_TYPE_.
    std::uint64_t template_code;
};

inline constexpr std::array<KernelTypeRow, 6> kKernelTypes{{
    {{0, 1}, "vector", "KERNEL_TYPE_AIV_ONLY", 0},
    {{1, 0}, "cube", "KERNEL_TYPE_AIC_ONLY", 1},
    {{0, 1}, "vector", "KERNEL_TYPE_MIX_AIV_1_0", 4},
    {{1, 0}, "cube", "KERNEL_TYPE_MIX_AIC_1_0", 5},
    {{1, 1}, "mix_1_1", "KERNEL_TYPE_MIX_AIC_1_1", 6},
    {{1, 2}, "mix_1_2", "KERNEL_TYPE_MIX_AIC_1_2", 7},
}};

/// The first row with this value in a column, as in `find_kernel_type(&KernelTypeRow::name, "cube")`, or null.
template <class Column, class Value>
constexpr const KernelTypeRow* find_kernel_type(Column KernelTypeRow::*column, const Value& value) {
    for (const KernelTypeRow& row : kKernelTypes) {
        if (row.*column == value) return &row;
    }
    return nullptr;
}

/// By its name in a run file. Throws Error.
KernelType kernel_type_named(const std::string& name, const Location& where);

}  // namespace ascsim
