// Register instructions that load from UB and store to it.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "models/ops/register/patterns.h"
#include "models/ops/register/rows.h"

namespace ascsim::reg {
namespace {
namespace accessing {

constexpr int kBlock = kBlockBytes;

Range bytes_at(std::int64_t address, std::int64_t length) { return {{address}, {address + length}}; }

/// A load may run over either end of UB with lanes that nothing uses.
void read_ub(const Storage& ub, Range range, Register& to, int offset) {
    const Range inside{std::max(range.begin, Address{0}), std::min(range.end, ub.extent().end)};
    const auto place = [&](Address address) { return offset + static_cast<int>((address - range.begin).value); };
    if (inside != range) to.uninit |= ByteSet::between(offset, place(range.end));
    if (inside.empty()) return;
    if (inside != range) to.uninit = to.uninit & ~ByteSet::between(place(inside.begin), place(inside.end));
    std::memcpy(&to.bytes[place(inside.begin)], ub.at(inside.begin), static_cast<std::size_t>(inside.size().value));
    ub.for_each_uninit_run(inside, [&](Range run) { to.uninit |= ByteSet::between(place(run.begin), place(run.end)); });
}

[[noreturn]] void fail_outside_ub(const Operands& each, Range range, const char* verb) {
    Fault fault(FaultKind::LocalOutOfBounds,
                fmt::format("{} {} bytes {} to {} of UB, which has {}", each.step.name, verb, range.begin.value,
                            range.end.value - 1, each.run->ub.extent().end.value),
                "check the indices and the mask: an index is an offset in elements from the base address");
    fault.site = each.step.site;
    throw Fault(fault);
}

/// Notes bytes that data has chosen. False if they lie outside the buffer of the step's address.
bool choose(const Operands& each, Range range, AccessMode mode) {
    const Run& run = *each.run;
    const auto step = static_cast<std::uint32_t>(&each.step - run.program.steps.data());
    const Access access{Space::Ub, mode, each.step.operand, false, range.begin, range.size()};
    const Range own = run.instruction.operand_of(access).bounds;
    if (!own.empty() && !own.contains(range)) {
        const auto same = std::ranges::find(run.file.overruns, access.operand, &Access::operand);
        if (same == run.file.overruns.end()) run.file.overruns.push_back(access);
        return false;
    }
    std::vector<Touch>& chosen = run.file.chosen;
    if (!chosen.empty() && chosen.back().step == step && chosen.back().range.end == range.begin) {
        chosen.back().range.end = range.end;
    } else {
        chosen.push_back({step, range});
    }
    return true;
}

/// Byte i of the register goes to `address + i`.
void write_ub(const Operands& each, std::int64_t address, const Register& from, const ByteSet& which) {
    Storage& ub = each.run->ub;
    which.for_each_run([&](int begin, int end) {
        const Range range = bytes_at(address + begin, end - begin);
        if (each.step.chosen && !ub.extent().contains(range)) fail_outside_ub(each, range, "writes");
        if (each.step.chosen) choose(each, range, AccessMode::Write);
        std::copy_n(&from.bytes[begin], end - begin, ub.at(range.begin));
        ub.set_uninit(range, false);
    });
    (from.uninit & which).for_each_run([&](int begin, int end) {
        ub.set_uninit(bytes_at(address + begin, end - begin), true);
    });
}

/// Whether these bytes are written depends on uninitialised bits of a mask, which may also keep them as they are.
void taint_in_buffer(const Operands& each, std::int64_t address, const ByteSet& which) {
    const Range own = each.run->instruction.listed[each.step.operand - Instruction::kMaxOperands].bounds;
    const Range room = own.empty() ? each.run->ub.extent() : own;
    which.for_each_run([&](int begin, int end) {
        each.run->ub.set_uninit(
            {std::max(Address{address + begin}, room.begin), std::min(Address{address + end}, room.end)}, true);
    });
}

void load(const Operands& each) {
    const RegisterCall& call = each.step.call;
    const Shuffle shuffle = shuffle_of(call);
    if (shuffle.pattern == LanePattern::Same) {
        each.out.uninit = {};
        return read_ub(each.run->ub, bytes_at(each.step.address, kRegisterBytes), each.out, 0);
    }
    std::array<Register, 2> halves;
    for (int half = 0, at = 0; at < call.length; ++half, at += kRegisterBytes) {
        const int length = std::min(call.length - at, kRegisterBytes);
        read_ub(each.run->ub, bytes_at(each.step.address + at, length), halves[half], 0);
    }
    const Wide sources(halves[0], halves[1]);
    shuffle.apply(sources, 0, each.out);
    if (shuffle.pattern == LanePattern::Split) shuffle.apply(sources, 1, each.second);
}

void load_mask(const Operands& each) {
    const Storage& ub = each.run->ub;
    Wide bits;
    for (int byte = 0; byte < each.step.call.length; ++byte) {
        const Address address{each.step.address + byte};
        const bool inside = ub.extent().contains(bytes_at(address.value, 1));
        const int value = inside ? std::to_integer<int>(*ub.at(address)) : 0;
        const int unknown = inside ? std::to_integer<int>(ub.uninit_bits(address)) : 0xff;
        for (int bit = 0; bit < 8; ++bit) {
            const int place = 8 * byte + bit;
            bits.bytes[place] = (value >> bit & 1) != 0 ? std::byte{0xff} : std::byte{0};
            if ((unknown >> bit & 1) != 0) bits.uninit[place / kRegisterBytes].add(place % kRegisterBytes);
        }
    }
    shuffle_of(each.step.call).apply(bits, 0, each.out);
}

std::int64_t block_address(const Step& step, int offset) {
    return step.address + offset * static_cast<std::int64_t>(step.call.scalar);
}

void load_blocks(const Operands& each) {
    const ByteSet enabled = each.enabled(width_of(each.step.call.lane));
    each.out = {};
    for (int at = 0; at < kRegisterBytes; at += kBlock) {
        if (enabled.has_any(at, kBlock))
            read_ub(each.run->ub, bytes_at(block_address(each.step, at), kBlock), each.out, at);
    }
}

std::int64_t index_at(const Register& indices, int byte, int width) {
    std::uint64_t index = 0;
    std::memcpy(&index, &indices.bytes[byte], static_cast<std::size_t>(width));
    // The chip has 32 bits of address.
    return static_cast<std::uint32_t>(index);
}

std::int64_t indexed_address(const Step& step, std::int64_t offset) {
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(step.address + offset));
}

/// What an index finds outside its buffer counts as uninitialised, so it is a fault only if it reaches an output.
void gather_one(const Operands& each, Range range, int to, int width, bool index_is_uninit) {
    const bool needed = each.run->program.needed[each.step.detail].has_any(to, width);
    if (needed && !index_is_uninit && !each.run->ub.extent().contains(range)) fail_outside_ub(each, range, "reads");
    read_ub(each.run->ub, range, each.out, to);
    if (index_is_uninit || (needed && !choose(each, range, AccessMode::Read))) each.out.uninit.add(to, width);
}

void gather(const Operands& each) {
    const int width = width_of(each.step.call.lane);
    const int bytes = width_of(each.step.call.type);
    const ByteSet enabled = each.enabled(width);
    each.out = {.uninit = each.mask.uninit.lanes_on(width)};
    for (int lane = 0; lane < kRegisterBytes; lane += width) {
        if (!enabled.has(lane)) continue;
        const std::int64_t address = indexed_address(each.step, index_at(each.b, lane, width) * bytes);
        gather_one(each, bytes_at(address, bytes), lane, width,
                   (each.b.uninit | each.mask.uninit).has_any(lane, width));
    }
}

void gather_blocks(const Operands& each) {
    const ByteSet enabled = each.enabled(4);
    each.out = {};
    for (int to = 0, lane = 0; to < kRegisterBytes; to += kBlock, lane += 4) {
        if (!enabled.has(lane)) continue;
        const std::int64_t address = indexed_address(each.step, index_at(each.b, lane, 4));
        const bool unknown = each.b.uninit.has_any(lane, 4);
        if (address % kBlock != 0 && !unknown) {
            Fault fault(FaultKind::Misaligned,
                        fmt::format("{} reads a block at UB address {}", each.step.name, address),
                        "its indices are in bytes, and must be multiples of 32");
            fault.site = each.step.site;
            throw Fault(fault);
        }
        gather_one(each, bytes_at(address, kBlock), to, kBlock, unknown);
    }
}

void store(const Operands& each) {
    const RegisterCall& call = each.step.call;
    const Shuffle shuffle = shuffle_of(call);
    const bool unknown = each.mask.uninit.any();
    const ByteSet bits = each.step.all_lanes ? ByteSet::all() : each.mask_bits() & ~each.mask.uninit;
    const BytePair written = stored_bytes(call, bits);
    for (int half = 0, at = 0; at < call.length; ++half, at += kRegisterBytes) {
        if (shuffle.pattern == LanePattern::Same) {
            write_ub(each, each.step.address, each.a, written[0]);
        } else {
            Register moved;
            shuffle.apply(Wide(each.a, each.b), half, moved);
            write_ub(each, each.step.address + at, moved, written[half]);
        }
        if (unknown) taint_in_buffer(each, each.step.address + at, stored_bytes(call, each.mask.uninit)[half]);
    }
}

void store_mask(const Operands& each) {
    Register moved;
    shuffle_of(each.step.call).apply(Wide(each.a, each.b), 0, moved);
    const ByteSet bits = bits_of_mask(moved);
    const int length = each.step.call.length;
    Register packed;
    std::memcpy(packed.bytes.data(), bits.words.data(), sizeof(bits.words));
    const auto unknown = std::bit_cast<std::array<std::byte, sizeof(ByteSet)>>(moved.uninit.words);
    for (int byte = 0; byte < length; ++byte) {
        if (unknown[byte] == std::byte{0xff}) packed.uninit.add(byte);
    }
    write_ub(each, each.step.address, packed, ByteSet::between(0, length));
    for (int byte = 0; byte < length; ++byte) {
        if (unknown[byte] != std::byte{0} && !packed.uninit.has(byte))
            each.run->ub.set_uninit_bits({each.step.address + byte}, unknown[byte]);
    }
}

void store_blocks(const Operands& each) {
    const ByteSet enabled = each.enabled(width_of(each.step.call.lane));
    for (int at = 0; at < kRegisterBytes; at += kBlock)
        write_ub(each, block_address(each.step, at) - at, each.a, enabled & ByteSet::between(at, at + kBlock));
}

void scatter(const Operands& each) {
    const Step& step = each.step;
    const int width = width_of(step.call.lane);
    const int bytes = width_of(step.call.type);
    const ByteSet enabled = each.enabled(width) & ~each.mask.uninit.lanes_on(width);
    RegisterFile& file = each.run->file;
    std::vector<std::pair<std::int64_t, int>> targets;
    for (int lane = 0; lane < kRegisterBytes; lane += width) {
        if (!enabled.has(lane)) continue;
        if (each.b.uninit.has_any(lane, width)) {
            add_flaw(file.flaws, {Flaw::Kind::Uninitialised, true, step.site,
                                  fmt::format("{} stores lane {} at an uninitialised index", step.name, lane / width),
                                  "disable that lane in the mask, or initialise its index"});
            continue;
        }
        targets.emplace_back(indexed_address(step, index_at(each.b, lane, width) * bytes), lane);
        write_ub(each, targets.back().first - lane, each.a, ByteSet::between(lane, lane + bytes));
    }
    std::ranges::sort(targets);
    for (std::size_t next = 1; next < targets.size(); ++next) {
        const auto [address, lane] = targets[next];
        const auto [earlier, rival] = targets[next - 1];
        if (address != earlier || std::equal(&each.a.bytes[lane], &each.a.bytes[lane] + bytes, &each.a.bytes[rival]))
            continue;
        each.run->ub.set_uninit(bytes_at(address, bytes), true);
        if (file.undefined) continue;
        file.undefined = {Flaw::Kind::Uninitialised, true, step.site,
                          fmt::format("has the same index {} in lanes {} and {}, so the stored value is undefined",
                                      index_at(each.b, lane, width), rival / width, lane / width),
                          "the enabled lanes of a Scatter need different indices"};
    }
}

void store_squeezed(const Operands& each) {
    std::vector<std::int64_t>& counts = each.run->file.squeezed;
    if (counts.empty()) return;
    const std::int64_t count = counts.front();
    counts.erase(counts.begin());
    CoreState& core = each.run->core;
    const std::uint64_t offset = core.results[index_of(ResultRegister::GatheredCount)];
    write_ub(each, each.step.address + static_cast<std::int64_t>(offset), each.a,
             ByteSet::between(0, static_cast<int>(count)));
    if (each.step.call.mode != 0) core.set_result(ResultRegister::GatheredCount, offset + count, 0);
}

constexpr Row kRows[] = {
    {RegisterOp::Load, Flow::Load, Cost::Load, Cost::Load, load},
    {RegisterOp::LoadMask, Flow::Load, Cost::Load, Cost::Load, load_mask},
    {RegisterOp::LoadBlocks, Flow::Load, Cost::Gather, Cost::Gather, load_blocks},
    {RegisterOp::Gather, Flow::Load, Cost::Gather, Cost::Gather, gather},
    {RegisterOp::GatherBlocks, Flow::Load, Cost::Gather, Cost::Gather, gather_blocks},
    {RegisterOp::Store, Flow::Store, Cost::Store, Cost::Store, store},
    {RegisterOp::StoreMask, Flow::Store, Cost::Store, Cost::Store, store_mask},
    {RegisterOp::StoreBlocks, Flow::Store, Cost::Scatter, Cost::Scatter, store_blocks},
    {RegisterOp::Scatter, Flow::Store, Cost::Scatter, Cost::Scatter, scatter},
    {RegisterOp::StoreSqueezed, Flow::Store, Cost::Store, Cost::Store, store_squeezed},
};

}  // namespace accessing
}  // namespace

std::span<const Row> memory_rows() { return accessing::kRows; }

}  // namespace ascsim::reg
