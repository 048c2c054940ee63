#include "sim/advice/record/l2_state.h"

#include <algorithm>
#include <unordered_set>

namespace ascsim {
namespace {

/// Visits each copy to or from GM with its tensor's index and its access.
template <class Visitor>
void for_each_copy(const Record& record, const Visitor& visit) {
    for (const BlockRecord& block : record.blocks) {
        for (const Entry& entry : block.entries) {
            if (const Access* access = record.gm_access(entry)) visit(record.tensor_of(entry), entry.placed(*access));
        }
    }
}

template <class Visitor>
void for_each_granule(const Access& access, Bytes granule, const Visitor& visit) {
    access.for_each_run([&](Range run) {
        const std::int64_t end = divide_up(run.end.value, granule.value);
        for (std::int64_t each = run.begin.value / granule.value; each < end; ++each) visit(each);
    });
}

}  // namespace

void estimate_l2_contents(Record& record, Bytes granule) {
    std::vector<double> requests(record.tensors.size());
    std::vector<std::unordered_set<std::int64_t>> granules(record.tensors.size());
    for_each_copy(record, [&](std::size_t tensor, const Access& access) {
        const TensorUse& use = record.tensors[tensor];
        if (access.writes() || use.misses == use.requests) return;
        for_each_granule(access, granule, [&](std::int64_t each) {
            ++requests[tensor];
            granules[tensor].insert(each);
        });
    });
    for (std::size_t each = 0; each < record.tensors.size(); ++each) {
        TensorUse& tensor = record.tensors[each];
        if (granules[each].empty()) continue;
        const double misses =
            requests[each] * static_cast<double>(tensor.misses) / static_cast<double>(tensor.requests);
        tensor.held = std::max(1 - misses / static_cast<double>(granules[each].size()), 0.0);
    }
}

void set_up_l2(L2Cache& l2, const Record& record, Bytes granule) {
    std::vector<Bytes> moved(record.tensors.size());
    for_each_copy(record, [&](std::size_t tensor, const Access& access) { moved[tensor] += access.bytes(); });
    double sampled = 1;
    double whole = 1;
    for (std::size_t each = 0; each < moved.size(); ++each) {
        const Bytes footprint = record.tensors[each].footprint();
        sampled += static_cast<double>(std::min(footprint, moved[each]).value);
        whole += static_cast<double>(footprint.value);
    }
    const std::int64_t capacity = record.l2_capacity.value / granule.value;
    l2.reset(static_cast<std::int64_t>(static_cast<double>(capacity) * sampled / whole));

    // Of the loads that begin in a granule of their own, each tensor's share is put there, evenly spaced.
    std::vector<double> owed(record.tensors.size(), 0.5);
    std::unordered_set<std::int64_t> loaded;
    for_each_copy(record, [&](std::size_t tensor, const Access& access) {
        const double held = record.tensors[tensor].held;
        if (access.writes() || held == 0 || !loaded.insert(access.address.value / granule.value).second) return;
        owed[tensor] += held;
        if (owed[tensor] < 1) return;
        owed[tensor] -= 1;
        for_each_granule(access, granule, [&](std::int64_t each) { l2.place(each, false); });
    });
}

}  // namespace ascsim
