// Runs every operation on seeded random operands and prints a digest of its results, for comparing two hosts.
//
// It draws instructions at random, and keeps those that Operation::prepare accepts.
// An operation of which none is accepted fails the program, so a new one cannot go uncompared.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <random>

#include "models/isa/narrow_float.h"
#include "models/ops/elements.h"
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

bool is_one_of(const Operation& operation, std::initializer_list<Opcode> opcodes) {
    return std::ranges::find(opcodes, operation.opcode) != opcodes.end();
}

/// For the other operations the kernel's headers insist on one type, so Operation::prepare need not.
bool may_change_type(const Operation& operation) {
    using enum Opcode;
    return is_one_of(operation, {Cast, CastDequant, AddReluCast, SubReluCast, MulCast, AddDeqRelu, MulAddDst,
                                 FusedMulAdd, MulAddRelu, Axpy, Compare, Compares, CompareToRegister});
}

DType second_source_type(const Operation& operation, DType first) {
    if (operation.opcode == Opcode::GatherMask) return bits_of(first) == 16 ? DType::Uint16 : DType::Uint32;
    if (operation.opcode == Opcode::CastDequant) return DType::Uint64;
    return is_one_of(operation, {Opcode::Gather, Opcode::Gatherb, Opcode::Scatter, Opcode::Sort32}) ? DType::Uint32
                                                                                                    : first;
}

/// The operands of an operation of the other pipes. Its parameters are sizes that the kernel's headers have checked.
struct Route {
    Opcode opcode;
    std::array<Space, 4> spaces;
    bool changes_type;
    Parameters (*draw_parameters)();
};

LocalBurstParameters random_bursts() {
    const std::int64_t length = 64 * (1 + below(16));
    return {1 + below(7), length, length, length};
}
Parameters draw_local_bursts() { return random_bursts(); }
Parameters draw_bursts() {
    const LocalBurstParameters drawn = random_bursts();
    return CopyParameters{drawn.bursts, drawn.length, drawn.src_pitch, drawn.dst_pitch};
}
Parameters draw_matrix() { return NdToNzParameters{1, 1 + below(8), 8 * (1 + below(16)), 0, 128, 256, 32}; }
Parameters draw_fractals() { return FractalParameters{1 + below(4), below(2), 1, below(2), 0, below(2)}; }
Parameters draw_adjacent_fractals() { return FractalParameters{1 + below(4), 0, 1}; }
Parameters draw_product() {
    return MmadParameters{1 + below(40), 1 + below(40), 1 + below(one_of({64, 300})),
                          static_cast<MmadParameters::Start>(below(3))};
}
Parameters draw_fixpipe() {
    return FixpipeParameters{.n = 16 * (1 + below(3)),
                             .m = 1 + below(32),
                             .src_stride = 32,
                             .dst_stride = 128,
                             .layout = static_cast<FixpipeParameters::Layout>(below(2)),
                             .quant_mode = below(9),
                             .relu = below(2),
                             .matrices = 1};
}
Parameters draw_results() {
    return ResultCopyParameters{1 + below(4), 1 + below(2), 256, below(2), below(2), below(2), below(2)};
}
/// A 3 x 3 filter over an 8 x 8 map with padding.
Parameters draw_unfolding() {
    return Load3dParameters{.feature_map = 0x0101'0101'0008'0008,
                            .extent = 0x0020'0040,
                            .filter = 0x0101'0303'0101,
                            .repeat = 0x1'0000,
                            .channels = 32,
                            .transposes = below(2)};
}

