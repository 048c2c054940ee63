// What do the results hold if the uninitialised data that the scalar unit loads has another value? A kernel's own
// variables carry no uninit marks, so this is how uninitialised data is followed through them, and through the branches
// and addresses that they decide.
#pragma once

#include <algorithm>
#include <map>

#include "sim/checks/trials/trials.h"

namespace ascsim {

/// The part of each result that a launch has written, from its first byte to its last.
class WrittenResults {
public:
    WrittenResults(const AddressSpace& memory, AllocationRole results) : memory_(memory), results_(results) {}

    void add(Range written);
    void add(const Instruction& instruction);
    void clear() { hulls_.clear(); }
    std::vector<Range> hulls() const;

private:
    const AddressSpace& memory_;
    AllocationRole results_;
    /// By the start of the allocation.
    std::map<Address, Range> hulls_;
};

class UninitTrial final : public Trial {
public:
    /// The fill pattern is a large negative number in every type. The first two of these are large and positive, and
    /// differ from one address to the next. AllOnes is NaN or -1.
    enum class Pattern : std::uint8_t { Rising, Falling, AllOnes, One, Zero };

    struct Question {
        Pattern pattern{};
        /// The loads to leave alone.
        std::vector<SiteId> spared;
        /// What the run itself wrote.
        std::vector<Range> written;
    };
    struct Piece {
        Address begin;
        std::vector<std::byte> bytes;
    };
    /// The results, wherever the run or the copy wrote them. There is no answer if the launch does not complete.
    using Answer = std::vector<Piece>;

    UninitTrial(const TrialBench& given, Question question);

    void executing(const Step& step, CoreState& state) override;
    void threads_touched(const ThreadFootprint& footprint) override { written_.add(footprint.part); }
    void scalar_accessed(const ScalarAccess& access) override;
    void cache_line_moved(const CacheLineEvent& /*event*/) override { patch_.undo(); }
    void uninit_loaded(const ScalarAccess& load, Range tensor) override;
    void result_read(const ResultRead& read) override;
    void undefined_value_made(const UndefinedValue& value) override;
    void launch_finished(const LaunchEnd& event) override;

private:
    std::byte byte_of(std::int64_t element, std::int64_t position) const;
    std::uint64_t word_of_pattern() const;
    bool changes(SiteId site) const { return std::ranges::count(question_.spared, site) == 0; }

    Question question_;
    WrittenResults written_;
    Patch patch_;
};

inline void archive_members(Archive& archive, UninitTrial::Question& question) {
    archive(question.pattern, question.spared, question.written);
}
inline void archive_members(Archive& archive, UninitTrial::Piece& piece) { archive(piece.begin, piece.bytes); }

}  // namespace ascsim
