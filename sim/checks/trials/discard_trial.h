// Where do some bytes that copies read from GM end up? The trial marks them as uninitialised, or as valid, and counts
// the uninitialised data that reaches a result or the scalar unit. If both counts are the same, the bytes are
// discarded.
#pragma once

#include <bit>

#include "sim/checks/interval_map.h"
#include "sim/checks/trials/trials.h"

namespace ascsim {

/// Bytes that one call reads on one core.
struct ReadBytes {
    SiteId site = SiteId::None;
    CoreId core{};
    Address begin;
    Address end;

    auto operator<=>(const ReadBytes&) const = default;
};

class DiscardTrial final : public Trial {
public:
    struct Question {
        std::vector<ReadBytes> reads;
        bool as_uninit = false;
    };
    struct Answer {
        Bytes in_results;
        std::int64_t scalar_loads = 0;

        bool operator==(const Answer&) const = default;
    };

    DiscardTrial(const TrialBench& given, const Question& question);

    void executing(const Step& step, CoreState& state) override;
    void retired(const Step& step) override;
    void uninit_loaded(const ScalarAccess& /*load*/, Range /*tensor*/) override { ++uninit_.scalar_loads; }
    void result_read(const ResultRead& read) override { uninit_.scalar_loads += std::popcount(read.uninit_bits); }
    void launch_finished(const LaunchEnd& event) override;

private:
    bool as_uninit_;
    std::map<std::pair<SiteId, CoreId>, PagedIntervalMap<bool>> reads_;
    /// The bytes whose marks the executing instruction has had changed, and those of them that were uninitialised.
    std::vector<Range> marked_;
    std::vector<Range> were_uninit_;
    Answer uninit_;
};

inline void archive_members(Archive& archive, ReadBytes& read) { archive(read.site, read.core, read.begin, read.end); }
inline void archive_members(Archive& archive, DiscardTrial::Question& question) {
    archive(question.reads, question.as_uninit);
}

}  // namespace ascsim
