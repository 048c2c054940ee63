#include "models/ops/cube/fractal.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "models/isa/rule_text.h"
#include "models/ops/acceptance.h"
#include "models/ops/copy/copy.h"
#include "models/ops/cube/cube_rules.h"
#include "models/ops/simd.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace ascsim {
namespace {

constexpr std::byte kUninitMark{0xFF};

std::string_view positions_of(Space space) {
    switch (space) {
        case Space::L1: return "L1 (A1, B1 or C1)";
        case Space::L0A: return "L0A (A2)";
        case Space::L0B: return "L0B (B2)";
        case Space::L0C: return "L0C (CO1)";
        case Space::BiasTable: return "the bias table (C2)";
        case Space::FixpipeBuffer: return "the Fixpipe buffer (C2PIPE2GM)";
        default: return name_of(space);
    }
}

void transpose_nibbles(const std::byte* from, std::byte* to) {
    constexpr std::size_t kSide = 64;
    std::array<std::byte, kSide * kSide> nibbles;
    for (std::size_t i = 0; i < nibbles.size(); ++i) nibbles[i] = from[i / 2] >> (i % 2 * 4) & std::byte{15};
    transpose<std::byte, kSide, kSide>(nibbles.data(), nibbles.data());
    for (std::size_t i = 0; i < nibbles.size() / 2; ++i) to[i] = nibbles[2 * i] | nibbles[2 * i + 1] << 4;
}

#if defined(__x86_64__)
/// Each register holds eight elements of a row, and those of the row that is eight further down.
ASCSIM_WIDE_SIMD void transpose_halves_widely(const std::byte* from, std::byte* to) {
    constexpr std::int64_t kRows = kFractalRows / 2;
    const auto* pieces = reinterpret_cast<const __m128i*>(from);
    for (std::int64_t side = 0; side < 2; ++side) {
        __m256i rows[kRows];
        for (std::int64_t i = 0; i < kRows; ++i)
            rows[i] = _mm256_loadu2_m128i(pieces + 2 * (kRows + i) + side, pieces + 2 * i + side);
        for (int round = 0; round < 3; ++round) {
            __m256i mixed[kRows];
            for (std::int64_t i = 0; i < kRows / 2; ++i) {
                mixed[2 * i] = _mm256_unpacklo_epi16(rows[i], rows[kRows / 2 + i]);
                mixed[2 * i + 1] = _mm256_unpackhi_epi16(rows[i], rows[kRows / 2 + i]);
            }
            for (std::int64_t i = 0; i < kRows; ++i) rows[i] = mixed[i];
        }
        for (std::int64_t i = 0; i < kRows; ++i)
            _mm256_storeu_si256(reinterpret_cast<__m256i*>(to) + side * kRows + i, rows[i]);
    }
}
#endif

void transpose_halves(const std::byte* from, std::byte* to) {
#if defined(__x86_64__)
    if (kWideSimd) return transpose_halves_widely(from, to);
#endif
    transpose<std::uint16_t, 16, 16>(from, to);
}

/// The two fractals of a 32-bit square stand side by side, so each gives half of the rows of both results.
void transpose_words(const std::byte* from, std::byte* to) {
    constexpr std::int64_t kQuarter = kFractalBytes / 2;
    for (std::int64_t quarter = 0; quarter < 4; ++quarter) {
        transpose<std::uint32_t, 8, 8>(from + quarter * kQuarter, to + (quarter % 2 * 2 + quarter / 2) * kQuarter);
    }
}

Range hull_of_operand(const Instruction& instruction, std::size_t operand) {
    std::optional<Range> hull;
    for (const Access& access : instruction.footprint) {
        if (access.operand != operand) continue;
        const Range own = access.hull();
        hull = hull ? Range{std::min(hull->begin, own.begin), std::max(hull->end, own.end)} : own;
    }
    return hull.value_or(Range{});
}

template <class Visitor>
void for_each_written_run(const Instruction& instruction, Visitor&& visit) {
    for (const Access& access : instruction.footprint) {
        if (access.writes()) access.for_each_run(visit);
    }
}

/// A byte of int4 with one good element counts as valid: the other is padding.
void apply_marks(Storage& target, Range run, ByteView marks) {
    const std::byte* end = marks.at(run.end);
    for (const std::byte* first = std::find<const std::byte*>(marks.at(run.begin), end, kUninitMark); first != end;) {
        const std::byte* last = std::find_if(first, end, [](std::byte mark) { return mark != kUninitMark; });
        target.set_uninit({marks.origin + Bytes(first - marks.data), marks.origin + Bytes(last - marks.data)}, true);
        first = std::find(last, end, kUninitMark);
    }
}

}  // namespace

