// Turns Clang's errors in one source into one diagnostic at the user's line.
#pragma once

#include <clang/Basic/Diagnostic.h>
#include <clang/Sema/Sema.h>

#include <optional>
#include <vector>

#include "sim/base/diagnostic.h"
#include "sim/compiler/frontend/errors/error_record.h"

namespace ascsim {

class ErrorCollector final : public clang::DiagnosticConsumer {
public:
    /// From now on errors come from parsing, and may be looked into. Null when that is over.
    void attach(clang::Sema* sema);
    void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& report) override;

    /// Nothing if there was no error. It is `unsupported` if the first is about a part of Ascend C that we lack.
    /// The source manager must still be there, unless attach(nullptr) came after the first error.
    std::optional<Diagnostic> verdict() const;
    /// Where the errors with this id are.
    std::vector<clang::SourceLocation> places_of(unsigned id) const;

private:
    clang::Sema* sema_ = nullptr;
    const clang::SourceManager* sources_ = nullptr;
    std::vector<ErrorRecord> errors_;
    /// Whether the notes that come now belong to the last error.
    bool in_error_ = false;
    /// The verdict as it was when the AST was last there.
    std::optional<Diagnostic> settled_;
};

}  // namespace ascsim
