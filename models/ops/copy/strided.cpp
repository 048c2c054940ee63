// Elements that move along several axes: NDDMA from GM, and rearrangements within UB.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <deque>
#include <span>
#include <unordered_map>

#include "models/isa/rule_text.h"
#include "models/ops/acceptance.h"
#include "models/ops/copy/copy.h"
#include "models/ops/copy/copy_rules.h"
#include "models/ops/copy/lattice.h"
#include "models/ops/core_state.h"

namespace ascsim {

/// The last 32 KiB of GM that NDDMA has read. Nothing keeps them up to date.
class NdDmaCache {
public:
    /// False if the cache holds other values for these bytes than GM does.
    bool read(const Storage& global, Range bytes) {
        for (std::int64_t start = bytes.begin.value / kLine * kLine; start < bytes.end.value; start += kLine) {
            const auto [line, is_new] = lines_.try_emplace(start);
            const Range part{std::max(bytes.begin, Address{start}), std::min(bytes.end, Address{start + kLine})};
            // Only the bytes that were read are kept, so a neighbour's store to the same line does not count.
            for (Address at = part.begin; at < part.end; at = at + Bytes(1)) {
                std::optional<std::byte>& kept = line->second[at.value - start];
                if (kept && *kept != *global.at(at)) return false;
                kept = *global.at(at);
            }
            if (is_new) ages_.push_back(start);
            if (std::ssize(ages_) * kLine <= kCapacity) continue;
            lines_.erase(ages_.front());
            ages_.pop_front();
        }
        return true;
    }

private:
    static constexpr std::int64_t kLine = 128;
    static constexpr std::int64_t kCapacity = 32 << 10;

    std::unordered_map<std::int64_t, std::array<std::optional<std::byte>, kLine>> lines_;
    std::deque<std::int64_t> ages_;
};

namespace {
namespace strided {

constexpr int kAxes = StridedParameters::kAxes;

struct Axis {
    std::int64_t left;
    std::int64_t size;
    /// With the padding on both sides.
    std::int64_t padded;
    Bytes src_stride;
    Bytes dst_stride;
};

std::array<Axis, kAxes> axes_of(const Instruction& instruction) {
    const auto& given = std::get<StridedParameters>(instruction.parameters);
    const Bytes element = size_of(instruction.dst().dtype);
    std::array<Axis, kAxes> axes{};
    for (int each = 0; each < kAxes; ++each) {
        const std::int64_t left = static_cast<std::uint8_t>(given.left >> 8 * each);
        const std::int64_t right = static_cast<std::uint8_t>(given.right >> 8 * each);
        axes[each] = {left, given.sizes[each], left + given.sizes[each] + right, element * given.src_strides[each],
                      element * given.dst_strides[each]};
    }
    return axes;
}

/// False if it writes nothing.
bool touch_both(Instruction& instruction) {
    const Bytes element = size_of(instruction.dst().dtype);
    std::vector<Repetition> reads;
    std::vector<Repetition> writes;
    for (const Axis& axis : axes_of(instruction)) {
        if (axis.size <= 0) return false;
        reads.push_back({axis.size, axis.src_stride});
        writes.push_back({axis.padded, axis.dst_stride});
    }
    touch_lattice(instruction, 0, AccessMode::Write, instruction.dst().address, element, writes);
    Bytes written;
    for (const Access& access : instruction.footprint) written += access.bytes();
    instruction.repeats = divide_up(written.value, kRepeatBytes);
    touch_lattice(instruction, 1, AccessMode::Read, instruction.src().address, element, reads);
    return true;
}

void prepare_nd_dma(Instruction& instruction, const ChipSpec& chip) {
    if (!touch_both(instruction)) return;
    hold(instruction, chip, rules::kNdDmaPath, instruction.dst().space == Space::Ub);
    std::vector<Repetition> writes;
    for (const Axis& axis : axes_of(instruction)) {
        if (axis.src_stride != Bytes(0) || axis.dst_stride != Bytes(0))
            writes.push_back({axis.padded, axis.dst_stride});
    }
    hold(instruction, chip, rules::kNdDmaOverlap, !overlaps_itself(size_of(instruction.dst().dtype), writes));
    require_aligned(instruction, instruction.dst(), "destination", size_of(instruction.dst().dtype).value);
    check_copy_address(instruction, chip, instruction.src(), "source", false);
}

void prepare_rearrangement(Instruction& instruction, const ChipSpec& /*chip*/) {
    if (touch_both(instruction) && (instruction.dst().space != Space::Ub || instruction.src().space != Space::Ub))
        skip_call(instruction, "accepts only tensors in UB");
}

class Mover {
public:
    Mover(const Instruction& instruction, Storage& target, const Storage& source)
        : instruction_(instruction),
          axes_(axes_of(instruction)),
          element_(size_of(instruction.dst().dtype)),
          nearest_(std::get<StridedParameters>(instruction.parameters).nearest != 0),
          target_(target),
          source_(source) {}

