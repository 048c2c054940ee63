#include "sim/compiler/frontend/errors/error_collector.h"

#include "sim/compiler/frontend/errors/error_place.h"
#include "sim/compiler/frontend/errors/judge_error.h"

namespace ascsim {
namespace {

constexpr std::size_t kErrorsShown = 4;
/// Many errors may be on one line, and only the first of them is shown.
constexpr std::size_t kErrorsKept = 32;

void add_further_errors(llvm::ArrayRef<ErrorRecord> errors, const clang::SourceManager& sources, Diagnostic& verdict) {
    for (const ErrorRecord& error : errors) {
        const std::optional<Location> line = users_line_of(error, sources);
        const auto is_same = [&](const Location& shown) {
            return shown.file == line->file && shown.line == line->line;
        };
        if (!line || llvm::any_of(verdict.locations, is_same)) continue;
        verdict.locations.push_back({line->file, line->line, error.text});
        if (verdict.locations.size() == kErrorsShown) break;
    }
}

}  // namespace

void ErrorCollector::attach(clang::Sema* sema) {
    if (sema == nullptr) settled_ = verdict();
    sema_ = sema;
}

void ErrorCollector::HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& report) {
    DiagnosticConsumer::HandleDiagnostic(level, report);
    if (level == clang::DiagnosticsEngine::Note) {
        if (in_error_) errors_.back().notes.push_back(read_message(report));
        return;
    }
    in_error_ = level >= clang::DiagnosticsEngine::Error && errors_.size() < kErrorsKept;
    if (!in_error_) return;
    if (report.hasSourceManager()) sources_ = &report.getSourceManager();
    ErrorRecord& error = errors_.emplace_back(ErrorRecord{read_message(report)});
    if (sema_ == nullptr) return;
    // Clang's notes give this stack only for the first error in it.
    for (const auto& step : llvm::reverse(sema_->CodeSynthesisContexts)) {
        error.instantiations.push_back(step.PointOfInstantiation);
    }
}

std::vector<clang::SourceLocation> ErrorCollector::places_of(unsigned id) const {
    std::vector<clang::SourceLocation> places;
    for (const ErrorRecord& error : errors_) {
        if (error.id == id) places.push_back(error.place);
    }
    return places;
}

std::optional<Diagnostic> ErrorCollector::verdict() const {
    if (settled_ || errors_.empty()) return settled_;
    const ErrorRecord& first = errors_.front();
    Diagnostic diagnostic = judge_error(first, sema_);
    if (sources_ == nullptr) return diagnostic;
    if (diagnostic.hint.empty()) diagnostic.hint = quote_hidden_line(first, *sources_);
    std::optional<Location> line = users_line_of(first, *sources_);
    if (!line) line = users_source(*sources_, sema_);
    if (line) diagnostic.locations.push_back(*line);
    // What follows a gap of ours is most likely caused by it.
    if (diagnostic.code == Code::CompileError) add_further_errors(errors_, *sources_, diagnostic);
    return diagnostic;
}

}  // namespace ascsim
