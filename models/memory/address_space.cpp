#include "models/memory/address_space.h"

#include <sys/mman.h>

#include <iterator>
#include <utility>

namespace ascsim {
namespace {

constexpr Bytes kAllocationGap = AddressSpace::kMargin * 2;
constexpr std::int64_t kAllocationAlignment = 64 << 10;

/// Addresses are not reused, so there are more of them than there is memory.
constexpr std::int64_t kAddressesPerByte = 2;
constexpr Bytes kSpareAddresses{128 << 20};

}  // namespace

AddressSpace::AddressSpace(Bytes capacity, bool track_junk)
    : storage_(capacity * kAddressesPerByte + kSpareAddresses, track_junk),
      available_(capacity),
      next_(Address{0} + kAllocationGap) {}

const Allocation* AddressSpace::allocate(std::string name, AllocationRole role, Bytes size) {
    if (size < Bytes(0) || size > available_) return nullptr;
    const Range range{next_, next_ + size};
    const Address after = Address{round_up(range.end.value, kAllocationAlignment)} + kAllocationGap;
    if (after > storage_.extent().end) return nullptr;
    available_ -= size;
    next_ = after;
    return &allocations_.emplace(range.begin, Allocation{std::move(name), role, range}).first->second;
}

bool AddressSpace::release(Address begin) {
    const auto found = allocations_.find(begin);
    if (found == allocations_.end()) return false;
    madvise(storage_.at(begin), static_cast<std::size_t>(found->second.range.size().value), MADV_DONTNEED);
    available_ += found->second.range.size();
    allocations_.erase(found);
    return true;
}

const Allocation* AddressSpace::find(Address address) const {
    if (!storage_.extent().contains({address, address})) return nullptr;
    const auto after = allocations_.upper_bound(address + kMargin);
    if (after == allocations_.begin()) return nullptr;
    const Allocation& nearest = std::prev(after)->second;
    return address < nearest.range.end + kMargin ? &nearest : nullptr;
}

}  // namespace ascsim
