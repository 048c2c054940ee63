// Ordering through flag words: one core writes a word of GM, and another reads it until it changes.
//
// A look at a word cannot be told from a racy read by itself. So every look that sees another core's short write
// follows what that write followed, and its race is held back until the launch ends. It is dropped if the look's line
// proves to be a poll: it bypasses the cache, it spins, or it is what orders some other access.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "sim/base/sites.h"
#include "sim/checks/gm_history.h"

namespace ascsim {

class Polling {
public:
    Polling(Ordering& ordering, SiteTable& sites) : ordering_(ordering), sites_(sites) {}

    void begin_launch(std::size_t cores);

    /// Keeps the clock of a write that may be of a flag word, and gives the number for its mark.
    std::uint32_t release(CoreId core, const Clock& clock);
    /// A look has fetched these bytes from memory.
    void looked(const GmMark& look, Range bytes);
    /// A look found a write that it is not ordered after.
    void saw(const GmMark& look, const GmMark& write);
    /// The scalar unit reads UB, and so may act on what earlier copies brought there.
    void scalar_read(CoreId core) {
        if (!cores_[index_of(core)].unseen.empty()) act_on_copies(core);
    }
    /// The core did something in GM other than look, so its next look begins another loop.
    void moved_on(CoreId core) { ++cores_[index_of(core)].loop; }

    void note_poll(SiteId site, Range words);
    /// Knowledge that a look at this site brought was needed to order two accesses.
    void note_useful(SiteId site) { useful_.insert(site); }
    /// The look came before a write to its bytes.
    void note_early(const GmMark& look) { cores_[index_of(look.core)].behind.insert(look.site); }

    /// Whether the site's line is that of a poll.
    bool polls(SiteId site) const;
    bool holds_flag_words(Range range) const;

private:
    /// What a look found, until the scalar unit has it: a write, or else that it has been here before.
    struct Finding {
        GmMark look;
        std::optional<GmMark> write;
        Range bytes;
    };

    struct Visit {
        Address address;
        SiteId site = SiteId::None;
        std::uint64_t loop = 0;
    };

    struct CorePolls {
        std::vector<Clock> releases;
        std::uint32_t released = 0;
        std::array<Visit, 127> visits{};
        std::uint64_t loop = 1;
        Ring<Finding> unseen;
        /// The sites whose latest look came too early.
        std::set<SiteId> behind;
    };

    void found(const Finding& finding);
    void act_on(const Finding& finding);
    void act_on_copies(CoreId core);

    Ordering& ordering_;
    SiteTable& sites_;
    std::vector<CorePolls> cores_;
    std::set<SiteId> spinning_;
    std::set<SiteId> useful_;
    PagedIntervalMap<bool> flag_words_;
};

}  // namespace ascsim
