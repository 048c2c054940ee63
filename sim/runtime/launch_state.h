// What the cores of one launch share.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "models/isa/fault.h"
#include "sim/runtime/board.h"
#include "sim/runtime/device.h"
#include "sim/runtime/issue/call_stack.h"
#include "sim/runtime/issue/instruction_cache.h"
#include "sim/runtime/issue/program_cache.h"
#include "sim/runtime/issue/step_costs.h"
#include "sim/runtime/mail.h"
#include "sim/runtime/threads/thread_points.h"

namespace ascsim {

/// The chip as if it were an Atlas A2, for which our steps of library calls are written.
ChipSpec for_library_steps(ChipSpec chip);

struct LaunchState {
    const Launch& launch;
    const ChipSpec& spec;
    const DeviceOptions& options;
    Board& board;
    SiteTable& sites;
    Findings& findings;
    const std::vector<RuntimeListener*>& listeners;
    std::vector<std::string>& notes;

    /// The cores that each block starts on this chip, and how many blocks run at once.
    KernelType type;
    std::int64_t blocks_at_once = 0;

    /// Whether the kernel has not run before, so that its code is in no cache.
    bool cold = true;
    /// Whether the vector pipe has had an instruction that starts no threads.
    bool used_vector_unit = false;

    LaunchOutcome outcome = LaunchOutcome::Completed;
    /// What the kernel printed and standard output has not had yet.
    std::string printed;
    RecentSites recent_sites{};
    InstructionCache instructions{board.memory().storage()};
    ProgramCache programs{};
    /// The copies in GM of the kernel's constant data, by image, made when a tensor first points into it.
    std::map<std::uint32_t, Range> constants;
    Mail mail;
    StepCosts steps{spec.scalar.pipeline, sites};
    ThreadPoints thread_points{};
    /// Warnings of what is harmless only while nothing uses it, by the call that set it up. They wait for the end of
    /// the launch, and are dropped if a use has been reported with the same code.
    std::map<SiteId, Diagnostic> provisional;
    std::set<Code> overtaken;
    ChipSpec library_spec = for_library_steps(spec);

    template <class... Parameters, class... Arguments>
    [[gnu::always_inline]] void announce(void (RuntimeListener::*event)(Parameters...),
                                         const Arguments&... arguments) const {
        for (RuntimeListener* listener : listeners) (listener->*event)(arguments...);
    }

    /// No core gets past its next API call. The pipes finish what they have, so that the trace leads up to the fault.
    void stop(Diagnostic reason);
    /// `call` is the API call that was under way, if any.
    Diagnostic describe(const Fault& fault, SiteId call) const;
    /// For a fault that the launch goes on after.
    void report(const Fault& fault, SiteId call) const;
    void report_provisional();
    void print(const std::string& text);
    void flush_printed();
};

}  // namespace ascsim
