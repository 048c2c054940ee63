#include "sim/checks/vector_functions.h"

namespace ascsim {

void VectorFunctionChecks::report(const std::vector<reg::Flaw>& flaws, bool finds_races) {
    // By Flaw::Kind.
    constexpr std::array kCodes{Code::Race, Code::RegisterStream, Code::RegisterMask, Code::BadParameter,
                                Code::NotOnDevice};
    for (const reg::Flaw& flaw : flaws) {
        if (flaw.kind == reg::Flaw::Kind::Race && !finds_races) continue;
        context_.findings.add(kCodes[index_of(flaw.kind)], flaw.is_error ? Severity::Error : Severity::Warning,
                              flaw.site, flaw.other, [&] {
                                  Diagnostic found{.message = flaw.message,
                                                   .hint = flaw.hint,
                                                   .locations = {context_.sites.locate(flaw.site)}};
                                  if (flaw.other != SiteId::None)
                                      found.locations.push_back(context_.sites.locate(flaw.other, flaw.other_note));
                                  return found;
                              });
    }
}

void VectorFunctionChecks::issued(const Instruction& function, bool finds_races) {
    for (const reg::LineTime& line : function.program->time.lines) context_.name_call(line.call.site, line.call.name);
    for (const reg::CallPlace& call : function.program->accessors) context_.name_call(call.site, call.name);
    report(function.program->flaws, finds_races);
}

void VectorFunctionChecks::retired(CoreId core, const Instruction& function, bool finds_races, UninitTrail* trail) {
    const CoreState* state = std::exchange(state_, nullptr);
    if (state == nullptr) return;
    const reg::RegisterFile& file = *state->registers;
    report(file.flaws, finds_races);
    for (const Access& overrun : file.overruns) {
        bounds_.report(core, function, overrun);
        if (trail != nullptr && !overrun.writes()) trail->blame_overread({function.site, overrun.operand});
    }
    const std::optional<reg::Flaw>& undefined = file.undefined ? file.undefined : function.program->undefined;
    if (trail != nullptr && undefined && file.overruns.empty())
        trail->blame(core, function, undefined->site, undefined->message, undefined->hint);
}

}  // namespace ascsim
