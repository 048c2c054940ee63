#include "models/ops/vector/sweep.h"

#include <vector>

namespace ascsim {
namespace {

int sweep_width(const Instruction& instruction, std::size_t sources) {
    const DType result = instruction.dst().dtype;
    const DType source = sources == 0 ? result : instruction.src().dtype;
    return width_of(bits_of(source) > bits_of(result) ? source : result);
}

/// A range that holds every lane of the operand.
Range reach_of(const Layout& layout, const LaneSet& lanes) {
    const Bytes repeat = layout.gapless() ? layout.size(lanes.width) : layout.block_step * 7 + Bytes(kBlockBytes);
    return {layout.address, layout.address + layout.repeat_step * (lanes.repeats - 1) + repeat};
}

template <class Visitor>
void for_each_block(const Layout& layout, std::int64_t repeat, LaneMask lanes, Visitor&& visit) {
    Address block = layout.address + layout.repeat_step * repeat;
    for (int lane = 0; lane < lanes_end(lanes); lane += layout.lanes_per_block, block = block + layout.block_step) {
        if ((lanes & lanes_between(lane, lane + layout.lanes_per_block)) != 0) visit(block);
    }
}

}  // namespace

Sweep::Sweep(const Instruction& instruction, std::size_t sources)
    : Sweep(LaneSet::of(instruction, sweep_width(instruction, sources)), Layout::of(instruction, 0)) {
    for (std::size_t source = 1; source <= sources; ++source) read(Layout::of(instruction, source));
}

void Sweep::prepare(Instruction& instruction) const {
    instruction.repeats = lanes_.repeats;
    const std::int64_t unbroken = lanes_.repeats > 0 && lanes_.unbroken() ? lanes_.total() : 0;
    const auto touch = [&](const Layout& layout, AccessMode mode) {
        if (unbroken > 0 && layout.dense(lanes_)) return touch_run(instruction, layout, mode, unbroken);
        touch_lanes(instruction, layout, mode, lanes_);
    };
    touch(out_, AccessMode::Write);
    for (std::size_t i = 0; i < inputs_; ++i) {
        touch(in_[i], AccessMode::Read);
        if (!instruction.clash) instruction.clash = clash_with(in_[i]);
    }
}

std::optional<OperandClash> Sweep::clash_with(const Layout& input) const {
    if (lanes_.repeats == 0) return std::nullopt;
    const Range written = reach_of(out_, lanes_);
    if (!written.overlaps(reach_of(input, lanes_))) return std::nullopt;
    const bool same_shape = input.bits == out_.bits && input.block_step == out_.block_step;
    const bool in_place = same_shape && input.address == out_.address && input.repeat_step == out_.repeat_step;
    // No memory is this large, and the footprint is about to be refused.
    constexpr Bytes kBeyondAnyMemory{16 << 20};
    if ((in_place && out_.dense(lanes_)) || written.size() > kBeyondAnyMemory) return std::nullopt;

    const auto operand = static_cast<std::uint8_t>(input.operand);
    // For each block of the destination, one more than the last repeat that wrote it.
    std::vector<std::int32_t> writers(static_cast<std::size_t>(written.size().value / kBlockBytes + 1));
    const auto clash_in = [&](std::int64_t repeat) {
        std::optional<OperandClash> found;
        for_each_block(input, repeat, lanes_.in(repeat), [&](Address block) {
            if (found || !written.contains({block, block + Bytes(1)})) return;
            const std::int32_t writer = writers[static_cast<std::size_t>((block - written.begin).value / kBlockBytes)];
            if (writer != 0) found = {operand, writer - 1, repeat};
        });
        return found;
    };
    for (std::int64_t repeat = 0; repeat < lanes_.repeats; ++repeat) {
        if (const auto found = clash_in(repeat)) return found;
        for_each_block(out_, repeat, lanes_.in(repeat), [&](Address block) {
            writers[static_cast<std::size_t>((block - written.begin).value / kBlockBytes)] =
                static_cast<std::int32_t>(repeat + 1);
        });
        // Within a repeat, operands of one shape must coincide or be disjoint.
        const bool shifted = input.address + input.repeat_step * repeat != out_.address + out_.repeat_step * repeat;
        if (const auto found = same_shape && shifted ? clash_in(repeat) : std::nullopt) return found;
    }
    return std::nullopt;
}

bool Sweep::runs_in_bulk(const Storage& memory) const {
    if (lanes_.repeats == 0 || !lanes_.unbroken() || !out_.dense(lanes_)) return false;
    const Range written = dense_range(out_);
    for (std::size_t i = 0; i < inputs_; ++i) {
        const Range range = dense_range(in_[i]);
        const bool in_place = range.begin == written.begin && in_[i].bits == out_.bits;
        if (!in_[i].dense(lanes_) || (range.overlaps(written) && !in_place) || memory.any_uninit(range)) return false;
        if (in_[i].bits == 1 && memory.first_partly_uninit(range) != range.end) return false;
    }
    return true;
}

void Sweep::run(const Instruction& instruction, CoreState& core, Kernel kernel) const {
    Storage& memory = core.memory(Space::Ub);
    if (!runs_in_bulk(memory)) return run_by_repeat(instruction, core, kernel);
    Batch batch{instruction, core};
    for (const std::int64_t total = lanes_.total(); batch.first < total; batch.first += kBatchLanes) {
        batch.count = static_cast<int>(std::min<std::int64_t>(kBatchLanes, total - batch.first));
        for (std::size_t i = 0; i < inputs_; ++i) batch.in[i] = memory.at(in_[i].address + in_[i].size(batch.first));
        batch.out = memory.at(out_.address + out_.size(batch.first));
        kernel(batch);
    }
    memory.set_uninit(dense_range(out_), false);
}

void Sweep::run_by_repeat(const Instruction& instruction, CoreState& core, Kernel kernel) const {
    Storage& memory = core.memory(Space::Ub);
    // A gather of 128 lanes has 32-bit offsets.
    using Packed = std::array<std::byte, kMaxLanes * sizeof(std::uint32_t)>;
    std::array<Packed, kMaxInputs> inputs{};
    Packed result{};
    Batch batch{instruction, core, 0, 0, {inputs[0].data(), inputs[1].data(), inputs[2].data()}, result.data()};
    for (std::int64_t repeat = 0; repeat < lanes_.repeats; ++repeat) {
        batch.first = repeat * lanes_.width;
        batch.active = lanes_.in(repeat);
        batch.count = lanes_end(batch.active);
        batch.uninit = 0;
        for (std::size_t i = 0; i < inputs_; ++i) {
            batch.uninit_in[i] = fetch_lanes(memory, in_[i], repeat, batch.active, inputs[i].data());
            batch.uninit |= batch.uninit_in[i];
        }
        kernel(batch);
        deposit_lanes(memory, out_, repeat, batch.active, result.data(), batch.uninit);
    }
}

}  // namespace ascsim
