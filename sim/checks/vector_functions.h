// Reports what is wrong within a vector function: what its steps show when it is issued, and what it finds as it runs.
#pragma once

#include "models/ops/register/program.h"
#include "sim/checks/uninitialised/uninit_trail.h"

namespace ascsim {

class VectorFunctionChecks {
public:
    VectorFunctionChecks(CheckContext& context, Bounds& bounds) : context_(context), bounds_(bounds) {}

    void issued(const Instruction& function, bool finds_races);
    void executing(const CoreState& state) { state_ = &state; }
    /// `trail` is null if uninitialised data is not followed.
    void retired(CoreId core, const Instruction& function, bool finds_races, UninitTrail* trail);

private:
    void report(const std::vector<reg::Flaw>& flaws, bool finds_races);

    CheckContext& context_;
    Bounds& bounds_;
    /// Of the function that has just computed its values.
    const CoreState* state_ = nullptr;
};

}  // namespace ascsim
