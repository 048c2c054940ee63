// Holds the values that a library call is given to the range that the manual states for it.
#pragma once

#include <deque>
#include <vector>

#include "models/ops/core_state.h"
#include "sim/checks/context.h"

namespace ascsim {

/// The values are read just before the call's first vector instruction computes. Those that are uninitialised or not
/// finite are passed over, since padding holds such.
class InputRanges {
public:
    explicit InputRanges(CheckContext& context)
        : context_(context), cores_(static_cast<std::size_t>(context.chip.core_count())) {}

    void block_started(CoreId core) { cores_[index_of(core)] = {}; }
    void elements_limited(const LimitedElements& elements) {
        cores_[index_of(elements.core)].announced.push_back(elements);
    }
    void instruction_issued(CoreId core, const Command& command) {
        if (!cores_[index_of(core)].announced.empty()) attach(cores_[index_of(core)], command);
    }
    void executing(const Step& step, const CoreState& state);

private:
    struct Watch {
        LimitedElements elements;
        /// The Command::order of the call's first vector instruction.
        std::uint64_t order;
    };
    struct CoreWatches {
        std::vector<LimitedElements> announced;
        std::deque<Watch> issued;
    };

    static void attach(CoreWatches& watches, const Command& command);
    void check(const LimitedElements& elements, const Storage& memory) const;

    CheckContext& context_;
    std::vector<CoreWatches> cores_;
};

}  // namespace ascsim
