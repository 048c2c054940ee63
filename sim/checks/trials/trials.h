// Trials answer "what if?" by experiment. A copy of the process goes on from a snapshot with one thing changed, and
// says what came of it. The run itself is not touched, so no trial changes a value or a cycle.
#pragma once

#include <cstdint>
#include <ctime>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "models/memory/address_space.h"
#include "sim/base/archive.h"
#include "sim/base/snapshot.h"
#include "sim/runtime/runtime_listener.h"

namespace ascsim {

/// Changes to a memory that last for one access.
class Patch {
public:
    void set(std::byte* at, std::byte value) {
        saved_.emplace_back(at, *at);
        *at = value;
    }
    void undo() {
        for (; !saved_.empty(); saved_.pop_back()) *saved_.back().first = saved_.back().second;
    }

private:
    std::vector<std::pair<std::byte*, std::byte>> saved_;
};

/// What a trial works with.
struct TrialBench {
    const Snapshot& snapshot;
    AddressSpace& memory;
    /// The role of the allocations that someone may look at after the launch.
    AllocationRole results;
};

/// It lives in the copy, where it hears the events. Each kind has a Question and an Answer that an Archive can carry,
/// and answers when the launch ends, or before.
class Trial : public RuntimeListener {
public:
    /// The scalar unit is about to load uninitialised data: the bytes that are marked so, and those outside `tensor`.
    virtual void uninit_loaded(const ScalarAccess& /*load*/, Range /*tensor*/) {}

protected:
    explicit Trial(const TrialBench& given) : bench(given) {}

    template <class Answer>
    [[noreturn]] void conclude(Answer answer) const {
        Archive archive;
        archive(answer);
        bench.snapshot.answer(archive.written());
    }

    const TrialBench bench;
};

class Trials {
public:
    /// `in_copy` is called first in each copy.
    Trials(AddressSpace& memory, AllocationRole results, std::function<void()> in_copy)
        : memory_(memory), results_(results), in_copy_(std::move(in_copy)) {}

    AllocationRole results() const { return results_; }
    /// Null except in a copy.
    Trial* running() const { return running_.get(); }

    /// Afterwards running() says on which side of the snapshot the caller is.
    void take(Snapshot& snapshot);
    /// Nothing if the copy crashed, or needed more processor time than this.
    template <class Kind>
    std::optional<typename Kind::Answer> run(const Snapshot& snapshot, typename Kind::Question question,
                                             double seconds) const {
        // A copy has its functions at the same addresses.
        Factory factory = [](const TrialBench& bench, Archive& rest) -> std::unique_ptr<Trial> {
            typename Kind::Question asked;
            rest(asked);
            return std::make_unique<Kind>(bench, std::move(asked));
        };
        Archive request;
        request(factory, question);
        const std::optional<std::string> reply = snapshot.ask(request.written(), seconds);
        if (!reply) return std::nullopt;
        typename Kind::Answer answer;
        Archive{*reply}(answer);
        return answer;
    }

    /// A launch has one checkpoint: a snapshot from before the first event that a trial at its end may want to change.
    void launch_started(const Launch& launch);
    bool may_checkpoint_reads() const { return open_ && spent_->for_reads < kMostForReads; }
    /// Before a read of GM that may prove to race, and before the scalar unit loads uninitialised data.
    void checkpoint_read();
    void checkpoint_load();
    bool has_checkpoint() const { return checkpoint_.taken(); }
    bool checkpoint_precedes_reads() const { return has_checkpoint() && covers_reads_; }
    template <class Kind>
    std::optional<typename Kind::Answer> run_from_checkpoint(typename Kind::Question question) const {
        return run<Kind>(checkpoint_, std::move(question), ample_seconds());
    }
    void launch_finished() { checkpoint_.discard(); }

private:
    using Factory = std::unique_ptr<Trial> (*)(const TrialBench&, Archive&);

    /// A snapshot takes a millisecond or more, and its trials longer, which thousands of launches must not all pay.
    static constexpr int kMostForReads = 64;
    static constexpr int kMostForLoads = 256;
    struct Checkpoints {
        int for_reads = 0;
        int for_loads = 0;
    };

    void take_checkpoint();
    double ample_seconds() const;

    AddressSpace& memory_;
    AllocationRole results_;
    std::function<void()> in_copy_;
    std::unique_ptr<Trial> running_;
    Snapshot checkpoint_;
    /// Whether the launch can still get its checkpoint.
    bool open_ = false;
    bool covers_reads_ = false;
    std::clock_t checkpoint_time_ = 0;
    /// By kernel, and for the one that is running.
    std::map<std::string, Checkpoints> checkpoints_;
    Checkpoints* spent_ = nullptr;
};

}  // namespace ascsim
