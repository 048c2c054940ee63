// A core's own memories: L1 and the buffers of the cube, and the Unified Buffer with its banks.
#pragma once

#include <systemc>

#include <cstdint>
#include <optional>
#include <vector>

#include "models/isa/machine.h"
#include "models/storage/storage.h"
#include "models/timing/bank_conflicts.h"
#include "models/timing/buffer_traffic.h"

namespace ascsim {

class BufferIf : public virtual sc_core::sc_interface {
public:
    virtual Space space() const = 0;
    /// Readies it for a block, which finds what the last one left but cannot count on it.
    virtual void begin_block() = 0;
    /// Its bytes, which are mapped at the first call.
    virtual Storage& storage() = 0;
    /// What it keeps beside them. Only L0B has any: CoreState::sparse_indices.
    virtual std::vector<std::uint8_t>& side_bits() = 0;
    virtual BufferTraffic& traffic() = 0;
};

class LocalBuffer : public sc_core::sc_module, private BufferIf {
public:
    sc_core::sc_export<BufferIf> bytes{"bytes"};

    /// `host_address` is where the bytes should lie in this process, or zero.
    LocalBuffer(const sc_core::sc_module_name& name, const Machine& machine, Space space, Bytes capacity,
                std::uintptr_t host_address = 0);

    /// Makes it a window on another core's memory.
    void stand_for(LocalBuffer& owner) { owner_ = &owner; }

private:
    Space space() const override { return space_; }
    void begin_block() override;
    Storage& storage() override;
    std::vector<std::uint8_t>& side_bits() override { return side_bits_; }
    BufferTraffic& traffic() override { return traffic_; }

    const Machine& machine_;
    const Space space_;
    const Bytes capacity_;
    const std::uintptr_t host_address_;
    LocalBuffer* owner_ = nullptr;
    /// Mapped on first use: most cores of most programs never start.
    std::optional<Storage> storage_;
    std::vector<std::uint8_t> side_bits_;
    BufferTraffic traffic_;
};

class BanksIf : public virtual sc_core::sc_interface {
public:
    /// The time of all of a vector instruction's repeats, each of which takes at least `per_repeat`.
    virtual Cycles stream(const BankPattern& pattern, Cycles per_repeat) const = 0;
};

class UnifiedBuffer final : public LocalBuffer, private BanksIf {
public:
    sc_core::sc_export<BanksIf> banks{"banks"};

    UnifiedBuffer(const sc_core::sc_module_name& name, const Machine& machine, CoreId core, Bytes capacity,
                  const BankSpec& layout);

private:
    Cycles stream(const BankPattern& pattern, Cycles per_repeat) const override {
        return repeat_time(pattern, layout_, per_repeat);
    }

    const BankSpec& layout_;
};

}  // namespace ascsim
