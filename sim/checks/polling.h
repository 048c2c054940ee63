// Ordering through flag words: one core writes a word of GM, and another waits until it changes.
//
// A read that finds another core's write follows what that write followed, but only if the kernel waits on it. A trial
// gives the evidence: with the older value held in the word, the core must keep reading it, and do nothing else, for
// longer than it does with the real one.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "sim/base/sites.h"
#include "sim/checks/gm_history.h"
#include "sim/checks/trials/trials.h"

namespace ascsim {

class Polling {
public:
    Polling(Ordering& ordering, Trials& trials, SiteTable& sites, const Storage& memory)
        : ordering_(ordering), trials_(trials), sites_(sites), memory_(memory) {}

    void begin_launch(std::size_t cores);

    /// Keeps the clock of a write that is about to land, and gives the number for its mark.
    std::uint32_t release(const GmMark& write, const Clock& clock);
    /// Keeps what a short write is about to replace.
    void remember_replaced(const GmMark& write, Range bytes);

    /// The core's next load is one of our own barriers waiting, which needs no trial.
    void library_waits(CoreId core, Range word);
    /// The look that is under way finds a write that it is not ordered after.
    void saw(const GmMark& write, Range bytes) { seen_.push_back({write, bytes}); }
    /// Ends that look.
    void looked(const GmMark& look, const Clock& clock, Range bytes);
    /// The scalar unit reads UB or a result register, and so may act on what earlier copies brought.
    void scalar_read(CoreId core) {
        if (!cores_[index_of(core)].unseen.empty()) act_on_copies(core);
    }

    /// Whether a call through the same source lines has been shown to wait.
    bool polls(SiteId site) const;
    void note_flag_words(Range words) { flag_words_.assign(blocks_of(words), true); }
    bool holds_flag_words(Range range) const { return any_in(flag_words_, range); }
    bool holds_library_words(Range range) const { return any_in(library_words_, range); }

private:
    struct Sighting {
        GmMark write;
        Range bytes;
    };

    struct Replaced {
        GmMark write;
        Address begin;
        std::vector<std::byte> bytes;
    };

    /// The clocks of one call's latest writes on one core.
    struct Releases {
        std::vector<Clock> clocks;
        std::uint32_t count = 0;
    };

    /// What a copy found, until the scalar unit has it.
    struct Unseen {
        GmMark look;
        CoreId writer{};
        Clock released;
    };

    struct CorePolls {
        /// By site.
        std::vector<Releases> releases;
        Ring<Unseen> unseen;
        bool library_waits = false;
    };

    /// What the trials of one call have shown.
    struct Evidence {
        int waits = 0;
        int goes_on = 0;
        /// The writes that a reader, first, was shown not to wait for.
        std::set<std::tuple<CoreId, CoreId, Stamp>> ignored;
    };

    static Range blocks_of(Range words);
    static bool any_in(const PagedIntervalMap<bool>& words, Range range);

    void keep_awaited(const GmMark& look, const Clock& clock, Range bytes);
    bool waits_on(const Snapshot& snapshot, const GmMark& look, const Clock& clock, Range bytes) const;
    std::vector<std::vector<std::byte>> older_values(const GmMark& look, const Clock& clock, Range bytes) const;
    const Clock& released_by(const GmMark& write) const;
    void act_on_copies(CoreId core);

    Ordering& ordering_;
    Trials& trials_;
    SiteTable& sites_;
    const Storage& memory_;
    std::vector<CorePolls> cores_;
    std::vector<Sighting> seen_;
    /// A ring of the latest short writes of all cores.
    std::vector<Replaced> replaced_;
    std::size_t replacements_ = 0;
    std::map<SiteId, Evidence> evidence_;
    Snapshot snapshot_;
    PagedIntervalMap<bool> flag_words_;
    PagedIntervalMap<bool> library_words_;
};

}  // namespace ascsim
