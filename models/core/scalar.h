// The scalar unit: runs the kernel's code, issues commands into the pipes' queues, and loads and stores single values.
#pragma once

#include "models/core/data_cache.h"
#include "models/core/scalar_port.h"
#include "models/core/unit.h"

namespace ascsim {

class Scalar final : public ScalarPort, public Unit {
public:
    Scalar(const sc_core::sc_module_name& name, Core& core, Storage& global);

    void advance() override;

    void start(Thread& thread, Cycles time) override;
    std::optional<Hang> hang() const override;
    void begin_block(std::int64_t block) override;
    void end_block() override;
    void issue_instruction(SharedInstruction& instruction) override;
    void set_flag(Flag flag, Cause cause, SiteId site) override;
    void wait_flag(Flag flag, Cause cause, SiteId site) override;
    void issue(Command command) override;
    void access(Space space, AccessMode mode, Range range, void* bytes, SiteId site) override;
    void access_uncached(AccessMode mode, Range range, SiteId site) override;
    void flush_cache(std::optional<Address> line) override;
    void preload_cache(Address address) override;
    CoreState& state() override;
    void catch_up() override;

private:
    enum class Wait : std::uint8_t { Nothing, Clock, Command };

    /// Whether the command in `held_` can go ahead.
    bool can_proceed() const;
    /// Whether a thread that has room in its queue again does better to wait for more.
    bool waits_for_more_room() const;
    void hold(const Command& command);
    /// `record` is that of an instruction, and otherwise null.
    void send(Command command, SharedInstruction* record);
    void wait_for_room(Command command);
    void stall_until(Cycles time, Stall reason, Pipe pipe, SiteId site);
    /// Lets the whole chip reach the unit's time, as it must before the unit touches anything shared.
    void wait_for_clock();
    void execute(Command command);
    void drain(const Command& barrier);
    /// With null `bytes` the caller moves them.
    void move_bytes(const ScalarAccess& access, std::byte* bytes);

    const ScalarCosts& costs_;
    DataCache cache_;
    Thread* thread_ = nullptr;
    Wait wait_ = Wait::Nothing;
    Command held_;
    std::uint64_t order_ = 0;
    std::int64_t block_ = 0;
};

}  // namespace ascsim
