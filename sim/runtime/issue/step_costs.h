// The time and size of each step of a kernel's code on this chip, worked out when a launch first meets its module.
#pragma once

#include <map>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/base/sites.h"
#include "sim/runtime/code_table.h"

namespace ascsim {

struct StepCost {
    /// In 1/Rate::kScale of a cycle.
    struct Share {
        SiteId site = SiteId::None;
        std::int64_t time = 0;
    };

    /// One for each line.
    std::vector<Share> shares;
    std::int64_t operations = 0;
    /// What the compiler knows of the sizes in the call that it ends in.
    enum class Sizes : std::uint8_t { Known, RunTime, Changing } sizes = Sizes::Known;
};

class StepCosts {
public:
    StepCosts(const ScalarPipeline& pipeline, SiteTable& sites) : pipeline_(pipeline), sites_(sites) {}

    /// The number of the table's first step, among those of all modules.
    std::size_t first_of(const CodeTable& table, CodeAddress place);
    const StepCost& operator[](std::size_t step) const { return steps_[step]; }
    std::size_t size() const { return steps_.size(); }

private:
    void add(const CodeTable& table);

    const ScalarPipeline& pipeline_;
    SiteTable& sites_;
    std::vector<StepCost> steps_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> firsts_;
};

}  // namespace ascsim
