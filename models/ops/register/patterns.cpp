#include "models/ops/register/patterns.h"

#include <cstring>

#include "models/ops/register/rows.h"

namespace ascsim::reg {
namespace {

constexpr int kPairBytes = 2 * kRegisterBytes;

/// For element `j` of the result. Twice the lanes or more stands for a zero.
int source_element(LanePattern pattern, int j, int lanes) {
    const int none = 2 * lanes;
    const int per_block = lanes / static_cast<int>(kBlocksPerRepeat);
    switch (pattern) {
        case LanePattern::Same: break;
        case LanePattern::First: return 0;
        case LanePattern::Last: return lanes - 1;
        case LanePattern::Twice: return j / 2;
        case LanePattern::FourTimes: return j / 4;
        case LanePattern::Spread2: return j % 2 == 0 ? j / 2 : none;
        case LanePattern::Spread4: return j % 4 == 0 ? j / 4 : none;
        case LanePattern::Split: return j < lanes ? 2 * j : 2 * (j - lanes) + 1;
        case LanePattern::Zip: return j / 2 + j % 2 * lanes;
        case LanePattern::Fourth: return 4 * j;
        case LanePattern::Block: return j % per_block;
        case LanePattern::ElementPerBlock: return j / per_block;
    }
    return j;
}

/// The offset of each element's source in a Wide.
using SourceOffsets = std::array<std::uint16_t, kPairBytes>;

const SourceOffsets& offsets_of(Shuffle shuffle) {
    constexpr std::size_t kWidths = 4;
    static const auto tables = [] {
        std::vector<SourceOffsets> made((index_of(LanePattern::ElementPerBlock) + 1) * kWidths);
        for (std::size_t each = 0; each < made.size(); ++each) {
            const int width = 1 << (each % kWidths);
            for (int j = 0; j < kPairBytes / width; ++j) {
                const int source = source_element(static_cast<LanePattern>(each / kWidths), j, kRegisterBytes / width);
                made[each][j] = static_cast<std::uint16_t>(std::min(source * width, kPairBytes));
            }
        }
        return made;
    }();
    return tables[index_of(shuffle.pattern) * kWidths + std::countr_zero(static_cast<unsigned>(shuffle.width))];
}

template <int kWidth>
void move_elements(const std::uint16_t* offsets, const std::byte* from, std::byte* to) {
    for (int j = 0; j < kRegisterBytes / kWidth; ++j, to += kWidth) std::memcpy(to, from + offsets[j], kWidth);
}

/// Adds to `to` the bits that an element has in `from`.
void carry_bits(const BytePair& from, int from_byte, BytePair& to, int to_byte, int width) {
    const std::uint64_t word = from[from_byte / kRegisterBytes].words[from_byte % kRegisterBytes / 64];
    const std::uint64_t bits = word >> (from_byte % 64) & ((1U << width) - 1);
    to[to_byte / kRegisterBytes].words[to_byte % kRegisterBytes / 64] |= bits << (to_byte % 64);
}

}  // namespace

Wide::Wide(const Register& first, const Register& second) : uninit{first.uninit, second.uninit} {
    std::memcpy(bytes.data(), first.bytes.data(), kRegisterBytes);
    std::memcpy(bytes.data() + kRegisterBytes, second.bytes.data(), kRegisterBytes);
}

void Shuffle::apply(const Wide& from, int which, Register& result) const {
    const auto move = width == 1   ? move_elements<1>
                      : width == 2 ? move_elements<2>
                      : width == 4 ? move_elements<4>
                                   : move_elements<8>;
    move(&offsets_of(*this)[which * kRegisterBytes / width], from.bytes.data(), result.bytes.data());
    result.uninit = forward(from.uninit)[which];
}

BytePair Shuffle::forward(const BytePair& sources) const {
    if (pattern == LanePattern::Same || !(sources[0] | sources[1]).any()) return sources;
    const SourceOffsets& offsets = offsets_of(*this);
    BytePair results;
    for (int j = 0; j < kPairBytes / width; ++j) {
        if (offsets[j] < kPairBytes) carry_bits(sources, offsets[j], results, j * width, width);
    }
    return results;
}

BytePair Shuffle::backward(const BytePair& results) const {
    if (pattern == LanePattern::Same) return results;
    const SourceOffsets& offsets = offsets_of(*this);
    BytePair sources;
    const int end = results[1].any() ? kPairBytes : results[0].end();
    for (int j = 0; j * width < end; ++j) {
        if (offsets[j] < kPairBytes) carry_bits(results, j * width, sources, offsets[j], width);
    }
    return sources;
}

Shuffle shuffle_of(const RegisterCall& call) { return {static_cast<LanePattern>(call.mode), width_of(call.type)}; }

BytePair stored_bytes(const RegisterCall& call, const ByteSet& mask) {
    const ByteSet lanes = mask.lanes_on(width_of(call.lane));
    const BytePair enabled =
        lanes == ByteSet::all() ? BytePair{lanes, lanes} : shuffle_of(call).forward({lanes, lanes});
    return {enabled[0] & ByteSet::between(0, call.length),
            enabled[1] & ByteSet::between(0, call.length - kRegisterBytes)};
}

}  // namespace ascsim::reg
