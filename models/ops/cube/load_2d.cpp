// The cube's loads that know nothing of a matrix's layout: whole fractals, plain, transposed or sparse; a bias; a
// constant.
#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "models/isa/narrow_float.h"
#include "models/ops/acceptance.h"
#include "models/ops/copy/copy.h"
#include "models/ops/cube/cube_rules.h"
#include "models/ops/cube/fractal.h"

namespace ascsim {
namespace {

/// FractalParameters, worked out for the element type.
struct FractalWalk {
    std::int64_t repeats;
    /// In units of what a repeat moves. The stride is negative for a walk backwards.
    std::int64_t first;
    std::int64_t src_stride;
    Bytes dst_pitch;
    /// Between the fractals of one square.
    Bytes part_pitch;
    bool transposes;
    std::int64_t parts;
    bool counts_fractals;
    Bytes src_part_pitch;

    explicit FractalWalk(const Instruction& instruction)
        : FractalWalk(std::get<FractalParameters>(instruction.parameters), instruction.dst().dtype) {}
    FractalWalk(const FractalParameters& given, DType type)
        : repeats(given.repeats),
          first(given.first),
          src_stride(given.src_stride),
          dst_pitch((given.dst_gap + 1) * kFractalBytes),
          part_pitch((given.part_gap + 1) * kFractalBytes),
          transposes(given.transposes != 0),
          parts(transposes ? fractals_per_square(type) : 1),
          counts_fractals(given.counts_fractals != 0),
          src_part_pitch((given.src_part_gap + 1) * kFractalBytes) {}