constexpr Route kRoutes[] = {
    {Opcode::DataCopy, {Space::Gm, Space::Ub}, false, draw_bursts},
    {Opcode::NdToNz, {Space::L1, Space::Gm}, false, draw_matrix},
    {Opcode::Load2d, {Space::L0A, Space::L1}, false, draw_fractals},
    {Opcode::LoadTransposed, {Space::L0B, Space::L1}, false, draw_fractals},
    {Opcode::LoadSparse, {Space::L0B, Space::L1, Space::L1}, false, draw_adjacent_fractals},
    {Opcode::Load3d, {Space::L0A, Space::L1}, false, draw_unfolding},
    {Opcode::WidenBias, {Space::BiasTable, Space::L1}, true, draw_local_bursts},
    {Opcode::FillLocal, {Space::L1}, false, draw_local_bursts},
    {Opcode::Mmad, {Space::L0C, Space::L0A, Space::L0B, Space::BiasTable}, true, draw_product},
    {Opcode::Fixpipe, {Space::Gm, Space::L0C, Space::L1}, true, draw_fixpipe},
    {Opcode::CopyResults, {Space::Ub, Space::L0C}, true, draw_results},
    {Opcode::ClearUnitFlags, {Space::L0C}, false, [] { return Parameters{}; }},
};

void follow_route(Instruction& drawn) {
    const Route* route = std::ranges::find(kRoutes, drawn.operation->opcode, &Route::opcode);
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
        const int draws = is_one_of(operation, {Opcode::Cast, Opcode::Mmad, Opcode::Fixpipe}) ? 15000 : 1500;
        for (int each = 0; each < draws; ++each) {
            Instruction& drawn = draw(operation);
            const std::size_t types = index_of(drawn.dst().dtype) * kDTypeCount + index_of(drawn.src().dtype);
            // The first field is mostly a mode.
            const std::span<const std::byte> fields = bytes_of(drawn.parameters);
            const std::int64_t variety = fields.empty() ? spare_variety_ : element_at<std::int64_t>(fields.data(), 0);
            int& of_this_kind = runs_by_kind[types * kRoundModeNames.size() + variety % 7];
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
        const DType last = operation.opcode == Opcode::Select ? DType::Uint8 : from;
        Instruction& drawn = bench_.start(operation.opcode, {to, from, other, last, from, from}, 1 + below(1024));
        bench_.chip.npu_arch = one_of({2201, 2201, 3002, 2002});
        drawn.lanes.counted = below(2) == 0;
        drawn.lanes.mask = {random_bits(), bits_of(to) > 16 || bits_of(from) > 16 ? 0 : random_bits()};
        drawn.repeats = 1 + below(8);
        drawn.modes.control = random_bits();
        drawn.scalar = below(2) == 0 ? below(16) : random_element(from, static_cast<Contents>(below(3)));
        const std::int64_t largest = one_of({1, 2, 6, 16});
        std::array<std::int64_t, kMostParameterWords> fields{};
        for (std::int64_t& field : fields) field = below(largest + 1);
        drawn.parameters = parameters_for(operation.opcode, fields.data());
        spare_variety_ = fields[0];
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
        bench_.memory.set_uninit(operand.bounds, false);
    }

    void absorb(std::uint64_t value) { digest_ = std::rotl(digest_ ^ value, 5) * 0x9E3779B97F4A7C15ULL + 1; }
    void absorb(Range run) {
        for (Address at = run.begin; at < run.end; at = at + Bytes(1)) absorb(std::uint64_t(*bench_.memory.at(at)));
    }

    VectorBench bench_;
    /// It stands for the first field of an operation that has none.
    std::int64_t spare_variety_ = 0;
    std::uint64_t digest_ = 0;
};

}  // namespace
}  // namespace ascsim::test

int main() {
    int status = 0;
    for (const ascsim::Operation* operation : ascsim::all_operations()) {
        // It is a list of steps, which are made of the same conversions and elementary functions as the others.
        if (operation->opcode == ascsim::Opcode::VectorFunction) continue;
        if (operation->has(ascsim::Trait::HasBody)) continue;
        ascsim::test::random_bits.seed(1);
        ascsim::test::Trials trials;
        const int runs = trials.run(*operation);
        fmt::print("{:<20} {:>5} instructions {:016x}\n", name_of(operation->opcode), runs, trials.take_digest());
        std::fflush(stdout);
        if (runs > 0) continue;
        fmt::print(stderr, "No instruction drawn for {} was accepted: give it a route or its types.\n",
                   name_of(operation->opcode));
        status = 1;
    }
    return status;
}
