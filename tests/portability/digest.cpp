// Runs every operation on seeded random operands and prints a digest of its results, for comparing two hosts.
//
// It draws instructions at random, and keeps those that Operation::prepare accepts.
// An operation of which none is accepted fails the program, so a new one cannot go uncompared.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <random>

#include "models/isa/narrow_float.h"
#include "tests/models/ops/vector_bench.h"

namespace ascsim::test {
namespace {

constexpr int kRunsOfEachKind = 12;
/// How much is filled of an operand whose bytes are chosen by offsets.
constexpr Bytes kIndexedBytes(4096);

/// Its sequence is fixed by the standard, unlike those of the distributions.
std::mt19937_64 random_bits;

std::int64_t below(std::int64_t limit) { return static_cast<std::int64_t>(random_bits() >> 1) % limit; }

template <class T>
T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(std::ssize(choices))];
}

DType any_type() { return static_cast<DType>(index_of(DType::Int4) + below(index_of(DType::Float) - 1)); }

enum class Contents : std::uint8_t { AnyBits, Ordinary, Edges };

std::uint64_t random_real(FloatFormat format, Contents contents) {
    const std::uint32_t sign = below(2) * format.sign_bit();
    if (contents == Contents::Edges) {
        const std::uint32_t top = format.infinity();
        return sign | one_of({0U, 1U, top - 1, top, top + 1, format.nan(), top >> 1, format.sign_bit() - 1});
    }
    // Few bits make ties, and many make rounding.
    const auto digits = static_cast<double>(below(one_of({16, 4096, 1 << 24})));
    return sign | encode_double(format, std::ldexp(digits, -static_cast<int>(below(22))), Rounding::NearestEven);
}

std::uint64_t random_element(DType type, Contents contents) {
    if (contents == Contents::AnyBits) return random_bits();
    if (type == DType::Half) return random_real(kHalfFormat, contents);
    if (type == DType::Bfloat16) return random_real(kBfloat16Format, contents);
    if (type == DType::Float) return random_real(kFloatFormat, contents);
    // These serve as offsets too.
    if (contents == Contents::Ordinary) return 32 * below(64);
    const std::uint64_t top = 1ULL << (bits_of(type) - 1);
    return one_of<std::uint64_t>({0, 1, top - 1, top, top + 1, ~0ULL});
}

/// For the other operations the kernel's headers insist on one type, so Operation::prepare need not.
bool may_change_type(const Operation& operation) {
    return operation.cost == "cast" || operation.cost == "multiply_add" || operation.name == "Axpy" ||
           operation.name.starts_with("Compare");
}

DType second_source_type(const Operation& operation, DType first) {
    if (operation.name == "GatherMask") return bits_of(first) == 16 ? DType::Uint16 : DType::Uint32;
    if (operation.name == "CastDequant") return DType::Uint64;
    const bool indexed =
        operation.name.starts_with("Gather") || operation.name == "Scatter" || operation.name == "Sort32";
    return indexed ? DType::Uint32 : first;
}

using Parameters = decltype(Instruction::parameters);

/// The operands of an operation of the other pipes. Its parameters are sizes that the kernel's headers have checked.
struct Route {
    std::string_view operation;
    std::array<Space, 4> spaces;
    bool changes_type;
    Parameters (*draw_parameters)();
};

