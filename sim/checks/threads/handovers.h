// Which accesses of SIMT threads are ordered: by barriers, by the meetings of a warp, by what orders their cores, and
// by a fence followed by a change of a word that the other thread reads.
//
// An access is stamped with its warp's round, which says in which function, between which barriers and between which
// meetings of the warp it lies. Changes and reads of words are only logged. A question follows the logs backwards.
#pragma once

#include <unordered_map>
#include <vector>

#include "models/simt/warp.h"
#include "sim/checks/races/clock.h"

namespace ascsim {

class Handovers {
public:
    /// Counted from 1.
    using RoundId = std::uint32_t;

    struct Round {
        std::uint32_t function = 0;
        std::uint32_t phase = 0;
        /// The latest earlier round in which the warp passed a fence.
        RoundId fenced = 0;
        std::uint8_t warp = 0;
    };
    /// An address in GM, or one in UB together with its function.
    using Word = std::uint64_t;

    struct Reading {
        RoundId round = 0;
        /// A loop has waited for a word that no thread has signalled with. It may come from another unit, and so may
        /// follow anything.
        bool is_relayed = false;
        Word word = 0;
    };
    struct Function {
        CoreId core{};
        std::int64_t block = 0;
        Stamp stamp = 0;
        Clock clock;
        /// By warp, once one has passed a fence: the latest round in which it did.
        std::vector<RoundId> fences;
        std::uint32_t fenced_phase = 0;
        std::vector<Reading> readings;
    };

    void clear();
    std::uint32_t add_function(Function function);
    RoundId add_round(std::uint32_t function, int warp, std::uint32_t phase, bool ends_at_fence);

    /// Without a fence, words order nothing.
    bool any_fence() const { return any_fence_; }
    void changed(Word word, RoundId round);
    /// In the latest round.
    void read(Word word, bool is_relayed);

    const Round& round(RoundId id) const { return rounds_[id]; }
    const Function& function_of(RoundId id) const { return functions_[rounds_[id].function]; }
    /// For two different rounds. Only the words that were read up to the round `known` count.
    bool is_ordered(RoundId earlier, RoundId later, RoundId known) const;

private:
    /// Whether one warp's round lies before another round of that warp, or before a barrier that the other follows.
    bool precedes(RoundId first, RoundId second) const;
    bool publishes(RoundId change, RoundId access) const;
    bool hears_of(RoundId earlier, RoundId later, RoundId known) const;

    std::vector<Function> functions_;
    std::vector<Round> rounds_;
    /// The rounds that have changed each word, in order.
    std::unordered_map<Word, std::vector<RoundId>> changes_;
    bool any_fence_ = false;
    /// The latest question to `hears_of` with its answer, since all lanes of a warp ask the same.
    mutable std::array<RoundId, 3> asked_{};
    mutable bool answer_ = false;
};

}  // namespace ascsim
