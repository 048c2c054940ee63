#include "sim/base/diagnostic.h"

#include <algorithm>
#include <array>

namespace ascsim {
namespace {

constexpr std::array<std::string_view, kCodeCount> kCodeNames{"race",
                                                              "gm-race",
                                                              "cache-line-shared",
                                                              "deadlock",
                                                              "flag-set-twice",
                                                              "flag-left-set",
                                                              "flag-counter-overflow",
                                                              "queue-exhausted",
                                                              "queue-empty",
                                                              "queue-overflow",
                                                              "bad-free",
                                                              "event-ids-exhausted",
                                                              "buffer-overflow",
                                                              "local-out-of-bounds",
                                                              "gm-out-of-bounds",
                                                              "misaligned",
                                                              "operand-overlap",
                                                              "copy-truncated",
                                                              "size-unset",
                                                              "uninit-reaches-gm",
                                                              "output-not-written",
                                                              "mismatch",
                                                              "bad-parameter",
                                                              "kernel-crash",
                                                              "kernel-assert",
                                                              "tiling-failed",
                                                              "invalid-input",
                                                              "compile-error",
                                                              "unsupported",
                                                              "limit",
                                                              "regression"};

}  // namespace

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
