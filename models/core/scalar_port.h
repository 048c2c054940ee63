// The scalar unit as a kernel's code sees it. The code runs on a thread of its own, ahead of the simulation's clock,
// until a queue is full or it needs something from the machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "models/core/data_cache.h"
#include "models/core/prepared_instruction.h"
#include "models/isa/events.h"
#include "models/ops/core_state.h"

namespace ascsim {

/// Cooperative: exactly one thread, or the simulation, runs at a time.
class Thread {
public:
    virtual ~Thread() = default;
    /// Runs the thread until it suspends itself or ends.
    virtual void resume() = 0;
    /// Called on the thread.
    virtual void suspend() = 0;
};

/// Why a core cannot go on.
struct Hang {
    /// What the scalar unit is issuing or waiting on.
    Command scalar;
    Stall reason;
    /// The waits at the heads of the pipes' queues.
    std::vector<Command> pipes;
    /// A flag that was set twice, and so keeps a barrier from passing.
    std::optional<Flag> lingering;
    /// For a cross-core wait: the cores whose set is missing, if any core has given one.
    std::vector<CoreId> missing_setters;
};

struct ResultValue {
    std::uint64_t value = 0;
    std::uint64_t uninit_bits = 0;
};

/// All but start(), busy() and hang() are called on the thread, and may suspend it.
class ScalarPort {
public:
    virtual ~ScalarPort() = default;

    /// Has the thread resumed at `time`, which is later than the chip's clock.
    virtual void start(Thread& thread, Cycles time) = 0;
    /// Whether a thread that it has been given waits to be resumed.
    virtual bool busy() const = 0;
    /// Empty if the unit waits for nothing.
    virtual std::optional<Hang> hang() const = 0;

    virtual void begin_block(std::int64_t block) = 0;
    /// Waits for the pipes, and writes the data cache back.
    virtual void end_block() = 0;

    /// The scalar unit's own time.
    Cycles time() const { return time_; }
    void spend(Cycles cycles) { time_ += cycles; }

    /// Hands an instruction to its pipe, which releases it once it has retired.
    virtual void issue_instruction(PlacedInstruction instruction) = 0;
    /// These hand a command to its pipe, or execute it if that is the scalar unit.
    virtual void set_flag(Flag flag, Cause cause, SiteId site) = 0;
    virtual void wait_flag(Flag flag, Cause cause, SiteId site) = 0;
    /// The same for any command but an instruction. It fills in the order and the time.
    virtual void issue(Command command) = 0;
    /// The core whose set ended the latest cross-core wait.
    CoreId last_signaller() const { return last_signaller_; }

    /// False for bytes of GM that a memory with direct access does not have. Any other memory answers for itself.
    virtual bool reaches(Range global) const = 0;
    /// Loads or stores within UB or GM. With null `bytes` the caller makes the access itself, through a raw pointer.
    /// For GM that needs a memory that gives direct access, as does access_uncached(). It takes `time` unless it
    /// misses.
    virtual void access(Space space, AccessMode mode, Range range, void* bytes, Cycles time, SiteId site) = 0;
    /// For a run of accesses that the caller makes and announces itself: where a byte of UB or of a cached line is.
    /// Empty for any other byte of GM. It holds until the unit's next command or access, and in UB only before
    /// undisturbed_until().
    virtual std::optional<DataCache::Place> place_for_run(Space space, Address address) = 0;
    virtual Cycles undisturbed_until() const = 0;
    virtual void end_run(Space space, AccessMode mode, Address first) = 0;
    /// Takes the time of an access to GM that goes past the data cache, which the caller then makes.
    virtual void access_uncached(AccessMode mode, Range range, SiteId site) = 0;
    /// Writes back and drops one line of the data cache, or all of them.
    virtual void flush_cache(std::optional<Address> line) = 0;
    /// Fills a line without waiting for it.
    virtual void preload_cache(Address address) = 0;

    /// The memories. Their contents are those of time() only after catch_up().
    virtual CoreState& state() = 0;
    /// The same holds for a register of the vector unit.
    virtual ResultValue result(ResultRegister which) const = 0;
    virtual void catch_up() = 0;

protected:
    Cycles time_;
    CoreId last_signaller_{};
};

}  // namespace ascsim