    Bytes unit() const { return Bytes(parts * kFractalBytes); }
    Bytes step() const { return counts_fractals ? Bytes(kFractalBytes) : unit(); }
    Bytes src_offset(std::int64_t repeat) const { return step() * (first + repeat * src_stride); }
};

void touch_walk(Instruction& instruction) {
    const FractalWalk walk(instruction);
    if (walk.repeats == 0) return;
    instruction.touch(0, AccessMode::Write, instruction.dst().address, Bytes(kFractalBytes),
                      {walk.parts, walk.part_pitch}, {walk.repeats, walk.dst_pitch});
    const Bytes lowest = std::min(walk.src_offset(0), walk.src_offset(walk.repeats - 1));
    instruction.touch(1, AccessMode::Read, instruction.src().address + lowest, Bytes(kFractalBytes),
                      {walk.parts, walk.src_part_pitch}, {walk.repeats, walk.step() * std::abs(walk.src_stride)});
}

void prepare_load_2d(Instruction& instruction, const ChipSpec& chip) {
    const FractalWalk walk(instruction);
    if (walk.repeats == 0) return;
    require_place(instruction, rules::kLoad2dPlaces, instruction.src(), "source", {Space::L1, Space::Gm});
    if (instruction.src().space == Space::Gm) {
        instruction.pipe = Pipe::Mte2;
        require_place(instruction, rules::kLoad2dPlaces, instruction.dst(), "destination",
                      {Space::L1, Space::L0A, Space::L0B});
        if (!hold(instruction, chip, rules::kLoad2dTransposeFromGm, !walk.transposes))
            std::get<FractalParameters>(instruction.parameters).transposes = 0;
    } else {
        require_place(instruction, rules::kLoad2dPlaces, instruction.dst(), "destination", {Space::L0A, Space::L0B});
    }
    if (FractalWalk(instruction).parts > 1) {
        const DType type = instruction.dst().dtype;
        // A chip without LoadDataWithTranspose turns squares of int4b_t this way.
        if (type == DType::Int4 && !generation_of(chip).types.has(Opcode::LoadTransposed))
            throw Fault(FaultKind::Unsupported, "a LoadData that transposes int4b_t is not supported");
        hold(instruction, chip, rules::kLoad2dTransposeTypes, false, fmt::format("they are {}", name_of(type)));
    }
    touch_walk(instruction);
}

void prepare_load_transposed(Instruction& instruction, const ChipSpec& chip) {
    hold(instruction, chip, rules::kLoadTransposedAbsent, generation_of(chip).types.has(Opcode::LoadTransposed));
    if (FractalWalk(instruction).repeats == 0) return;
    hold(instruction, chip, rules::kLoadTransposedTypes, bits_of(instruction.dst().dtype) <= 32);
    require_place(instruction, rules::kLoadTransposedPlaces, instruction.src(), "source", {Space::L1});
    require_place(instruction, rules::kLoadTransposedPlaces, instruction.dst(), "destination",
                  {Space::L0A, Space::L0B});
    hold(instruction, chip, rules::kLoadTransposedLeft, instruction.dst().space == Space::L0B);
    if (instruction.dst().dtype == DType::Int4)
        require_place(instruction, rules::kLoadTransposedPlaces, instruction.dst(), "int4b_t destination",
                      {Space::L0B});
    touch_walk(instruction);
    hold(instruction, chip, rules::kLoadTransposedOverlap, !overwrites_itself(instruction));
}

void execute_walk(const Instruction& instruction, CoreState& state) {
    const FractalWalk walk(instruction);
    const Address dst = instruction.dst().address;
    const Address src = instruction.src().address;
    if (walk.transposes) {
        return rearrange(instruction, state, [&](ByteView to, ByteView from, bool /*marks*/) {
            Square gathered;
            for (std::int64_t repeat = 0; repeat < walk.repeats; ++repeat) {
                const std::byte* square = from.at(src + walk.src_offset(repeat));
                if (walk.src_part_pitch != Bytes(kFractalBytes)) {
                    for (std::int64_t part = 0; part < walk.parts; ++part)
                        std::copy_n(square + part * walk.src_part_pitch.value, kFractalBytes,
                                    &gathered[part * kFractalBytes]);
                    square = gathered.data();
                }
                transpose_square(instruction.dst().dtype, square, to.at(dst + walk.dst_pitch * repeat),
                                 walk.part_pitch);
            }
        });
    }
    for (std::int64_t repeat = 0; repeat < walk.repeats; ++repeat) {
        const Address from = src + walk.src_offset(repeat);
        state.memory(instruction.dst())
            .copy_from(dst + walk.dst_pitch * repeat, state.memory(instruction.src()), {from, from + walk.unit()});
    }
}

/// A byte of indices goes with this many weights.
constexpr std::int64_t kWeightsPerIndexByte = 4;

Range sparse_index_bytes(const Instruction& instruction) {
    const FractalWalk walk(instruction);
    const Bytes unit(kFractalBytes / kWeightsPerIndexByte);
    const Address begin = instruction.src(1).address + unit * walk.first;
    return {begin, begin + unit * walk.repeats};
}

void prepare_load_sparse(Instruction& instruction, const ChipSpec& chip) {
    hold(instruction, chip, rules::kLoadSparseAbsent, generation_of(chip).units.sparse_cube);
    if (FractalWalk(instruction).repeats == 0) return;
    hold(instruction, chip, rules::kLoadSparseTypes,
         instruction.src().dtype == DType::Int8 && instruction.src(1).dtype == DType::Uint8);
    require_place(instruction, rules::kLoadSparsePlaces, instruction.dst(), "destination", {Space::L0B});
    require_place(instruction, rules::kLoadSparsePlaces, instruction.src(), "source", {Space::L1});
    require_place(instruction, rules::kLoadSparsePlaces, instruction.src(1), "indices", {Space::L1});
    touch_walk(instruction);
    const Range indices = sparse_index_bytes(instruction);
    instruction.touch(2, AccessMode::Read, indices.begin, indices.size());
}

void execute_load_sparse(const Instruction& instruction, CoreState& state) {
    execute_walk(instruction, state);
    Storage& weights = state.memory(Space::L0B);
    const Storage& source = state.memory(Space::L1);
    const Range indices = sparse_index_bytes(instruction);
    const Address dst = instruction.dst().address;
    state.sparse_indices.resize(static_cast<std::size_t>(weights.extent().end.value / kWeightsPerIndexByte));
    std::memcpy(state.sparse_indices.data() + dst.value / kWeightsPerIndexByte, source.at(indices.begin),
                static_cast<std::size_t>(indices.size().value));
    source.for_each_uninit_run(indices, [&](Range run) {
        weights.set_uninit({dst + (run.begin - indices.begin) * kWeightsPerIndexByte,
                            dst + (run.end - indices.begin) * kWeightsPerIndexByte},
                           true);
    });
}

/// LocalBurstParameters with their units.
struct LocalBursts {
    std::int64_t count;
    Bytes length;
    Bytes dst_pitch;
    Bytes src_pitch;

