// The contents of global memory, and the allocations in it.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "models/storage/storage.h"

namespace ascsim {

/// What a run has an allocation for. A program's own allocations are all Scratch, since nothing says which is which.
/// Constant is for what the host prepares and a kernel only reads, such as tiling data: it needs no values.
enum class AllocationRole : std::uint8_t { Input, Output, Scratch, Constant };

struct Allocation {
    std::string name;
    AllocationRole role = AllocationRole::Scratch;
    Range range;
    /// Whether host code reads it in place, with no copy that could be seen.
    bool shared_with_host = false;

    /// The device rounds a size up to 32 bytes and adds 32, so a short overrun hits nothing.
    Range padded() const {
        return {range.begin, range.begin + Bytes(round_up(range.size().value, kBlockBytes) + kBlockBytes)};
    }
};

class AddressSpace {
public:
    /// The unused space on either side of every allocation.
    static constexpr Bytes kMargin{128 << 10};
    /// An allocation with its margins.
    static Range reach_of(Range allocation) { return {allocation.begin + kMargin * -1, allocation.end + kMargin}; }

    /// Without `values` only Constant allocations have bytes, and an access to any other crashes.
    AddressSpace(Bytes capacity, bool track_uninit, bool values = true);

    /// The new bytes are zeros, and valid; Storage::scramble makes them uninitialised. Null if the capacity is used up,
    /// and std::bad_alloc if the host's is. Unused space lies between allocations, so a stray access hits no neighbour.
    /// The address depends on the calls so far, and never on the host.
    const Allocation* allocate(std::string name, AllocationRole role, Bytes size, bool shared_with_host = false);
    /// The same at an address that allocate() has given in another space. Null if that is taken here.
    const Allocation* allocate_at(Allocation allocation);
    /// False if no allocation starts there. The memory is free at once. Its addresses wait in quarantine before they
    /// are used again, so that a use after free meets no allocation.
    bool release(Address begin);
    /// For whatever keeps state by address. `forget` gets each released allocation, with its margins.
    void on_release(std::function<void(Range)> forget) { forgetters_.push_back(std::move(forget)); }

    /// Whether an address is the device's. No pointer to the host's memory gives one that is.
    bool covers(Address address) const { return Address{0} <= address && address < storage_.extent().end; }
    /// An address of the device's that is far from every allocation.
    Address nowhere() const;

    /// The allocation that an address is in, or else the nearest one if the address is in the space around it.
    const Allocation* find(Address address) const;
    const std::map<Address, Allocation>& allocations() const { return allocations_; }

    Storage& storage() { return storage_; }
    const Storage& storage() const { return storage_; }

private:
    /// The end of each free stretch, by its start.
    using Holes = std::map<Address, Address>;

    /// Gives the hole that the addresses have joined.
    Holes::iterator end_oldest_quarantine();

    Storage storage_;
    bool values_;
    Bytes capacity_;
    Bytes available_;
    std::map<Address, Allocation> allocations_;
    Holes holes_;
    std::deque<Range> quarantine_;
    Bytes quarantined_;
    std::vector<std::function<void(Range)>> forgetters_;
};

}  // namespace ascsim
