// What outlasts a session of a library's device. SystemC runs once in a process, so each session has a new one.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/client/protocol.h"
#include "sim/host/acl/program_host.h"

namespace ascsim {

/// The bytes wait in the memory file.
struct KeptBlock {
    std::string name;
    Range range;
    bool shared_with_host = false;
    std::vector<Range> valid;
};

struct KeptAcl {
    bool initialised = false;
    bool has_device = false;
    std::int32_t device = 0;
    std::uintptr_t last_handle = 0;
    void* current_context = nullptr;
    std::vector<const void*> contexts;
    std::vector<const void*> streams;
    std::vector<const void*> events;
    std::vector<KeptBlock> blocks;
};

struct Handover {
    /// What each library has announced, by its number less one.
    std::vector<std::string> libraries;
    /// The library that chooses the chip and the operators. Zero for none.
    std::uint64_t leader = 0;
    /// A call that has been received, and that the next session or the server must answer.
    std::optional<DeviceCall> pending;
    /// Whether a fault has cut a call short.
    bool cut_short = false;
    std::optional<KeptAcl> acl;
};

void archive_members(Archive& archive, KeptBlock& one);
void archive_members(Archive& archive, KeptAcl& one);
void archive_members(Archive& archive, Handover& one);

/// These throw Error if the host has no room.
KeptAcl put_away(ProgramHost& host);
void bring_back(const KeptAcl& kept, ProgramHost& host);

/// Keeps the blocks that the caller has mapped equal to the device's. The device has a private copy, since a check
/// that experiments in a forked process must not change what the caller sees.
class PlacedBlocks {
public:
    explicit PlacedBlocks(AddressSpace& memory) : memory_(memory) {}

    /// `at` is null for anywhere. Null if the chip has no room.
    void* place(const std::string& name, Bytes size, const void* at);
    void release(const void* pointer);
    void read_from_caller();
    /// Only the blocks that the device has changed, since another thread of the caller may be filling the rest.
    void write_to_caller();

private:
    AddressSpace& memory_;
    /// Of each block's bytes, when both sides last had the same.
    std::map<Address, std::string> hashes_;
};

}  // namespace ascsim
