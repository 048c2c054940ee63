#include "models/storage/storage.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <functional>
#include <vector>

#include "models/parallel/host_threads.h"

namespace ascsim {
namespace {

/// As half this is -23.2, and as float or an integer a large negative number: finite, so that a kernel which multiplies
/// its padding by zero gets the zero that it usually gets on the chip.
constexpr int kScramblePattern = 0xCD;

/// Below this size a system call costs more than it saves.
constexpr Bytes kWorthRemapping{1 << 20};

/// The whole grains in a range. Empty, and at its end, if the range is small.
Range grains_in(Range range) {
    if (range.size() < kWorthRemapping) return {range.end, range.end};
    const std::int64_t grain = Mapping::kGrain.value;
    return {{round_up(range.begin.value, grain)}, {range.end.value / grain * grain}};
}

void fill_around(const Storage& storage, Range range, Range inner, int value) {
    for (const Range edge : {Range{range.begin, inner.begin}, Range{inner.end, range.end}})
        std::memset(storage.at(edge.begin), value, static_cast<std::size_t>(edge.size().value));
}

bool holds_only_zeros(const std::byte* bytes, std::size_t size) {
    return bytes[0] == std::byte{0} && std::memcmp(bytes, bytes + 1, size - 1) == 0;
}

}  // namespace

Storage::Storage(Bytes size, bool track_uninit, std::uintptr_t preferred_host_address)
    : bytes_(size, preferred_host_address) {
    if (track_uninit) uninit_.emplace();
}

Storage::Storage(Bytes size, bool track_uninit, Mapping::Sparse sparse) : bytes_(size, sparse) {
    if (track_uninit) uninit_.emplace();
}

Address Storage::first_valid(Range range) const { return uninit_ ? uninit_->find(range, false) : range.begin; }

void Storage::forget_uninit_bits(Range range) {
    if (range.empty()) return;
    partly_uninit_.erase(partly_uninit_.lower_bound(range.begin), partly_uninit_.lower_bound(range.end));
}

void Storage::set_uninit_bits(Address address, std::byte bits) {
    if (tracks_uninit()) partly_uninit_[address] = bits;
}

std::byte Storage::uninit_bits(Address address) const {
    if (any_uninit({address, address + Bytes(1)})) return ~std::byte{0};
    const auto found = partly_uninit_.find(address);
    return found == partly_uninit_.end() ? std::byte{0} : found->second;
}

void Storage::prefetch(Range range) const {
    // The host's own prefetcher takes over in a longer range.
    constexpr std::int64_t kLine = 64;
    constexpr std::int64_t kFirstBytes = 8 * kLine;
    for (std::int64_t offset = 0; offset < std::min(range.size().value, kFirstBytes); offset += kLine)
        __builtin_prefetch(at(range.begin) + offset, 0, 2);
    if (uninit_) uninit_->prefetch(range.begin);
}

void Storage::will_fill(Range range) const { bytes_.will_fill(range); }

void Storage::scramble(Range range) {
    will_fill(range);
#ifdef MADV_POPULATE_WRITE
    // A whole buffer's pages cost far less in one call than in a fault each. An older kernel refuses, and they fault.
    if (range == extent()) madvise(bytes_.data(), static_cast<std::size_t>(range.size().value), MADV_POPULATE_WRITE);
#endif
    constexpr std::int64_t kPiece = 8 << 20;
    for_each_piece(range.size().value, kPiece, [start = at(range.begin)](std::int64_t first, std::int64_t count) {
        std::memset(start + first, kScramblePattern, static_cast<std::size_t>(count));
    });
    set_uninit(range, true);
}

void Storage::scramble_sparsely(Range range) {
    const Range inner = grains_in(range);
    if (inner.empty() || !bytes_.share_pattern(inner, std::byte{kScramblePattern})) return scramble(range);
    fill_around(*this, range, inner, kScramblePattern);
    set_uninit(range, true);
}

void Storage::clear(Range range) {
    const Range inner = grains_in(range);
    if (!inner.empty()) bytes_.clear(inner);
    fill_around(*this, range, inner, 0);
    set_uninit(range, false);
}

void Storage::copy_from(Address to, const Storage& source, Range from) {
    copy_sparsely(at(to), source.at(from.begin), static_cast<std::size_t>(from.size().value));
    if (!source.any_uninit(from)) return set_uninit({to, to + from.size()}, false);
    std::vector<Range> uninit_runs;
    source.for_each_uninit_run(from, [&](Range run) {
        uninit_runs.push_back({to + (run.begin - from.begin), to + (run.end - from.begin)});
    });
    set_uninit({to, to + from.size()}, false);
    for (const Range run : uninit_runs) set_uninit(run, true);
}

void copy_sparsely(std::byte* to, const std::byte* from, std::size_t size) {
    constexpr std::size_t kPiece = 16 << 10;
    const bool overlaps = std::less<>()(to, from + size) && std::less<>()(from, to + size);
    if (overlaps || Bytes(size) < kWorthRemapping) return void(std::memmove(to, from, size));
    for (std::size_t done = 0; done < size; done += kPiece) {
        const std::size_t piece = std::min(kPiece, size - done);
        if (!holds_only_zeros(from + done, piece) || !holds_only_zeros(to + done, piece))
            std::memcpy(to + done, from + done, piece);
    }
}

}  // namespace ascsim
