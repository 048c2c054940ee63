#include "models/numerics/storage.h"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <vector>

namespace ascsim {
namespace {

constexpr std::int64_t kWordBits = 64;
constexpr std::uint64_t kAllBits = ~0ULL;
/// As half this is -23.2, and as float or an integer a large negative number: finite, so that a kernel which multiplies
/// its padding by zero gets the zero that it usually gets on the chip.
constexpr int kScramblePattern = 0xCD;

std::uint64_t bits_from(Address begin) { return kAllBits << (begin.value % kWordBits); }
std::uint64_t bits_before(Address end) { return kAllBits >> (kWordBits - 1 - (end.value - 1) % kWordBits); }

}  // namespace

Mapping::Mapping(Bytes size, std::uintptr_t preferred) : size_(size) {
    void* pages = mmap(reinterpret_cast<void*>(preferred), static_cast<std::size_t>(size.value), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    data_ = static_cast<std::byte*>(pages);
}

Mapping::~Mapping() { munmap(data_, static_cast<std::size_t>(size_.value)); }

void Mapping::will_fill(Bytes offset, Bytes size) const {
    constexpr std::int64_t kHugePage = 2 << 20;
    const auto start = reinterpret_cast<std::int64_t>(data_ + offset.value);
    const std::int64_t begin = round_up(start, kHugePage);
    const std::int64_t end = (start + size.value) / kHugePage * kHugePage;
    if (begin < end) madvise(reinterpret_cast<void*>(begin), static_cast<std::size_t>(end - begin), MADV_HUGEPAGE);
}

Storage::Storage(Bytes size, bool track_junk, std::uintptr_t preferred_host_address)
    : bytes_(size, preferred_host_address) {
    if (track_junk) junk_.emplace(Bytes(divide_up(size.value, kWordBits) * 8));
}

Address Storage::find(Range range, bool junk) const {
    if (range.empty()) return range.end;
    const std::uint64_t flip = junk ? 0 : kAllBits;
    const std::uint64_t* words = junk_words();
    const std::int64_t last = (range.end.value - 1) / kWordBits;
    std::int64_t word = range.begin.value / kWordBits;
    std::uint64_t bits = (words[word] ^ flip) & bits_from(range.begin);
    while (bits == 0 && word < last) bits = words[++word] ^ flip;
    return std::min(range.end, Address{word * kWordBits + std::countr_zero(bits)});
}

Address Storage::first_junk(Range range) const { return tracks_junk() ? find(range, true) : range.end; }

Address Storage::first_valid(Range range) const { return tracks_junk() ? find(range, false) : range.begin; }

void Storage::set_junk(Range range, bool junk) {
    if (!tracks_junk() || range.empty()) return;
    std::uint64_t* first = junk_words() + range.begin.value / kWordBits;
    std::uint64_t* last = junk_words() + (range.end.value - 1) / kWordBits;
    const auto apply = [junk](std::uint64_t& word, std::uint64_t bits) { word = junk ? word | bits : word & ~bits; };
    if (first == last) return apply(*first, bits_from(range.begin) & bits_before(range.end));
    apply(*first, bits_from(range.begin));
    std::fill(first + 1, last, junk ? kAllBits : 0);
    apply(*last, bits_before(range.end));
}

void Storage::prefetch(Range range) const {
    // The host's own prefetcher takes over in a longer range.
    constexpr std::int64_t kLine = 64;
    constexpr std::int64_t kFirstBytes = 8 * kLine;
    for (std::int64_t offset = 0; offset < std::min(range.size().value, kFirstBytes); offset += kLine)
        __builtin_prefetch(at(range.begin) + offset, 0, 2);
    if (tracks_junk()) __builtin_prefetch(junk_words() + range.begin.value / kWordBits, 0, 2);
}

void Storage::will_fill(Range range) const { bytes_.will_fill(range.begin - Address{0}, range.size()); }

void Storage::scramble(Range range) {
    will_fill(range);
    if (junk_) junk_->will_fill(Bytes(range.begin.value / 8), Bytes(range.size().value / 8));
#ifdef MADV_POPULATE_WRITE
    // A whole buffer's pages cost far less in one call than in a fault each. An older kernel refuses, and they fault.
    if (range == extent()) madvise(bytes_.data(), static_cast<std::size_t>(range.size().value), MADV_POPULATE_WRITE);
#endif
    std::memset(at(range.begin), kScramblePattern, static_cast<std::size_t>(range.size().value));
    set_junk(range, true);
}

bool Storage::is_scrambled(std::span<const std::byte> bytes) {
    return std::ranges::all_of(bytes, [](std::byte byte) { return byte == std::byte{kScramblePattern}; });
}

void Storage::copy_from(Address to, const Storage& source, Range from) {
    std::memmove(at(to), source.at(from.begin), static_cast<std::size_t>(from.size().value));
    std::vector<Range> junk_runs;
    source.for_each_junk_run(from, [&](Range run) {
        junk_runs.push_back({to + (run.begin - from.begin), to + (run.end - from.begin)});
    });
    set_junk({to, to + from.size()}, false);
    for (const Range run : junk_runs) set_junk(run, true);
}

}  // namespace ascsim
