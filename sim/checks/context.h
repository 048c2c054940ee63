// What every check needs in order to word a diagnostic: the names of calls, buffers and allocations.
#pragma once

#include <string>
#include <vector>

#include "models/isa/chip_spec.h"
#include "models/memory/address_space.h"
#include "sim/base/findings.h"
#include "sim/base/sites.h"
#include "sim/checks/buffer_calls.h"
#include "sim/runtime/runtime_listener.h"

namespace ascsim {

/// Calls that often leave uninitialised results, and so have a hint of their own.
enum class CallKind : std::uint8_t { Other, MultiplyByZero, PaddedCopy };

class CheckContext {
public:
    CheckContext(const ChipSpec& spec, AddressSpace& global, SiteTable& site_table, Findings& found);

    const ChipSpec& chip;
    AddressSpace& memory;
    SiteTable& sites;
    Findings& findings;
    /// Of the launch that is running.
    bool auto_sync = true;
    /// By auto-sync, or by the hardware.
    bool orders_vector_calls = true;

    /// Notes which API call a site is. The text outlives the simulation.
    void name_call(SiteId site, const char* name, const Instruction* instruction = nullptr) {
        if (index_of(site) >= calls_.size()) calls_.resize(index_of(site) + 1);
        if (calls_[index_of(site)].name == nullptr) calls_[index_of(site)] = {name, kind_of(instruction)};
    }
    CallKind kind_at(SiteId site) const {
        return index_of(site) < calls_.size() ? calls_[index_of(site)].kind : CallKind::Other;
    }
    std::string call_at(SiteId site) const;
    /// `line 44`, or `tile.h:44` if that is another file than the one of `seen_from`.
    std::string line_of(SiteId site, SiteId seen_from) const;

    void forget_buffers(CoreId core) { buffers_[index_of(core)].clear(); }
    void add_buffer(CoreId core, const Buffer& buffer);
    void remove_buffer(CoreId core, const Buffer& buffer);
    /// Those that were removed have lost their id.
    const std::vector<Buffer>& buffers(CoreId core) const { return buffers_[index_of(core)]; }
    /// The latest buffer that holds the address. Null if there is none.
    const Buffer* buffer_at(CoreId core, Space space, Address address) const;
    /// The buffer that a local tensor was cut from. Null for any other operand.
    const Buffer* buffer_of(CoreId core, const Operand& operand) const {
        return operand.buffer == BufferId::None ? nullptr : buffer_at(core, operand.space, operand.bounds.begin);
    }
    /// Its InitBuffer as the source has it. Empty if that cannot be told.
    BufferCall call_of_buffer(CoreId core, const Buffer& buffer) const;
    /// `the UB buffer of 'inQueue'`, with its address if another buffer has that name too.
    std::string name_of_buffer(CoreId core, const Buffer& buffer) const;

    /// `bytes 0 to 255 of the UB buffer of 'inQueue'`, or of the memory if no buffer lies there.
    std::string local_bytes(CoreId core, Space space, Range range) const;
    /// `bytes 200 to 223 of 'z'`
    std::string global_bytes(Range range) const;

private:
    struct Call {
        const char* name = nullptr;
        CallKind kind = CallKind::Other;
    };

    static CallKind kind_of(const Instruction* instruction);

    std::vector<Call> calls_;
    std::vector<std::vector<Buffer>> buffers_;
};

/// As PipeBarrier takes it: PIPE_V.
std::string barrier_name(Pipe pipe);
/// How to make `to` wait for `from`.
std::string ordering_hint(Pipe from, Pipe to);

}  // namespace ascsim