    explicit LocalBursts(const LocalBurstParameters& given)
        : count(given.bursts), length(given.length), dst_pitch(given.dst_pitch), src_pitch(given.src_pitch) {}
};

void prepare_widen_bias(Instruction& instruction, const ChipSpec& chip) {
    const LocalBursts bursts(std::get<LocalBurstParameters>(instruction.parameters));
    const DType from = instruction.src().dtype;
    const bool widens = from == DType::Half || (from == DType::Bfloat16 && generation_of(chip).features.left_in_nz);
    if (instruction.dst().dtype != DType::Float || !widens) {
        hold(instruction, chip, rules::kWidenBiasTypes, false,
             fmt::format("this call copies from {} to {}", name_of(instruction.src().dtype),
                         name_of(instruction.dst().dtype)));
    }
    if (bursts.length * bursts.count == Bytes(0)) return;
    require_place(instruction, rules::kWidenBiasPlaces, instruction.dst(), "float destination", {Space::BiasTable});
    require_place(instruction, rules::kWidenBiasPlaces, instruction.src(), "half source", {Space::L1});
    instruction.touch(0, AccessMode::Write, instruction.dst().address, bursts.length, {bursts.count, bursts.dst_pitch});
    instruction.touch(1, AccessMode::Read, instruction.src().address, Bytes(bursts.length.value / 2),
                      {bursts.count, bursts.src_pitch});
}

void execute_widen_bias(const Instruction& instruction, CoreState& state) {
    const LocalBursts bursts(std::get<LocalBurstParameters>(instruction.parameters));
    Storage& table = state.memory(instruction.dst());
    const Storage& source = state.memory(instruction.src());
    for (std::int64_t burst = 0; burst < bursts.count; ++burst) {
        for (std::int64_t offset = 0; offset < bursts.length.value; offset += sizeof(float)) {
            const Address from = instruction.src().address + bursts.src_pitch * burst + Bytes(offset / 2);
            const Address to = instruction.dst().address + bursts.dst_pitch * burst + Bytes(offset);
            std::uint16_t bits = 0;
            std::memcpy(&bits, source.at(from), sizeof(bits));
            const float value = instruction.src().dtype == DType::Half ? half_to_float(bits) : bfloat16_to_float(bits);
            std::memcpy(table.at(to), &value, sizeof(value));
            table.set_uninit({to, to + Bytes(sizeof(value))}, source.any_uninit({from, from + Bytes(sizeof(bits))}));
        }
    }
}

void prepare_fill_local(Instruction& instruction, const ChipSpec& chip) {
    const LocalBursts bursts(std::get<LocalBurstParameters>(instruction.parameters));
    if (bursts.length * bursts.count == Bytes(0)) return;
    require_place(instruction, rules::kCubeFillPlaces, instruction.dst(), "destination",
                  {Space::L1, Space::L0A, Space::L0B});
    hold(instruction, chip, rules::kCubeFillOnlyL1, instruction.dst().space == Space::L1);
    if (instruction.dst().space == Space::L1) instruction.pipe = Pipe::Mte2;
    instruction.touch(0, AccessMode::Write, instruction.dst().address, bursts.length, {bursts.count, bursts.dst_pitch});
}

void execute_fill_local(const Instruction& instruction, CoreState& state) {
    Storage& target = state.memory(instruction.dst());
    instruction.footprint.front().for_each_run([&](Range run) {
        constexpr Bytes kWord(sizeof(instruction.scalar));
        for (Address at = run.begin; at < run.end; at = at + kWord)
            std::memcpy(target.at(at), &instruction.scalar, kWord.value);
        target.set_uninit(run, false);
    });
}

constexpr Operation kFractalLoads[] = {
    {Opcode::Load2d, Pipe::Mte1, {}, {}, prepare_load_2d, execute_walk},
    {Opcode::LoadTransposed, Pipe::Mte1, {}, {}, prepare_load_transposed, execute_walk},
    {Opcode::LoadSparse, Pipe::Mte1, {}, {}, prepare_load_sparse, execute_load_sparse},
    {Opcode::WidenBias, Pipe::Mte1, {}, {}, prepare_widen_bias, execute_widen_bias},
    // Its scalar holds the value as often as that fits.
    {Opcode::FillLocal, Pipe::Mte1, {}, {}, prepare_fill_local, execute_fill_local},
};

}  // namespace

std::span<const Operation> load_2d_operations() { return kFractalLoads; }

}  // namespace ascsim
