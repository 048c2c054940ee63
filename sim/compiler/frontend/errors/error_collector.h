// Turns Clang's errors in one source into one diagnostic at the user's line.
#pragma once

#include <clang/Basic/Diagnostic.h>
#include <clang/Sema/Sema.h>

#include <optional>

#include "sim/base/diagnostic.h"

namespace ascsim {

class ErrorCollector final : public clang::DiagnosticConsumer {
public:
    /// From now on errors come from parsing, and may be looked into. Null when that is over.
    void attach(clang::Sema* sema);
    void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& report) override;

    /// Nothing if there was no error. It is `unsupported` if the first is about a part of Ascend C that we lack.
    std::optional<Diagnostic> verdict() const;
};

}  // namespace ascsim
