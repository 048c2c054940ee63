// Holds each access against the buffer or GM allocation that its tensor was cut from.
//
// Working kernels round a count up and read past the end, into lanes that they then discard, or use the free space
// behind their last buffer. Either is a warning, unless bytes that belong to something else are seen to be used.
#pragma once

#include <map>
#include <tuple>

#include "sim/checks/context.h"

namespace ascsim {

/// An operand of a call, numbered as Access::operand is.
struct CallOperand {
    SiteId site = SiteId::None;
    std::uint8_t operand = 0;

    auto operator<=>(const CallOperand&) const = default;
};

class Bounds {
public:
    /// Without `follows_reads` nothing will call overread_used().
    Bounds(CheckContext& context, bool follows_reads);

    void instruction_issued(CoreId core, const Command& command) {
        for (const Access& access : command.instruction->footprint) {
            if (!command.instruction->operand_of(access).bounds.contains(command.hull_of(access)))
                report(core, command, access);
        }
    }
    /// For an instruction whose data chooses where it writes.
    void bytes_written(CoreId core, const Instruction& instruction, const std::vector<Range>& bytes);
    /// For an access that leaves the bounds of its operand.
    void report(CoreId core, const Instruction& instruction, const Access& access);
    void element_accessed(const ElementAccess& access);
    /// The operand that the access overruns, if any. That of operator() shows only now whether it is a store.
    std::optional<CallOperand> scalar_accessed(const ScalarAccess& access) {
        return follows_overrun(access.core) ? report_element(access) : std::nullopt;
    }
    bool follows_overrun(CoreId core) const { return !elements_[index_of(core)].empty(); }
    /// The bounds of that operand.
    Range tensor_overrun_by(const ScalarAccess& access) const;

    /// Whether the operand has run into bytes that are not the kernel's to use: another buffer's, or any of GM.
    bool trespasses(CallOperand which) const;
    /// What it read outside has reached a result. A program may never look at all that it copies back, so there that
    /// is not `certain`.
    void overread_used(CallOperand which, bool certain);
    bool has_error_at(SiteId site) const;
    /// Reports the overruns, one for each cause.
    void finish();

private:
    struct Overrun {
        CoreId core;
        const char* call;
        Operand operand;
        AccessMode mode;
        Range hull;
        CallOperand which;
        /// The length of a burst in GM, if a DataCopyPad has several that are not whole blocks.
        std::optional<Bytes> ragged_burst;
        /// The load or store, if `which` is an operand of a vector function.
        SiteId step = SiteId::None;
    };

    /// From harmless to harmful.
    enum class Beyond : std::uint8_t { FreeSpace, Padding, Foreign };

    struct Suspect {
        Diagnostic diagnostic;
        bool writes = false;
        Beyond beyond = Beyond::FreeSpace;
        /// The InitBuffer of a local buffer that is too short, and its address unless a queue has several. None in GM.
        std::pair<SiteId, Address> cause;
        std::size_t rank = 0;
        /// A register load has no mask, so it is reported only if a result depends on what it finds.
        bool is_usual = false;
    };

    void report(CoreId core, const Command& command, const Access& access);
    std::optional<CallOperand> report_element(const ScalarAccess& access);
    Suspect* note(const Overrun& overrun, const Access& access);
    Beyond beyond(const Overrun& overrun, const Access& access) const;
    Diagnostic describe_local(const Overrun& overrun) const;
    Diagnostic describe_global(const Overrun& overrun, Beyond beyond) const;

    CheckContext& context_;
    bool follows_reads_;
    /// For each core, the latest scalar accesses that leave their tensors, as the kernel wrote them.
    std::vector<std::vector<Overrun>> elements_;
    /// The bool says whether it writes.
    std::map<std::pair<CallOperand, bool>, Suspect> suspects_;
};

}  // namespace ascsim