    void move(int which, Address to, Address from, bool is_padding) const {
        if (which < 0) return is_padding ? pad(to) : target_.copy_from(to, source_, {from, from + element_});
        const Axis& axis = axes_[which];
        const bool is_run = axis.padded == axis.size && axis.src_stride == element_ && axis.dst_stride == element_;
        if (which == 0 && is_run && !is_padding)
            return target_.copy_from(to, source_, {from, from + element_ * axis.size});
        for (std::int64_t place = 0; place < axis.padded; ++place) {
            const std::int64_t inside = std::clamp<std::int64_t>(place - axis.left, 0, axis.size - 1);
            move(which - 1, to + axis.dst_stride * place, from + axis.src_stride * inside,
                 is_padding || (!nearest_ && inside != place - axis.left));
        }
    }

private:
    void pad(Address to) const {
        std::memcpy(target_.at(to), &instruction_.scalar,
                    static_cast<std::size_t>(std::min<std::int64_t>(element_.value, 8)));
        target_.set_uninit({to, to + element_}, false);
    }

    const Instruction& instruction_;
    std::array<Axis, kAxes> axes_;
    Bytes element_;
    bool nearest_;
    Storage& target_;
    const Storage& source_;
};

void execute_nd_dma(const Instruction& instruction, CoreState& state) {
    const Storage& global = state.memory(Space::Gm);
    if (!state.nd_dma_cache || std::get<StridedParameters>(instruction.parameters).refreshes != 0)
        state.nd_dma_cache = std::make_shared<NdDmaCache>();
    for (const Access& access : instruction.footprint) {
        if (access.writes()) continue;
        access.for_each_run([&](Range run) {
            if (!state.nd_dma_cache->read(global, run))
                throw breach_of(rules::kNdDmaCacheFresh, instruction.name, "this copy would read their old values");
        });
    }
    Mover(instruction, state.memory(Space::Ub), global)
        .move(kAxes - 1, instruction.dst().address, instruction.src().address, false);
}

/// The destination may cover the source, so that is set aside first.
void execute_rearrangement(const Instruction& instruction, CoreState& state) {
    Storage& memory = state.memory(Space::Ub);
    if (!state.rearranged) state.rearranged = std::make_unique<Storage>(memory.extent().size(), true);
    for (const Access& access : instruction.footprint) {
        if (!access.writes()) state.rearranged->copy_from(access.hull().begin, memory, access.hull());
    }
    Mover(instruction, memory, *state.rearranged)
        .move(kAxes - 1, instruction.dst().address, instruction.src().address, false);
}

constexpr Operation kRows[] = {
    {Opcode::NdDma, Pipe::Mte2, {}, "", prepare_nd_dma, execute_nd_dma, {Trait::NeedsValues}},
    {Opcode::Rearrange, Pipe::Vector, {}, "transpose", prepare_rearrangement, execute_rearrangement},
};

}  // namespace strided
}  // namespace

std::span<const Operation> strided_operations() { return strided::kRows; }

}  // namespace ascsim
