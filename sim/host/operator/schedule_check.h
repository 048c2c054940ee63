// Listens to an operator that has not asked for batch scheduling, and warns where all its cores wait for each other.
#pragma once

#include "models/isa/rule_text.h"
#include "sim/base/findings.h"
#include "sim/base/sites.h"
#include "sim/include/ascsim/rules/core_rules.h"
#include "sim/runtime/runtime_listener.h"

namespace ascsim {

class ScheduleCheck final : public RuntimeListener {
public:
    ScheduleCheck(SiteTable& sites, Findings& findings) : sites_(sites), findings_(findings) {}

    void issued(CoreId /*core*/, const Command& command) override {
        if (command.kind != CommandKind::CrossCoreSet || command.cross_core.mode != CrossCoreMode::AllOfKind) return;
        // One line of host code fixes every such call, so the first stands for all.
        if (warned_) return;
        warned_ = true;
        findings_.add({Code::BadParameter,
                       statement_of(rules::kBatchScheduling) + ", but SetScheduleMode(1) is not called",
                       rules::kBatchScheduling.hint,
                       {sites_.locate(command.site)},
                       Severity::Warning});
    }

private:
    SiteTable& sites_;
    Findings& findings_;
    bool warned_ = false;
};

}  // namespace ascsim
