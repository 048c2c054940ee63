// Ordering through flag words: one core writes a word of GM, and another waits until it changes.
//
// A read that finds another core's write follows what that write followed, but only if the kernel waits on it.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "sim/checks/races/wait_evidence.h"

namespace ascsim {

class Polling {
public:
    Polling(Ordering& ordering, Trials& trials, const Storage& memory)
        : ordering_(ordering), evidence_(trials, memory) {}

    void begin_launch(std::size_t cores);

    /// Keeps the clock of a write that is about to land, and gives the number for its mark.
    std::uint32_t release(const GmMark& write, const Clock& clock);
    void remember_replaced(const GmMark& write, Range bytes) { evidence_.remember_replaced(write, bytes); }

    /// The core's next load is one of our own barriers waiting, which needs no trial.
    void library_waits(CoreId core, Range word);
    /// The look that is under way finds a write that it is not ordered after.
    void saw(const GmMark& write, Range bytes) { seen_.push_back({write, bytes}); }
    /// An atomic update finds another core's. It follows that one once the kernel uses its result.
    void found(const GmMark& look, const GmMark& update);
    /// Ends that look.
    void looked(const GmMark& look, const Clock& clock, Range bytes);
    /// The scalar unit reads UB or a result register, and so may act on what earlier copies brought.
    void scalar_read(CoreId core) {
        if (!cores_[index_of(core)].unseen.empty()) act_on_copies(core);
    }

    /// Whether the core's next load may order it after another core.
    bool is_waiting(CoreId core) const {
        return cores_[index_of(core)].library_waits || !cores_[index_of(core)].unseen.empty();
    }

    bool polls(SiteId site) const { return evidence_.polls(site); }
    void note_flag_words(Range words) { flag_words_.assign(blocks_of(words), true); }
    bool holds_flag_words(Range range) const { return any_in(flag_words_, range); }
    bool holds_library_words(Range range) const { return any_in(library_words_, range); }
    bool holds_polled_words(Range range) const { return holds_flag_words(range) || holds_library_words(range); }

private:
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
        /// The call that last reached GM, and the writes that it has judged since it began to.
        SiteId looking = SiteId::None;
        std::set<std::pair<CoreId, Stamp>> judged;
    };

    static Range blocks_of(Range words);
    static bool any_in(const PagedIntervalMap<bool>& words, Range range);

    const Clock& released_by(const GmMark& write) const;
    void act_on_copies(CoreId core);

    Ordering& ordering_;
    WaitEvidence evidence_;
    std::vector<CorePolls> cores_;
    std::vector<Sighting> seen_;
    PagedIntervalMap<bool> flag_words_;
    PagedIntervalMap<bool> library_words_;
};

}  // namespace ascsim
