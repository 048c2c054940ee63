// Stores that another core's cache line may undo. A program does not say which memory holds its results, so there such
// a loss is an error only once a kernel or the host reads the bytes.
#pragma once

#include <vector>

#include "sim/base/findings.h"
#include "sim/checks/interval_map.h"

namespace ascsim {

class LostStores {
public:
    LostStores(Findings& findings, bool in_program) : findings_(findings), matter_(!in_program) {}

    void add(Range bytes) {
        if (!matter_) lost_.assign(bytes, true);
    }

    void report(Diagnostic diagnostic) {
        if (matter_) return findings_.add(std::move(diagnostic));
        findings_.stamp(diagnostic);
        held_.push_back(std::move(diagnostic));
    }

    /// One read of lost bytes makes every loss an error.
    void note_read(Range bytes) {
        if (lost_.empty()) return;
        lost_.for_each_in(bytes, [&](Range, bool) { matter_ = true; });
        if (matter_) release();
    }

    /// After the last launch and the last copy to the host.
    void finish() {
        for (Diagnostic& diagnostic : held_) {
            diagnostic.severity = Severity::Warning;
            diagnostic.message += "; nothing reads them afterwards";
        }
        release();
    }

private:
    void release() {
        for (Diagnostic& diagnostic : held_) findings_.add(std::move(diagnostic));
        held_.clear();
        lost_.clear();
    }

    Findings& findings_;
    bool matter_;
    IntervalMap<bool> lost_;
    std::vector<Diagnostic> held_;
};

}  // namespace ascsim
