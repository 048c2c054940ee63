#include "models/memory/address_space.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace ascsim {
namespace {

/// Margins, gaps and freed allocations take addresses but no memory, so there are more addresses than bytes.
constexpr std::int64_t kAddressesPerByte = 2;
constexpr Bytes kSpareAddresses{std::int64_t{32} << 30};
/// On either side of nowhere(): a 32-bit offset from there reaches no allocation.
constexpr Bytes kAroundNowhere{std::int64_t{4} << 30};

constexpr std::size_t kMostInQuarantine = 4096;

/// An allocation with its margins, in whole grains.
Range slot_of(Range allocation) {
    return AddressSpace::reach_of({allocation.begin, {round_up(allocation.end.value, Mapping::kGrain.value)}});
}

}  // namespace

AddressSpace::AddressSpace(Bytes capacity, bool track_uninit, bool values)
    : storage_(capacity * kAddressesPerByte + kSpareAddresses, track_uninit, Mapping::Sparse{}),
      values_(values),
      capacity_(capacity),
      available_(capacity),
      holes_{{Address{0} + kMargin, nowhere() + kAroundNowhere * -1}} {}

Address AddressSpace::nowhere() const { return storage_.extent().end + kAroundNowhere * -1; }

const Allocation* AddressSpace::allocate(std::string name, AllocationRole role, Bytes size, bool shared_with_host) {
    if (size < Bytes(0) || size > available_) return nullptr;
    const Bytes needed = slot_of({Address{0}, Address{0} + size}).size();
    const auto fits = [needed](const auto& hole) { return hole.second - hole.first >= needed; };
    auto hole = std::ranges::find_if(holes_, fits);
    while (hole == holes_.end() || !fits(*hole)) {
        if (quarantine_.empty()) return nullptr;
        hole = end_oldest_quarantine();
    }

    return allocate_at(
        {std::move(name), role, {hole->first + kMargin, hole->first + kMargin + size}, shared_with_host});
}

const Allocation* AddressSpace::allocate_at(Allocation allocation) {
    const Range range = allocation.range;
    const Range slot = slot_of(range);
    const auto after = holes_.upper_bound(slot.begin);
    if (range.size() > available_ || after == holes_.begin() || std::prev(after)->second < slot.end) return nullptr;
    if (values_ || allocation.role == AllocationRole::Constant) storage_.pages().open(slot);

    const auto hole = std::prev(after);
    if (slot.end < hole->second) holes_.emplace(slot.end, hole->second);
    hole->second = slot.begin;
    if (hole->first == hole->second) holes_.erase(hole);
    available_ -= range.size();
    return &allocations_.emplace(range.begin, std::move(allocation)).first->second;
}

bool AddressSpace::release(Address begin) {
    const auto found = allocations_.find(begin);
    if (found == allocations_.end()) return false;
    const Range slot = slot_of(found->second.range);
    storage_.pages().close(slot);
    storage_.set_uninit(slot, false);
    available_ += found->second.range.size();
    allocations_.erase(found);
    for (const auto& forget : forgetters_) forget(slot);

    quarantine_.push_back(slot);
    quarantined_ += slot.size();
    while (quarantine_.size() > kMostInQuarantine || (quarantine_.size() > 1 && quarantined_ > capacity_))
        end_oldest_quarantine();
    return true;
}

AddressSpace::Holes::iterator AddressSpace::end_oldest_quarantine() {
    Range slot = quarantine_.front();
    quarantine_.pop_front();
    quarantined_ -= slot.size();
    if (const auto next = holes_.extract(slot.end)) slot.end = next.mapped();
    const auto after = holes_.upper_bound(slot.begin);
    if (after != holes_.begin() && std::prev(after)->second == slot.begin) slot.begin = std::prev(after)->first;
    return holes_.insert_or_assign(slot.begin, slot.end).first;
}

const Allocation* AddressSpace::find(Address address) const {
    if (!covers(address)) return nullptr;
    const auto after = allocations_.upper_bound(address + kMargin);
    if (after == allocations_.begin()) return nullptr;
    const Allocation& nearest = std::prev(after)->second;
    return address < nearest.range.end + kMargin ? &nearest : nullptr;
}

}  // namespace ascsim
