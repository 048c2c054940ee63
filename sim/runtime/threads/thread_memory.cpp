#include "sim/runtime/threads/thread_memory.h"

#include <fmt/core.h>

namespace ascsim {

ThreadMemory::ThreadMemory(const LaunchState& state)
    : state_(state),
      top_(Address{0} + (state.spec.core(CoreKind::Vector).capacity[index_of(Space::Ub)] - state.spec.reserved_ub)),
      floor_(top_) {}

const ThreadMemory::Variable& ThreadMemory::variable(const char* name, Bytes size, Bytes alignment) {
    for (const Variable& known : variables_) {
        if (known.name == name) return known;
    }
    if (size == Bytes(0)) {
        const Bytes dynamic = state_.launch.threads.dynamic_ub.value_or(limit() - static_size());
        return variables_.emplace_back(Variable{name, {Address{0}, Address{0} + dynamic}, true});
    }
    const std::int64_t step = std::max(alignment.value, kBlockBytes);
    if (size > floor_ - Address{0}) {
        throw Error(Code::BufferOverflow,
                    fmt::format("the __ubuf__ variables need {} bytes with '{}', and UB has {} for them",
                                (static_size() + size).value, name, top_.value),
                    {}, "make the arrays smaller");
    }
    floor_ = {(floor_.value - size.value) / step * step};
    return variables_.emplace_back(Variable{name, {floor_, floor_ + size}, false});
}

const ThreadMemory::Variable* ThreadMemory::variable_at(Address address) const {
    for (const Variable& known : variables_) {
        const bool is_its_start = address == known.range.begin;
        if (is_its_start || (known.range.begin < address && address < known.range.end)) return &known;
    }
    return nullptr;
}

}  // namespace ascsim
