#include "models/numerics/sweep.h"

namespace ascsim {
namespace {

int sweep_width(const Instruction& instruction, std::size_t sources) {
    const DType result = instruction.dst().dtype;
    const DType source = sources == 0 ? result : instruction.src().dtype;
    return width_of(bits_of(source) > bits_of(result) ? source : result);
}

}  // namespace

Sweep::Sweep(const Instruction& instruction, std::size_t sources)
    : Sweep(LaneSet::of(instruction, sweep_width(instruction, sources)), Layout::of(instruction, 0)) {
    for (std::size_t source = 1; source <= sources; ++source) read(Layout::of(instruction, source));
}

void Sweep::prepare(Instruction& instruction) const {
    instruction.repeats = lanes_.repeats;
    touch_lanes(instruction, out_, AccessMode::Write, lanes_);
    for (std::size_t i = 0; i < inputs_; ++i) touch_lanes(instruction, in_[i], AccessMode::Read, lanes_);
}

bool Sweep::runs_in_bulk(const Storage& memory) const {
    if (lanes_.repeats == 0 || !lanes_.unbroken() || !out_.dense(lanes_)) return false;
    const Range written = dense_range(out_);
    for (std::size_t i = 0; i < inputs_; ++i) {
        const Range range = dense_range(in_[i]);
        const bool in_place = range.begin == written.begin && in_[i].bits == out_.bits;
        if (!in_[i].dense(lanes_) || (range.overlaps(written) && !in_place) || memory.any_junk(range)) return false;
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
    memory.set_junk(dense_range(out_), false);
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
        batch.junk = 0;
        for (std::size_t i = 0; i < inputs_; ++i) {
            batch.junk_in[i] = fetch_lanes(memory, in_[i], repeat, batch.active, inputs[i].data());
            batch.junk |= batch.junk_in[i];
        }
        kernel(batch);
        deposit_lanes(memory, out_, repeat, batch.active, result.data(), batch.junk);
    }
}

}  // namespace ascsim
