// How often does a core read some bytes of GM again, with nothing else to do, if it keeps finding an older value there?
#pragma once

#include <set>
#include <utility>

#include "sim/checks/trials/trials.h"

namespace ascsim {

class WaitTrial final : public Trial {
public:
    struct Question {
        CoreId core{};
        /// The read that the snapshot was taken at.
        SiteId site = SiteId::None;
        Range bytes;
        /// What the core finds there. Empty for what they really hold.
        std::vector<std::byte> held;
        /// Where to stop counting.
        std::int64_t enough = 0;
    };
    struct Answer {
        /// The times that it fetched them again, and had touched nothing new since the time before.
        std::int64_t idle_rounds = 0;
        /// Whether it went on to other bytes of GM, and only then came back to these, with another call.
        bool detour = false;
        /// Whether the launch was stopped first, as by a loop that traps when it has waited too long.
        bool stopped = false;
    };

    WaitTrial(const TrialBench& given, Question question) : Trial(given), question_(std::move(question)) {}

    void issued(CoreId core, const Command& command) override;
    void executing(const Step& step, CoreState& state) override;
    void retired(const Step& /*step*/) override { patch_.undo(); }
    void scalar_accessed(const ScalarAccess& access) override;
    void cache_line_moved(const CacheLineEvent& event) override;
    void block_finished(const BlockEvent& event) override;
    void launch_finished(const LaunchEnd& event) override;

private:
    void touched(Space space, Range range, AccessMode mode);
    void count_step();
    void count_round(SiteId site);
    void hold(Range read, std::byte* first);

    Question question_;
    Patch patch_;
    std::set<std::pair<Space, Address>> known_;
    bool busy_ = true;
    /// The read that the snapshot was taken at counts as a fetch.
    bool line_fetched_ = true;
    bool elsewhere_in_gm_ = false;
    Answer answer_;
    std::int64_t busy_rounds_ = 0;
    std::int64_t steps_in_round_ = 0;
};

inline void archive_members(Archive& archive, WaitTrial::Question& question) {
    archive(question.core, question.site, question.bytes, question.held, question.enough);
}
inline void archive_members(Archive& archive, WaitTrial::Answer& answer) {
    archive(answer.idle_rounds, answer.detour, answer.stopped);
}

}  // namespace ascsim
