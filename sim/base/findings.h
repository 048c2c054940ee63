// The diagnostics of one run. A fault that repeats over cores or iterations is kept once, with a count.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "models/isa/units.h"
#include "sim/base/diagnostic.h"

namespace ascsim {

/// An entry of a run file's `suppress`.
struct Suppression {
    Code code = Code::Race;
    /// The end of a path, by whole names. Empty for any file.
    std::string file;
    /// Zero for any line.
    int line = 0;
    /// Whether it has hidden a diagnostic.
    bool used = false;
};

class Findings {
public:
    explicit Findings(std::vector<Suppression> suppressions = {}) : suppressions_(std::move(suppressions)) {}

    /// For something that ended the run. No suppression hides it, since the results would then pass for complete.
    void add_fatal(Diagnostic diagnostic);
    /// Merges it with an earlier one of the same code, severity and locations; without locations, of the same message.
    void add(Diagnostic diagnostic);

    /// As add(), for a hot path: `describe` is called only the first time that these sites meet this fault.
    template <class Describe>
    void add(Code code, Severity severity, SiteId first, SiteId second, Describe&& describe) {
        const auto [entry, is_new] = by_site_.try_emplace({code, severity, first, second});
        if (is_new) {
            Diagnostic diagnostic = describe();
            diagnostic.code = code;
            diagnostic.severity = severity;
            if (!suppressed(diagnostic)) entry->second = merge(std::move(diagnostic));
        } else if (entry->second) {
            ++diagnostics_[*entry->second].count;
            stamp(diagnostics_[*entry->second]);
        }
    }

    /// What is added from now until end_launch() belongs to the next launch.
    void begin_launch();
    void end_launch() { in_launch_ = false; }
    /// Notes that it happens in the launch under way. A check calls this for a diagnostic that it adds only later.
    void stamp(Diagnostic& diagnostic);
    /// Whether the latest launch is the first to have some diagnostic.
    bool launch_has_new_fault() const { return new_fault_; }

    const std::vector<Diagnostic>& all() const { return diagnostics_; }
    /// Without a race's warning, if the same lines have a race that is an error.
    std::vector<Diagnostic> reported() const;
    bool has(Code code) const;
    /// Those that have hidden nothing, as in "race at add.cpp:44".
    std::vector<std::string> idle_suppressions() const;
    /// An entry that covers it then counts as having hidden something.
    bool suppressed(const Diagnostic& diagnostic);

private:
    std::size_t merge(Diagnostic diagnostic);

    std::vector<Suppression> suppressions_;
    std::vector<Diagnostic> diagnostics_;
    std::map<std::tuple<Code, Severity, SiteId, SiteId>, std::optional<std::size_t>> by_site_;
    std::uint32_t launches_ = 0;
    bool in_launch_ = false;
    bool new_fault_ = false;
};

}  // namespace ascsim
