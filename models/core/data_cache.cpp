#include "models/core/data_cache.h"

#include <algorithm>

namespace ascsim {
namespace {

constexpr Bytes kLine{DataCache::kLineBytes};

Address tag_of(Address address) { return {address.value / DataCache::kLineBytes * DataCache::kLineBytes}; }
Address slot_address(std::size_t slot) { return Address{0} + kLine * static_cast<std::int64_t>(slot); }

}  // namespace

DataCache::DataCache(Machine& machine, CoreId core, Bytes capacity, Backing& backing)
    : machine_(machine),
      core_(core),
      capacity_(round_up(std::max<std::int64_t>(capacity.value, 1), kLineBytes * kWays)),
      backing_(backing) {}

std::size_t DataCache::first_way(Address address) const {
    // The upper bits take part, so that equal offsets into several tensors do not all fall into one set.
    const auto line = static_cast<std::size_t>(address.value / kLineBytes);
    const std::size_t mixed = line + (line >> 10) * 37;
    const std::size_t sets = lines_.size() / kWays;
    return ((sets & (sets - 1)) == 0 ? mixed & (sets - 1) : mixed % sets) * kWays;
}

std::optional<std::size_t> DataCache::find(Address address) const {
    if (lines_.empty()) return std::nullopt;
    const std::size_t first = first_way(address);
    for (std::size_t slot = first; slot < first + kWays; ++slot) {
        if (lines_[slot].tag == tag_of(address)) return slot;
    }
    return std::nullopt;
}

std::optional<DataCache::Place> DataCache::copy_of(Address address) {
    const std::optional<std::size_t> slot = find(address);
    if (!slot || lines_[*slot].in_place) return std::nullopt;
    return Place{*bytes_, slot_address(*slot) + (address - tag_of(address))};
}

DataCache::Place DataCache::access(Address address, AccessMode mode, bool raw, Cycles time) {
    const std::optional<std::size_t> found = find(address);
    const std::size_t slot = found ? *found : fill(tag_of(address), time);
    Line& line = lines_[slot];
    if (raw) {
        write_back(slot);
        line.in_place = true;
    }
    line.last_use = ++uses_;
    line.dirty = line.dirty || mode != AccessMode::Read;
    if (line.in_place) return {backing_.global(), address};
    return {*bytes_, slot_address(slot) + (address - *line.tag)};
}

std::size_t DataCache::fill(Address tag, Cycles time) {
    if (lines_.empty()) {
        lines_.resize(static_cast<std::size_t>(capacity_.value / kLineBytes));
        bytes_.emplace(capacity_, machine_.values);
    }
    const auto set = lines_.begin() + static_cast<std::ptrdiff_t>(first_way(tag));
    const auto oldest =
        std::min_element(set, set + kWays, [](const Line& a, const Line& b) { return a.last_use < b.last_use; });
    const auto slot = static_cast<std::size_t>(oldest - lines_.begin());
    // The next line's set.
    __builtin_prefetch(&lines_[first_way(tag + kLine)]);
    __builtin_prefetch(&lines_[first_way(tag + kLine) + kWays - 1]);
    evict(slot, time);
    oldest->tag = tag;
    oldest->in_place = !machine_.values;
    machine_.announce(&Listener::cache_line_moved,
                      CacheLineEvent{core_, CacheLineEvent::Kind::Filled, {tag, tag + kLine}, time});
    if (machine_.values) backing_.read_line(tag, {*bytes_, slot_address(slot)});
    return slot;
}

void DataCache::write_back(std::size_t slot) {
    const Line& line = lines_[slot];
    if (line.dirty && !line.in_place) backing_.write_line(*line.tag, {*bytes_, slot_address(slot)});
}

void DataCache::evict(std::size_t slot, Cycles time) {
    Line& line = lines_[slot];
    if (!line.tag) return;
    const auto kind = line.dirty ? CacheLineEvent::Kind::WrittenBack : CacheLineEvent::Kind::Dropped;
    machine_.announce(&Listener::cache_line_moved, CacheLineEvent{core_, kind, {*line.tag, *line.tag + kLine}, time});
    write_back(slot);
    line = {};
}

void DataCache::flush(Address address, Cycles time) {
    if (const std::optional<std::size_t> slot = find(address)) evict(*slot, time);
}

void DataCache::flush_all(Cycles time) {
    for (std::size_t slot = 0; slot < lines_.size(); ++slot) evict(slot, time);
}

}  // namespace ascsim
