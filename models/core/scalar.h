// The scalar unit: runs the kernel's code, issues commands into the pipes' queues, and loads and stores single values.
#pragma once

#include <array>
#include <optional>

#include "models/core/bus_thread.h"
#include "models/core/command_queue.h"
#include "models/core/cross_core.h"
#include "models/core/data_cache.h"
#include "models/core/scalar_port.h"
#include "models/core/unit.h"
#include "models/core/vector_unit.h"
#include "models/memory/bus_interface.h"

namespace ascsim {

class Scalar final : public ScalarPort, public Unit, private DataCache::Backing {
public:
    /// One for each pipe.
    OptionalPort<CommandQueueIn, 0> queues{"queues"};
    OptionalPort<ResultsIf> results{"results"};
    sc_core::sc_port<CrossCoreWaitIf> cross_core{"cross_core"};
    sc_core::sc_port<CrossCoreSetIf> cross_core_sets{"cross_core_sets"};
    /// Behind the data cache.
    sc_core::sc_port<MemoryIf> memory{"memory"};

    Scalar(const sc_core::sc_module_name& name, const UnitPlace& place, const ScalarCosts& costs, Bytes data_cache);

    void start(Thread& thread, Cycles time) override;
    bool busy() const override { return wait_ != Wait::Nothing; }
    std::optional<Hang> hang() const override;
    void begin_block(std::int64_t block) override;
    void end_block() override;
    void issue_instruction(PlacedInstruction instruction) override;
    void set_flag(Flag flag, Cause cause, SiteId site) override;
    void wait_flag(Flag flag, Cause cause, SiteId site) override;
    void issue(Command command) override;
    bool reaches(Range global) const override;
    void access(Space space, AccessMode mode, Range range, void* bytes, Cycles time, SiteId site) override;
    std::optional<DataCache::Place> place_for_run(Space space, Address address) override;
    Cycles undisturbed_until() const override { return scheduler->next_activity(); }
    void end_run(Space space, AccessMode mode, Address first) override;
    void access_uncached(AccessMode mode, Range range, SiteId site) override;
    void flush_cache(std::optional<Address> line) override;
    void preload_cache(Address address) override;
    CoreState& state() override { return state_; }
    ResultValue result(ResultRegister which) const override;
    void catch_up() override;

private:
    enum class Wait : std::uint8_t { Nothing, Clock, Command, Memory };

    void end_of_elaboration() override;
    void advance() override;

    CommandQueueIn& queue_of(Pipe pipe) const { return *queue_by_pipe_[index_of(pipe)]; }
    /// Whether the command in `held_` can go ahead.
    bool can_proceed();
    /// Whether a thread that has room in its queue again does better to wait for more.
    bool waits_for_more_room() const;
    void hold(const Command& command);
    /// `make` returns a command for `pipe`, with the unit's order and time. `prepared` is null but for an instruction.
    template <class Make>
    void send(Pipe pipe, PreparedInstruction* prepared, const Make& make);
    void send_flag(CommandKind kind, Pipe pipe, Flag flag, Cause cause, SiteId site);
    void wait_for_room(Command command);
    void stall_until(Cycles time, Stall reason, Pipe pipe, SiteId site);
    /// Lets the whole chip reach the unit's time, as it must before the unit touches anything shared.
    void wait_for_clock();
    void execute(Command command);
    void wait_for_other_core(const Command& command);
    void drain(const Command& barrier);

    // scalar_memory.cpp has these, and the loads and stores.
    /// With null `bytes` the caller moves them.
    void move_bytes(const ScalarAccess& access, std::byte* bytes);
    bool has_direct_access() const { return state_.memories[index_of(Space::Gm)] != nullptr; }
    Storage& global() override;
    void read_line(Address line, DataCache::Place to) override;
    void write_line(Address line, DataCache::Place from) override;
    void transport_line(tlm::tlm_command command, Address line, DataCache::Place place);

    const ScalarCosts& costs_;
    std::array<CommandQueueIn*, kPipeCount> queue_by_pipe_{};
    DataCache cache_;
    Thread* thread_ = nullptr;
    Wait wait_ = Wait::Nothing;
    Command held_;
    std::uint64_t order_ = 0;
    std::int64_t block_ = 0;
    std::optional<BusThread> bus_;
};

}  // namespace ascsim
