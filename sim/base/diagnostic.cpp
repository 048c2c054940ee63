#include "sim/base/diagnostic.h"

#include <algorithm>

namespace ascsim {

std::string_view name_of(Code code) { return kCodeNames[static_cast<std::size_t>(code)]; }

std::string_view name_of(Severity severity) { return severity == Severity::Error ? "error" : "warning"; }

std::string_view name_of(Status status) {
    switch (status) {
        case Status::Ok: return "ok";
        case Status::Failed: return "failed";
        case Status::Invalid: return "invalid";
        case Status::Unsupported: return "unsupported";
        case Status::Limit: return "limit";
        case Status::Internal: break;
    }
    return "internal-error";
}

std::optional<Code> parse_code(std::string_view name) {
    const auto* found = std::find(kCodeNames.begin(), kCodeNames.end(), name);
    if (found == kCodeNames.end()) return std::nullopt;
    return static_cast<Code>(found - kCodeNames.begin());
}

Status status_of(Code code) {
    switch (code) {
        case Code::InvalidInput:
        case Code::CompileError: return Status::Invalid;
        case Code::Unsupported: return Status::Unsupported;
        case Code::Limit: return Status::Limit;
        default: return Status::Failed;
    }
}

Status status_of(const std::vector<Diagnostic>& diagnostics) {
    Status worst = Status::Ok;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity == Severity::Error) worst = std::max(worst, status_of(diagnostic.code));
    }
    return worst;
}

}  // namespace ascsim