Parameters draw_bursts() {
    const std::int64_t length = 64 * (1 + below(16));
    return {1 + below(7), length, length, length, 0, 128, length, 1024};
}
Parameters draw_matrix() { return {1, 1 + below(8), 8 * (1 + below(16)), 0, 128, 256, 32}; }
Parameters draw_fractals() { return {1 + below(4), below(2), 1, below(2), 0, below(2)}; }
Parameters draw_product() { return {1 + below(40), 1 + below(40), 1 + below(one_of({64, 300})), below(3)}; }
Parameters draw_fixpipe() { return {16 * (1 + below(3)), 1 + below(32), 32, 128, below(2), below(9), below(2), 0, 1}; }
Parameters draw_results() { return {1 + below(4), 1 + below(2), 256, below(2), below(2), below(2), below(2)}; }
/// A 3 x 3 filter over an 8 x 8 map with padding.
Parameters draw_unfolding() { return {0x0101'0101'0008'0008, 0x0020'0040, 0x0101'0303'0101, 32, below(2), 0x1'0000}; }

constexpr Route kRoutes[] = {
    {"copy", {Space::Gm, Space::Ub}, false, draw_bursts},
    {"nd_to_nz", {Space::L1, Space::Gm}, false, draw_matrix},
    {"load_2d", {Space::L0A, Space::L1}, false, draw_fractals},
    {"load_transposed", {Space::L0B, Space::L1}, false, draw_fractals},
    {"load_sparse",
     {Space::L0B, Space::L1, Space::L1},
     false,
     [] {
         return Parameters{1 + below(4), 0, 1};
     }},
    {"load_3d", {Space::L0A, Space::L1}, false, draw_unfolding},
    {"widen_bias", {Space::BiasTable, Space::L1}, true, draw_bursts},
    {"fill", {Space::L1}, false, draw_bursts},
    {"mmad", {Space::L0C, Space::L0A, Space::L0B, Space::BiasTable}, true, draw_product},
    {"fixpipe", {Space::Gm, Space::L0C, Space::L1}, true, draw_fixpipe},
    {"copy_results", {Space::Ub, Space::L0C}, true, draw_results},
    {"clear_unit_flags", {Space::L0C}, false, [] { return Parameters{}; }},
};

void follow_route(Instruction& drawn) {
    const Route* route = std::ranges::find(kRoutes, drawn.operation->name, &Route::operation);
    if (route == std::end(kRoutes)) return;
    drawn.parameters = route->draw_parameters();
    for (std::size_t each = 0; each < route->spaces.size(); ++each) drawn.operands[each].space = route->spaces[each];
    if (route->changes_type) {
        drawn.operands[0].dtype = drawn.operands[3].dtype =
            one_of({any_type(), DType::Half, DType::Float, DType::Int32});
        drawn.operands[1].dtype = drawn.operands[2].dtype =
            one_of({any_type(), any_type(), DType::Float, DType::Int32});
    }
    drawn.modes.atomic = one_of({AtomicMode::None, AtomicMode::Add, AtomicMode::Add, AtomicMode::Max, AtomicMode::Min});
}

class Trials {
public:
    Trials() {
        // The spaces share one memory, in which each operand has its own part.
        bench_.state.memories.fill(&bench_.memory);
    }

    /// Returns how many instructions ran.
    int run(const Operation& operation) {
        std::vector<int> runs_by_kind(kDTypeCount * kDTypeCount * kRoundModeNames.size());
        int runs = 0;
        const int draws =
            operation.name == "Cast" || operation.name == "mmad" || operation.name == "fixpipe" ? 15000 : 1500;
        for (int each = 0; each < draws; ++each) {
            Instruction& drawn = draw(operation);
            const std::size_t types = index_of(drawn.dst().dtype) * kDTypeCount + index_of(drawn.src().dtype);
            int& of_this_kind = runs_by_kind[types * kRoundModeNames.size() + drawn.parameters[0] % 7];
            if (of_this_kind == kRunsOfEachKind || !try_to_run(drawn)) continue;
            ++of_this_kind;
            ++runs;
        }
        return runs;
    }

    std::uint64_t take_digest() { return std::exchange(digest_, 0); }

private:
    Instruction& draw(const Operation& operation) {
        DType to = any_type();
        while (!operation.types.empty() && !operation.types.contains(to)) to = any_type();
        const DType from =
            may_change_type(operation) ? one_of({to, any_type(), any_type(), DType::Half, DType::Float}) : to;
        const DType other = second_source_type(operation, from);
        const DType last = operation.name == "Select" ? DType::Uint8 : from;
        Instruction& drawn = bench_.start(operation.name.data(), {to, from, other, last, from, from}, 1 + below(1024));
        bench_.chip.npu_arch = one_of({kArchA2, kArchA2, kArch310B, kArch310P});
        drawn.lanes.counted = below(2) == 0;
        drawn.lanes.mask = {random_bits(), bits_of(to) > 16 || bits_of(from) > 16 ? 0 : random_bits()};
        drawn.repeats = 1 + below(8);
        drawn.modes.control = random_bits();
        drawn.scalar = below(2) == 0 ? below(16) : random_element(from, static_cast<Contents>(below(3)));
        const std::int64_t largest = one_of({1, 2, 6, 16});
        for (std::int64_t& parameter : drawn.parameters) parameter = below(largest + 1);
        for (std::int64_t block = 0; block < 32; ++block) {
            Operand& listed = drawn.listed.emplace_back(drawn.operands[block / 16]);
            listed.address = listed.block(0, block % 16);
        }
        follow_route(drawn);
        return drawn;
    }

    bool try_to_run(Instruction& drawn) {
        try {
            drawn.operation->prepare(drawn, bench_.chip);
            if (drawn.fault != nullptr) return false;
            const auto inside = [&](const Access& access) { return bench_.memory.extent().contains(access.hull()); };
            if (drawn.footprint.empty() || !std::ranges::all_of(drawn.footprint, inside)) return false;
            for (std::size_t operand = 0; operand < Instruction::kMaxOperands; ++operand) fill(operand);
            drawn.operation->execute(drawn, bench_.state);
        } catch (const Fault&) {
            return false;
        }
        for (const Access& access : drawn.footprint) {
            if (access.writes()) access.for_each_run([&](Range run) { absorb(run); });
        }
        for (const std::uint64_t result : bench_.state.results) absorb(result);
        return true;
    }

    void fill(std::size_t which) {
        const Operand& operand = bench_.instruction.operands[which];
        const auto contents = static_cast<Contents>(below(3));
        const std::int64_t size = size_of(operand.dtype).value;
        for (const Access& access : bench_.instruction.footprint) {
            if (bench_.instruction.operand_of(access).bounds.begin != operand.bounds.begin) continue;
            const std::int64_t end =
                (access.approximate ? kIndexedBytes : access.hull().end - operand.bounds.begin).value;
            for (std::int64_t at = 0; at < end; at += size) {
                const std::uint64_t bits = random_element(operand.dtype, below(8) == 0 ? Contents::Ordinary : contents);
                std::memcpy(bench_.memory.at(operand.bounds.begin + Bytes(at)), &bits, size);
            }
        }
        bench_.memory.set_junk(operand.bounds, false);
    }

    void absorb(std::uint64_t value) { digest_ = std::rotl(digest_ ^ value, 5) * 0x9E3779B97F4A7C15ULL + 1; }
    void absorb(Range run) {
        for (Address at = run.begin; at < run.end; at = at + Bytes(1)) absorb(std::uint64_t(*bench_.memory.at(at)));
    }

    VectorBench bench_;
    std::uint64_t digest_ = 0;
};

}  // namespace
}  // namespace ascsim::test

int main() {
    int status = 0;
    for (const ascsim::Operation* operation : ascsim::all_operations()) {
        ascsim::test::random_bits.seed(1);
        ascsim::test::Trials trials;
        const int runs = trials.run(*operation);
        fmt::print("{:<20} {:>5} instructions {:016x}\n", operation->name, runs, trials.take_digest());
        std::fflush(stdout);
        if (runs > 0) continue;
        fmt::print(stderr, "No instruction drawn for {} was accepted: give it a route or its types.\n",
                   operation->name);
        status = 1;
    }
    return status;
}
