#include "models/storage/sparse_bits.h"

#include <algorithm>
#include <bit>

namespace ascsim {
namespace {

constexpr std::uint64_t kWordBits = 64;
constexpr std::uint64_t kAllBits = ~0ULL;

std::uint64_t bits_from(std::uint64_t begin) { return kAllBits << (begin % kWordBits); }
std::uint64_t bits_before(std::uint64_t end) { return kAllBits >> (kWordBits - 1 - (end - 1) % kWordBits); }

/// `end` or more if no bit before that has the value.
std::uint64_t find_bit(const std::uint64_t* words, std::uint64_t begin, std::uint64_t end, bool value) {
    const std::uint64_t flip = value ? 0 : kAllBits;
    const std::uint64_t last = (end - 1) / kWordBits;
    std::uint64_t word = begin / kWordBits;
    std::uint64_t bits = (words[word] ^ flip) & bits_from(begin);
    while (bits == 0 && word < last) bits = words[++word] ^ flip;
    return word * kWordBits + std::countr_zero(bits);
}

void set_bits(std::uint64_t* words, std::uint64_t begin, std::uint64_t end, bool value) {
    std::uint64_t* first = words + begin / kWordBits;
    std::uint64_t* last = words + (end - 1) / kWordBits;
    const auto apply = [value](std::uint64_t& word, std::uint64_t bits) { word = value ? word | bits : word & ~bits; };
    if (first == last) return apply(*first, bits_from(begin) & bits_before(end));
    apply(*first, bits_from(begin));
    std::fill(first + 1, last, value ? kAllBits : 0);
    apply(*last, bits_before(end));
}

}  // namespace

void SparseBits::Chunk::note_set(std::int32_t begin, std::int32_t end, bool to) {
    const bool touches = begin <= clear_end && clear_begin <= end;
    if (!to && touches) {
        clear_begin = std::min(clear_begin, begin);
        clear_end = std::max(clear_end, end);
    } else if (!to && end - begin > clear_end - clear_begin) {
        clear_begin = begin;
        clear_end = end;
    } else if (to && touches && begin - clear_begin > clear_end - end) {
        clear_end = std::max(clear_begin, begin);
    } else if (to && touches) {
        clear_begin = std::min(clear_end, end);
    }
}

Address SparseBits::find(Range range, bool value) const {
    for (std::int64_t at = range.begin.value; at < range.end.value;) {
        const auto index = static_cast<std::size_t>(at >> kChunkShift);
        if (index >= chunks_.size()) return value ? range.end : Address{at};
        const Chunk& chunk = chunks_[index];
        const std::int64_t base = at & -kChunkBits;
        const std::int64_t end = std::min(range.end.value, base + kChunkBits);
        if (chunk.knows_clear(at - base, end - base)) {
            if (!value) return {at};
        } else if (chunk.words) {
            const std::int64_t found = base + find_bit(chunk.words->data(), at - base, end - base, value);
            if (found < end) return {found};
        } else if (chunk.value == value) {
            return {at};
        }
        at = end;
    }
    return range.end;
}

void SparseBits::set(Range range, bool value) {
    for (std::int64_t at = range.begin.value, end = 0; at < range.end.value; at = end) {
        const auto index = static_cast<std::size_t>(at >> kChunkShift);
        if (index >= chunks_.size()) {
            if (!value) return;
            chunks_.resize(index + 1);
        }
        Chunk& chunk = chunks_[index];
        const std::int64_t base = at & -kChunkBits;
        end = std::min(range.end.value, base + kChunkBits);
        if (!value && chunk.knows_clear(at - base, end - base)) continue;
        chunk.note_set(static_cast<std::int32_t>(at - base), static_cast<std::int32_t>(end - base), value);
        if (end - at == kChunkBits || chunk.knows_clear(0, kChunkBits)) {
            chunk.words = nullptr;
            chunk.value = value;
        }
        if (!chunk.words) {
            if (chunk.value == value) continue;
            chunk.words = std::make_unique<Words>();
            if (chunk.value) chunk.words->fill(kAllBits);
        }
        set_bits(chunk.words->data(), at - base, end - base, value);
    }
}

void SparseBits::prefetch(Address address) const {
    const auto index = static_cast<std::size_t>(address.value >> kChunkShift);
    if (index < chunks_.size() && chunks_[index].words)
        __builtin_prefetch(chunks_[index].words->data() + address.value % kChunkBits / kWordBits, 0, 2);
}

}  // namespace ascsim
