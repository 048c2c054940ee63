#include "sim/runtime/launch_state.h"

#include <cstdio>
#include <utility>

#include "models/arch/atlas_a2.h"
#include "models/arch/lookup.h"

namespace ascsim {
namespace {

Code code_of(FaultKind kind) {
    switch (kind) {
        case FaultKind::BadParameter: return Code::BadParameter;
        case FaultKind::Misaligned: return Code::Misaligned;
        case FaultKind::OperandOverlap: return Code::OperandOverlap;
        case FaultKind::LocalOutOfBounds: return Code::LocalOutOfBounds;
        case FaultKind::GmOutOfBounds: return Code::GmOutOfBounds;
        case FaultKind::CopyTruncated: return Code::CopyTruncated;
        case FaultKind::CounterOverflow: return Code::FlagCounterOverflow;
        case FaultKind::StateLeftOn: return Code::StateLeftOn;
        case FaultKind::Unsupported: break;
    }
    return Code::Unsupported;
}

}  // namespace

ChipSpec for_library_steps(ChipSpec chip) {
    constexpr int kGeneration = atlas_a2().names.npu_arch;
    if (!generation_of(chip).units.vector_functions) chip.npu_arch = kGeneration;
    return chip;
}

void LaunchState::stop(Diagnostic reason) {
    findings.add_fatal(std::move(reason));
    outcome = LaunchOutcome::Stopped;
}

Diagnostic LaunchState::describe(const Fault& fault, SiteId call) const {
    Diagnostic diagnostic{
        code_of(fault.kind), fault.what(), fault.hint, {sites.locate(fault.site == SiteId::None ? call : fault.site)}};
    if (fault.kind == FaultKind::CounterOverflow && call != SiteId::None) {
        diagnostic.locations.push_back(sites.locate(call, "this wait comes too late"));
    }
    return diagnostic;
}

void LaunchState::report(const Fault& fault, SiteId call) const {
    findings.add(code_of(fault.kind), fault.effect == Effect::Harmless ? Severity::Warning : Severity::Error, call,
                 SiteId::None, [&] { return describe(fault, call); });
}

void LaunchState::report_provisional() {
    for (auto& [site, warning] : provisional) {
        warning.severity = Severity::Warning;
        if (!overtaken.contains(warning.code)) findings.add(std::move(warning));
    }
}

void LaunchState::print(const std::string& text) {
    printed += text;
    // Without values the launch may have to start again, and would then print everything twice.
    if (options.values) flush_printed();
}

void LaunchState::flush_printed() {
    if (printed.empty()) return;
    options.print(printed);
    printed.clear();
}

}  // namespace ascsim
