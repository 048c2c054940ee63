// Which of the writes that a read finds does the kernel wait for? Trials give the evidence: with an older value held
// in the word, the core must keep reading it, and do nothing else, for longer than it does with the real one.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/checks/races/gm_history.h"
#include "sim/checks/trials/trials.h"

namespace ascsim {

/// Another block's write, which a read finds and is not ordered after.
struct Sighting {
    GmMark write;
    Range bytes;
};

/// A read that is under way.
struct Look {
    const GmMark& mark;
    const Clock& clock;
    Range bytes;
};

class WaitEvidence {
public:
    WaitEvidence(Trials& trials, const Storage& memory) : trials_(trials), memory_(memory) {}

    void begin_launch() { replacements_ = 0; }
    /// Keeps what a short write is about to replace.
    void remember_replaced(const GmMark& write, Range bytes);

    /// The writes without which the core would not have got past the look. Those it saw may have replaced them.
    std::vector<GmMark> awaited(const Look& look, const std::vector<Sighting>& seen);
    /// Whether the call has been shown to wait.
    bool polls(SiteId site) const;

private:
    using Value = std::vector<std::byte>;

    struct Replaced {
        GmMark write;
        Address begin;
        Value bytes;
    };

    /// The writes to a word that a look is not ordered after, oldest first, and the word before each and after all.
    struct Past {
        Range word;
        std::vector<GmMark> writes;
        std::vector<Value> values;
    };

    /// What the trials of one call have shown.
    struct Record {
        int waits = 0;
        int goes_on = 0;
        /// How often it has waited for the change from one value to another.
        std::map<std::string, int> changes;
    };

    Past past_of(const Look& look, Range word, const std::vector<Sighting>& seen) const;
    /// How many of the writes it needs.
    std::size_t needed(const Look& look, const Past& past, Record& record);
    bool holds_back(const Look& look, Range word, const Value& value, const Record& record);

    Trials& trials_;
    const Storage& memory_;
    /// A ring of the latest short writes of all cores.
    std::vector<Replaced> replaced_;
    std::size_t replacements_ = 0;
    std::map<SiteId, Record> records_;
    /// These two are of the look that is under way.
    Snapshot snapshot_;
    std::map<std::pair<Address, std::string>, bool> verdicts_;
};

}  // namespace ascsim
