// Records the register instructions of a vector function while its C++ runs, and issues them as one instruction.
//
// The function's own loops and addresses are the vector unit's work, so the scalar unit is not charged for them.
#pragma once

#include <array>
#include <vector>

#include "sim/runtime/queues/pipe_manager.h"

namespace ascsim {

class FunctionRecorder {
public:
    FunctionRecorder(Issuer& issuer, const PipeManager& pipes) : issuer_(issuer), pipes_(pipes) {}

    bool recording() const { return depth_ > 0; }
    /// A function that another calls is a part of that one. `name` may be null.
    void begin(const char* name, const Modes& modes);
    void end();

    /// Gives the step's first result, as the kernel holds it.
    RegisterValue add(const char* api, const RegisterCall& call, const void* pointer);
    /// The function's own code is about to load or store in UB. The scalar unit does that for it, once the vector pipe
    /// has caught up.
    void before_scalar_access(AccessMode mode, Range range);

    /// Issues what has been recorded, for a call that shows the contents of UB.
    void flush() {
        if (recording() && steps_.size() > issued_) issue_part(false);
    }

    /// The iterations of the loops around the latest call that asked, innermost first.
    std::vector<std::uint64_t> iterations;

private:
    RegisterValue own_value(RegisterValue held) const;
    void append(const char* api, const RegisterCall& call, std::int64_t address);
    bool pending_steps_meet(AccessMode mode, Range range) const;
    void issue_part(bool is_last);
    PreparedInstruction& prepare(bool is_last) const;

    Issuer& issuer_;
    const PipeManager& pipes_;
    int depth_ = 0;
    /// The kernel's values carry this in their high bits, so that those of an earlier function can be told apart.
    std::uint32_t call_number_ = 0;
    const char* name_ = nullptr;
    SiteId site_ = SiteId::None;
    Modes modes_;
    /// Zero on a cube core, which leaves vector functions out.
    std::uintptr_t ub_ = 0;
    std::vector<reg::RecordedStep> steps_;
    std::vector<std::uint64_t> setting_;
    /// The steps that earlier parts have taken.
    std::size_t issued_ = 0;
    bool pipe_caught_up_ = false;
    bool scalar_has_accessed_ = false;
    bool ar_cleared_ = false;
};

}  // namespace ascsim
