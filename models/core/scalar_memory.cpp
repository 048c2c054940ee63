// The scalar unit's loads and stores, and the way from its data cache to global memory.
#include <algorithm>
#include <cstring>

#include "models/core/scalar.h"
#include "models/isa/fault.h"

namespace ascsim {
namespace {

/// Loops usually go on to the next line, but too many take turns for the host's own prefetcher.
void prefetch_after(const Storage& global, Address line) {
    global.prefetch({line + Bytes(DataCache::kLineBytes), line + Bytes(2 * DataCache::kLineBytes)});
}

}  // namespace

bool Scalar::reaches(Range global) const { return memory->direct() == nullptr || memory->direct()->holds(global); }

Storage& Scalar::global() {
    if (has_direct_access()) return state_.memory(Space::Gm);
    throw Fault(FaultKind::Unsupported,
                "a pointer into GM requires a memory model that grants the chip direct access (DMI)");
}

void Scalar::read_line(Address line, DataCache::Place to) {
    if (!has_direct_access()) return transport_line(tlm::TLM_READ_COMMAND, line, to);
    to.storage.copy_from(to.address, global(), {line, line + Bytes(DataCache::kLineBytes)});
    prefetch_after(global(), line);
}

void Scalar::write_line(Address line, DataCache::Place from) {
    if (!has_direct_access()) return transport_line(tlm::TLM_WRITE_COMMAND, line, from);
    global().copy_from(line, from.storage, {from.address, from.address + Bytes(DataCache::kLineBytes)});
    prefetch_after(global(), line);
}

void Scalar::transport_line(tlm::tlm_command command, Address line, DataCache::Place place) {
    wait_for_clock();
    if (!bus_) bus_.emplace(*this, machine_);
    bus_->start([this, command, line, place] {
        sc_core::sc_time delay;
        memory->transport(command, line, {place.storage.at(place.address), DataCache::kLineBytes}, delay);
        return delay;
    });
    wait_ = Wait::Memory;
    thread_->suspend();
    time_ = std::max(bus_->answer().value(), machine_.now);
}

void Scalar::move_bytes(const ScalarAccess& access, std::byte* bytes) {
    machine_.announce(&Listener::scalar_accessed, access);
    std::byte* held = access.held_in.at(access.held_at);
    const auto length = static_cast<std::size_t>(access.range.size().value);
    const bool reads = access.mode == AccessMode::Read;
    if (!reads && !machine_.values) return;
    if (bytes != nullptr) std::memcpy(reads ? bytes : held, reads ? held : bytes, length);
    if (!reads) access.held_in.set_uninit({access.held_at, access.held_at + access.range.size()}, false);
}

void Scalar::access(Space space, AccessMode mode, Range range, void* bytes, Cycles time, SiteId site) {
    const bool raw = bytes == nullptr;
    auto* data = static_cast<std::byte*>(bytes);
    if (space != Space::Gm) {
        spend(time);
        if (space == Space::SsBuffer) wait_for_clock();
        catch_up();
        return move_bytes({core_, space, mode, range, raw, false, site, time_, state().memory(space), range.begin},
                          data);
    }
    for (Address begin = range.begin; begin < range.end;) {
        const Range part{begin, std::min(range.end, Address{round_up(begin.value + 1, DataCache::kLineBytes)})};
        const bool hit = cache_.holds(begin);
        // A memory on the bus says itself how long a miss takes.
        spend(hit || !has_direct_access() ? time : costs_.cache_miss);
        if (!hit || raw) wait_for_clock();
        const DataCache::Place place = cache_.access(begin, mode, raw, time_);
        move_bytes({core_, space, mode, part, raw, true, site, time_, place.storage, place.address},
                   raw ? nullptr : data + (begin - range.begin).value);
        begin = part.end;
    }
}

std::optional<DataCache::Place> Scalar::place_for_run(Space space, Address address) {
    if (space == Space::Gm) return cache_.copy_of(address);
    return DataCache::Place{state_.memory(space), address};
}

void Scalar::end_run(Space space, AccessMode mode, Address first) {
    if (space == Space::Gm) cache_.access(first, mode, false, time_);
}

void Scalar::access_uncached(AccessMode mode, Range range, SiteId site) {
    spend(costs_.cache_miss);
    wait_for_clock();
    move_bytes({core_, Space::Gm, mode, range, false, false, site, time_, global(), range.begin}, nullptr);
}

void Scalar::flush_cache(std::optional<Address> line) {
    spend(costs_.library_access);
    wait_for_clock();
    if (line) return cache_.flush(*line, time_);
    cache_.flush_all(time_);
}

void Scalar::preload_cache(Address address) {
    spend(costs_.library_access);
    wait_for_clock();
    cache_.access(address, AccessMode::Read, false, time_);
}

}  // namespace ascsim
