// Follows a core's flags and barriers in program order: finds flags that are set twice or left set, and remembers what
// the kernel wrote lately, so that a race can say why that was not enough.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "models/core/flag_table.h"
#include "sim/checks/context.h"
#include "sim/checks/races/ordering.h"

namespace ascsim {

class FlagUse {
public:
    explicit FlagUse(CheckContext& context);

    void block_started(CoreId core);
    void issued(CoreId core, const Command& command);
    void block_finished(CoreId core);

    /// Adds a note on a barrier or wait between two racing accesses that looks as if it ordered them, and a hint.
    void explain_gap(Diagnostic& race, CoreId core, Pipe from, Stamp earlier, Pipe to, Stamp later) const;

private:
    struct Bit {
        /// Sets without a wait so far. Below zero where a wait was issued ahead of its set.
        int raised = 0;
        SiteId site = SiteId::None;
        Cause cause = Cause::Kernel;
        std::uint64_t order = 0;
    };

    struct Remembered {
        Stamp stamp = 0;
        CommandKind kind = CommandKind::Instruction;
        Pipe pipe = Pipe::Scalar;
        Pipe from = Pipe::Scalar;
        SiteId site = SiteId::None;
    };

    struct CoreFlags {
        /// More than the pipes' queues hold, since a race is found only when its later access leaves its queue.
        static constexpr std::size_t kRemembered = 128;

        FlagTable<Bit> bits;
        std::array<Remembered, kRemembered> recent;
        std::size_t next = 0;
        /// The ends of the latest row of sets with no other command among them, as Command::order counts.
        std::uint64_t first_in_row = 0;
        std::uint64_t latest_set = 0;
    };

    void report_set_twice(const Command& set, const Bit& bit, bool in_a_row);

    CheckContext& context_;
    std::vector<std::unique_ptr<CoreFlags>> cores_;
};

}  // namespace ascsim