void require_place(const Instruction& instruction, const CallRule& rule, const Operand& operand, const char* role,
                   std::initializer_list<Space> spaces) {
    if (std::ranges::find(spaces, operand.space) == spaces.end())
        throw breach_of(rule, instruction.name, fmt::format("its {} is in {}", role, positions_of(operand.space)));
    // The cube's loads take any GM address.
    if (operand.space == Space::Gm) return;
    const bool whole_fractals = operand.space == Space::L0A || operand.space == Space::L0B;
    require_aligned(instruction, operand, role, whole_fractals ? kFractalBytes : kBlockBytes);
}

void set_unit_flag(Instruction& instruction, const ChipSpec& chip, std::int64_t value) {
    if (value == 0 || !hold_value(instruction, chip, rules::kUnitFlagAbsent, value)) return;
    if (value != 2 && value != 3)
        hold(instruction, chip, rules::kUnitFlagValues, false, fmt::format("it is {}", value));
    instruction.unit_flag = static_cast<UnitFlag>(value);
}

void prefetch_bytes(std::span<const std::byte> bytes) {
    constexpr std::size_t kHostCacheLine = 64;
    for (std::size_t at = 0; at < bytes.size(); at += kHostCacheLine) __builtin_prefetch(&bytes[at], 0, 2);
    // g++ drops the calls of a function that only prefetches.
    asm volatile("");
}

void transpose_square(DType type, const std::byte* from, std::byte* to, Bytes pitch) {
    if (bits_of(type) == 16) return transpose_halves(from, to);
    Square square;
    run_vectorised([&] {
        if (bits_of(type) == 4) return transpose_nibbles(from, square.data());
        if (bits_of(type) == 8) return transpose<std::uint8_t, 32, 32>(from, square.data());
        transpose_words(from, square.data());
    });
    for (std::int64_t each = 0; each < fractals_per_square(type); ++each)
        std::memcpy(to + each * pitch.value, square.data() + each * kFractalBytes, kFractalBytes);
}

void rearrange(const Instruction& instruction, CoreState& state,
               const std::function<void(ByteView to, ByteView from, bool marks)>& move) {
    Storage& target = state.memory(instruction.dst());
    const Storage& source = state.memory(instruction.src());
    for (const Access& access : instruction.footprint) {
        if (access.writes() || access.approximate) continue;
        access.for_each_run([&](Range run) { prefetch_bytes({source.at(run.begin), source.at(run.end)}); });
    }
    move({target.at({}), {}}, {source.at({}), {}}, false);
    for_each_written_run(instruction, [&](Range run) { target.set_uninit(run, false); });

    const Range read = hull_of_operand(instruction, 1);
    if (!source.any_uninit(read)) return;
    const Range written = hull_of_operand(instruction, 0);
    std::vector<std::byte> marks(static_cast<std::size_t>((read.size() + written.size()).value));
    const ByteView from{marks.data(), read.begin};
    const ByteView to{marks.data() + read.size().value, written.begin};
    source.for_each_uninit_run(read, [&](Range run) { std::fill(from.at(run.begin), from.at(run.end), kUninitMark); });
    move(to, from, true);
    for_each_written_run(instruction, [&](Range run) { apply_marks(target, run, to); });
}

}  // namespace ascsim
