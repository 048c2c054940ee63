// Holds each access against the buffer or GM allocation that its tensor was cut from.
//
// Working kernels round a count up and read a little past a local buffer, into lanes that they then discard, or write
// past their last buffer, where nothing lies. Either is a warning, unless bytes from outside are seen to be used.
#pragma once

#include <map>

#include "sim/checks/context.h"

namespace ascsim {

class Bounds {
public:
    explicit Bounds(CheckContext& context) : context_(context) {}

    void instruction_issued(CoreId core, const Instruction& instruction) {
        for (const Access& access : instruction.footprint) {
            if (!instruction.operand_of(access).bounds.contains(access.hull())) report(core, instruction, access);
        }
    }
    /// For an access that leaves its operand's bounds.
    void report(CoreId core, const Instruction& instruction, const Access& access);
    void element_accessed(const ElementAccess& access);

    /// What an instruction at this site read past its buffer has reached an output or the scalar unit.
    void overread_used(SiteId site);
    /// Reports the overruns that were held back.
    void finish();

private:
    struct Overrun {
        CoreId core;
        const char* call;
        const Operand& operand;
        AccessMode mode;
        Range hull;
        SiteId site;
    };

    struct Suspect {
        Diagnostic diagnostic;
        Range buffer;
    };

    bool is_harmful(CoreId core, const Instruction& instruction, const Access& access) const;
    void report_global(const Overrun& overrun);
    Diagnostic describe_local(const Overrun& overrun) const;

    CheckContext& context_;
    /// By site, and whether it writes.
    std::map<std::pair<SiteId, bool>, Suspect> suspects_;
};

}  // namespace ascsim
