#include "sim/base/findings.h"

#include <algorithm>
#include <utility>

namespace ascsim {
namespace {

bool covers(const Suppression& rule, const Location& location) {
    const bool same_file = location.file == rule.file || location.file.ends_with("/" + rule.file);
    return same_file && (rule.line == 0 || rule.line == location.line);
}

bool same_fault(const Diagnostic& a, const Diagnostic& b) {
    if (a.code != b.code || a.severity != b.severity) return false;
    if (a.locations.empty()) return b.locations.empty() && a.message == b.message;
    return std::ranges::equal(a.locations, b.locations, [](const Location& x, const Location& y) {
        return x.file == y.file && x.line == y.line;
    });
}

void add_launch(Diagnostic& diagnostic, std::uint32_t launch) {
    const auto place = std::ranges::lower_bound(diagnostic.launches, launch);
    if (place == diagnostic.launches.end() || *place != launch) diagnostic.launches.insert(place, launch);
}

}  // namespace

void Findings::add_fatal(Diagnostic diagnostic) { merge(std::move(diagnostic)); }

void Findings::add(Diagnostic diagnostic) {
    if (!suppressed(diagnostic)) merge(std::move(diagnostic));
}

void Findings::begin_launch() {
    ++launches_;
    in_launch_ = true;
    new_fault_ = false;
}

void Findings::stamp(Diagnostic& diagnostic) {
    if (!in_launch_) return;
    new_fault_ = new_fault_ || diagnostic.launches.empty();
    add_launch(diagnostic, launches_ - 1);
}

std::vector<Diagnostic> Findings::reported() const {
    std::vector<Diagnostic> kept = diagnostics_;
    std::erase_if(kept, [&](const Diagnostic& each) {
        // A call may break two rules at one line, but two lines race only once.
        if (each.code != Code::Race || each.severity != Severity::Warning) return false;
        const Diagnostic as_error{.code = each.code, .locations = each.locations};
        return std::ranges::any_of(diagnostics_, [&](const Diagnostic& other) { return same_fault(as_error, other); });
    });
    return kept;
}

bool Findings::has(Code code) const {
    return std::ranges::any_of(diagnostics_, [code](const Diagnostic& each) { return each.code == code; });
}

std::vector<std::string> Findings::idle_suppressions() const {
    std::vector<std::string> idle;
    for (const Suppression& rule : suppressions_) {
        if (rule.used) continue;
        std::string& text = idle.emplace_back(name_of(rule.code));
        if (!rule.file.empty()) text += " at " + rule.file;
        if (rule.line != 0) text += ":" + std::to_string(rule.line);
    }
    return idle;
}

bool Findings::suppressed(const Diagnostic& diagnostic) {
    bool hidden = false;
    for (Suppression& rule : suppressions_) {
        const auto covered = [&](const Location& location) { return covers(rule, location); };
        if (rule.code == diagnostic.code && (rule.file.empty() || std::ranges::any_of(diagnostic.locations, covered)))
            hidden = rule.used = true;
    }
    return hidden;
}

std::size_t Findings::merge(Diagnostic diagnostic) {
    std::erase_if(diagnostic.locations, [](const Location& location) { return location.file.empty(); });
    for (std::size_t position = 0; position < diagnostics_.size(); ++position) {
        if (same_fault(diagnostics_[position], diagnostic)) {
            diagnostics_[position].count += diagnostic.count;
            for (const std::uint32_t launch : diagnostic.launches) add_launch(diagnostics_[position], launch);
            if (diagnostic.launches.empty()) stamp(diagnostics_[position]);
            return position;
        }
    }
    if (diagnostic.launches.empty()) stamp(diagnostic);
    diagnostics_.push_back(std::move(diagnostic));
    return diagnostics_.size() - 1;
}

}  // namespace ascsim
