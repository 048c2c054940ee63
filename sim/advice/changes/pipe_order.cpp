#include "sim/advice/changes/pipe_order.h"

#include <algorithm>

#include "sim/checks/overlap.h"

namespace ascsim {
namespace {

void learn(std::array<std::size_t, kPipeCount>& known, const std::array<std::size_t, kPipeCount>& more) {
    for (std::size_t pipe = 0; pipe < kPipeCount; ++pipe) known[pipe] = std::max(known[pipe], more[pipe]);
}

/// The cube keeps two products in order by itself if either has ten fractals of results.
bool keeps_cube_in_order(const Instruction& product) {
    constexpr Bytes kTenFractals{10 * 1024};
    const Access* result = local_access(product);
    return result != nullptr && result->hull().size() >= kTenFractals;
}

std::size_t count_unordered(const Record& record, const BlockRecord& block, bool auto_sync) {
    PipeOrder order(record, block, auto_sync);
    std::size_t count = 0;
    const PipeOrder::Visitor add = [&count](Pipe, std::size_t) { ++count; };
    for (std::size_t position = 1; position <= block.entries.size(); ++position) {
        order.for_each_rival_of_others(position, add);
        order.pass(position);
        if (!block.entries[position - 1].is_instruction()) continue;
        order.for_each_rival(position, add);
        order.remember(position);
    }
    return count;
}

}  // namespace

PipeOrder::PipeOrder(const Record& record, const BlockRecord& block, bool auto_sync)
    : record_(record),
      block_(block),
      auto_sync_(auto_sync),
      carried_(block.links),
      known_at_(block.entries.size() + 1) {}

void PipeOrder::pass(std::size_t position) {
    const Entry& entry = at(position);
    Knowledge& known = known_[index_of(entry.pipe)];
    learn(known, known_[index_of(Pipe::Scalar)]);
    if (entry.is_full_barrier()) {
        known.fill(position);
    } else if (entry.kind == CommandKind::Barrier) {
        known[index_of(entry.pipe)] = position;
    } else if (entry.kind == CommandKind::SetFlag) {
        carried_[entry.link] = known;
        carried_[entry.link][index_of(entry.pipe)] = position;
    } else if (entry.kind == CommandKind::WaitFlag) {
        learn(known, carried_[entry.link]);
    }
}

void PipeOrder::search(const Access& access, Pipe pipe, const Visitor& visit) const {
    for (const Pipe other : kPipes) {
        if (pipe == Pipe::Vector && other == pipe && auto_sync_) continue;
        for (int writes = access.writes() ? 0 : 1; writes < 2; ++writes) {
            const History& history = histories_[index_of(access.space)][index_of(other)][writes];
            if (!history.hull.overlaps(access.hull())) continue;
            for (auto each = history.uses.rbegin(); each != history.uses.rend(); ++each) {
                const Use& old = *each;
                if (knows(pipe, other, old.position) || knows(Pipe::Scalar, other, old.position)) break;
                if (conflict(old.access, access)) visit(other, old.position);
            }
        }
    }
}

bool PipeOrder::need_no_order(const Entry& earlier, const Entry& later) const {
    const Instruction& first = record_.shape_of(earlier);
    const Instruction& second = record_.shape_of(later);
    if (earlier.pipe != later.pipe) return first.unit_flag != UnitFlag::Off && second.unit_flag != UnitFlag::Off;
    return later.pipe == Pipe::Cube &&
           (keeps_cube_in_order(first) || keeps_cube_in_order(second) || first.unit_flag == UnitFlag::Flip);
}

void PipeOrder::for_each_rival(std::size_t position, const Visitor& visit) const {
    const Entry& entry = at(position);
    const Visitor filtered = [&](Pipe pipe, std::size_t earlier) {
        if (!need_no_order(at(earlier), entry)) visit(pipe, earlier);
    };
    for (const Access& access : record_.shape_of(entry).footprint) search(entry.placed(access), entry.pipe, filtered);
}

void PipeOrder::for_each_rival_of_others(std::size_t position, const Visitor& visit) const {
    const Entry& entry = at(position);
    for (const Access& span : record_.spans_of(entry)) search(span, Pipe::Scalar, visit);
    if (!entry.may_signal && entry.kind != CommandKind::CrossCoreSet) return;
    // A cross-core flag covers its own pipe's earlier work. A flag word in GM does not.
    const Visitor filtered = [&](Pipe pipe, std::size_t earlier) {
        if (entry.may_signal || pipe != entry.pipe) visit(pipe, earlier);
    };
    for (const TensorUse& tensor : record_.tensors) {
        if (tensor.written == Bytes(0) || (tensor.read == Bytes(0) && tensor.written <= tensor.touched.size()))
            continue;
        search({Space::Gm, AccessMode::Write, 0, false, tensor.touched.begin, tensor.touched.size()}, entry.pipe,
               filtered);
    }
}

void PipeOrder::remember(std::size_t position) {
    const Entry& entry = at(position);
    known_at_[position] = known_[index_of(entry.pipe)];
    for (const Access& each : record_.shape_of(entry).footprint) {
        const Access access = entry.placed(each);
        History& history = histories_[index_of(access.space)][index_of(entry.pipe)][access.writes() ? 1 : 0];
        history.hull = history.uses.empty() ? access.hull() : hull_of(history.hull, access.hull());
        history.uses.push_back({access, position});
    }
}

void PipeOrder::connect(std::size_t source, Pipe to) {
    Knowledge& known = known_[index_of(to)];
    learn(known, known_at_[source]);
    known[index_of(at(source).pipe)] = source;
}

bool conflict(const Access& a, const Access& b) {
    if (a.space != b.space || !(a.writes() || b.writes()) || !a.hull().overlaps(b.hull())) return false;
    if (a.mode == AccessMode::Atomic && b.mode == AccessMode::Atomic) return false;
    return shared_bytes(a, b, a.hull()).has_value();
}

bool loses_order(const Record& original, const Record& changed, bool auto_sync) {
    for (std::size_t each = 0; each < original.blocks.size(); ++each) {
        const std::size_t after = count_unordered(changed, changed.blocks[each], auto_sync);
        if (after > 0 && after > count_unordered(original, original.blocks[each], auto_sync)) return true;
    }
    return false;
}

}  // namespace ascsim
