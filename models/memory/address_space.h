// The contents of global memory, and the allocations in it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "models/numerics/storage.h"

namespace ascsim {

/// What a run has an allocation for. A program's own allocations are all Scratch, since nothing says which is which.
/// Constant is for what the host prepares and a kernel only reads, such as tiling data: it needs no values.
enum class AllocationRole : std::uint8_t { Input, Output, Scratch, Constant };

struct Allocation {
    std::string name;
    AllocationRole role = AllocationRole::Scratch;
    Range range;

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

    AddressSpace(Bytes capacity, bool track_junk);

    /// The new bytes are zeros, and valid; Storage::scramble makes them junk. Null if the capacity is used up.
    /// Addresses are never reused, and unused space lies between allocations, so a stray access hits no neighbour.
    const Allocation* allocate(std::string name, AllocationRole role, Bytes size);
    /// False if no allocation starts there.
    bool release(Address begin);

    /// The allocation that an address is in, or else the nearest one if the address is in the space around it.
    const Allocation* find(Address address) const;
    const std::map<Address, Allocation>& allocations() const { return allocations_; }

    Storage& storage() { return storage_; }
    const Storage& storage() const { return storage_; }

private:
    Storage storage_;
    std::map<Address, Allocation> allocations_;
    Bytes available_;
    Address next_;
};

}  // namespace ascsim
