#include "sim/checks/junk_trail.h"

#include <utility>

namespace ascsim {
namespace {

std::optional<Range> first_junk_in(const Storage& storage, const Access& access) {
    if (!storage.any_junk(access.hull())) return std::nullopt;
    std::optional<Range> found;
    access.for_each_run([&](Range run) {
        const Address begin = found ? run.end : storage.first_junk(run);
        if (begin != run.end) found = {begin, storage.first_valid({begin, run.end})};
    });
    return found;
}

template <class Visitor>
void for_each_valid_part(const Storage& storage, Range range, Visitor&& visit) {
    if (range.empty()) return;
    for (Address begin = storage.first_valid(range); begin != range.end;) {
        const Address end = storage.first_junk({begin, range.end});
        visit(Range{begin, end});
        begin = storage.first_valid({end, range.end});
    }
}

}  // namespace

JunkTrail::JunkTrail(CheckContext& context, Bounds& bounds)
    : context_(context), bounds_(bounds), cores_(static_cast<std::size_t>(context.chip.core_count())) {
    context.memory.on_release([this](Range range) { stored_.erase(range); });
}

void JunkTrail::block_started(CoreId core) { cores_[index_of(core)] = std::make_unique<CoreTrail>(); }

void JunkTrail::executing(CoreId core, const Instruction& instruction, CoreState& state) {
    cores_[index_of(core)]->state = &state;
    overreads_ = false;
    for (const Access& access : instruction.footprint) {
        const Operand& operand = instruction.operand_of(access);
        if (access.writes() || operand.buffer == BufferId::None || operand.bounds.contains(access.hull())) continue;
        overreads_ = true;
        const Range hull = access.hull();
        spoil(state.memory(operand), {hull.begin, std::min(hull.end, operand.bounds.begin)});
        spoil(state.memory(operand), {std::max(hull.begin, operand.bounds.end), hull.end});
    }
}

void JunkTrail::spoil(Storage& storage, Range range) {
    for_each_valid_part(storage, range, [&](Range part) { spoilt_.push_back({&storage, part}); });
    storage.set_junk(range, true);
}

void JunkTrail::retired(CoreId core, const Instruction& instruction) {
    CoreTrail& trail = *cores_[index_of(core)];
    const JunkOrigin* origin = nullptr;
    PartialWrite write{.site = instruction.site};
    for (const Access& access : instruction.footprint) {
        if (!access.writes()) continue;
        const Range hull = access.hull();
        write.hull = write.space == Space::None
                         ? hull
                         : Range{std::min(write.hull.begin, hull.begin), std::max(write.hull.end, hull.end)};
        write.space = access.space;
        write.bytes += access.bytes();

        const Storage& storage = trail.state->memory(access.space);
        if (access.approximate || !first_junk_in(storage, access)) continue;
        if (origin == nullptr) origin = origin_of(core, instruction);
        const JunkMark mark{origin, instruction.site, instruction.dst().dtype};
        if (access.space != Space::Gm) {
            trail.marks[index_of(access.space)].assign(hull, mark);
            continue;
        }
        access.for_each_run([&](Range run) {
            if (storage.any_junk(run)) stored_.assign(run, mark);
        });
    }
    for (const Spoilt& each : spoilt_) each.storage->set_junk(each.range, false);
    spoilt_.clear();

    if (write.space == Space::Gm) return;
    if (instruction.pipe == Pipe::Vector) write.repeats = instruction.repeats;
    write.one_place = write.repeats > 1 && instruction.dst().repeat_stride == 0;
    trail.recent_writes[trail.next_write++ % trail.recent_writes.size()] = write;
}

const JunkOrigin* JunkTrail::origin_of(CoreId core, const Instruction& instruction) {
    if (overreads_) return intern(JunkOrigin::Kind::Overread, instruction.site);
    const CoreState& state = *cores_[index_of(core)]->state;
    for (const Access& access : instruction.footprint) {
        if (access.writes()) continue;
        if (const std::optional<Range> junk = first_junk_in(state.memory(access.space), access))
            return origin_in(core, instruction.site, access, *junk);
    }
    // It made the junk itself.
    if (instruction.dst().space != Space::Gm) return intern(JunkOrigin::Kind::Padding, instruction.site);
    for (const Access& access : instruction.footprint) {
        const std::optional<Range> junk =
            access.writes() ? first_junk_in(state.memory(Space::Gm), access) : std::nullopt;
        if (const JunkOrigin* earlier = junk ? marked_origin(*cores_[index_of(core)], Space::Gm, *junk) : nullptr)
            return earlier;
    }
    return intern(JunkOrigin::Kind::AtomicOnJunk, instruction.site);
}

const JunkOrigin* JunkTrail::marked_origin(const CoreTrail& trail, Space space, Range junk) const {
    const JunkOrigin* origin = nullptr;
    const auto take = [&](Range /*part*/, const JunkMark& mark) { origin = mark.origin; };
    const Range first{junk.begin, junk.begin + Bytes(1)};
    if (space == Space::Gm) {
        stored_.for_each_in(first, take);
    } else {
        trail.marks[index_of(space)].for_each_in(first, take);
    }
    return origin;
}

const JunkOrigin* JunkTrail::origin_in(CoreId core, SiteId site, const Access& read, Range junk) {
    const CoreTrail& trail = *cores_[index_of(core)];
    if (const JunkOrigin* marked = marked_origin(trail, read.space, junk)) return marked;
    const auto [entry, is_new] = origins_.try_emplace({JunkOrigin::Kind::NeverWritten, site});
    JunkOrigin& origin = entry->second;
    if (!is_new) return &origin;

    origin.site = site;
    origin.bytes = read.space == Space::Gm ? context_.global_bytes(junk) : context_.local_bytes(core, read.space, junk);
    origin.read = read.bytes();
    read.for_each_run([&](Range run) {
        if (trail.state == nullptr) return;
        for_each_valid_part(trail.state->memory(read.space), run, [&](Range part) { origin.valid += part.size(); });
    });
    const Buffer* buffer = context_.buffer_at(core, read.space, junk.begin);
    const Range around = origin.valid == Bytes(0) && buffer != nullptr ? buffer->range : read.hull();
    const std::size_t kept = trail.recent_writes.size();
    for (std::size_t age = 1; age <= kept && !origin.rest; ++age) {
        const PartialWrite& write = trail.recent_writes[(trail.next_write + kept - age) % kept];
        if (write.space == read.space && write.hull.overlaps(around)) origin.rest = write;
    }
    return &origin;
}

const JunkOrigin* JunkTrail::intern(JunkOrigin::Kind kind, SiteId site) {
    return &origins_.try_emplace({kind, site}, JunkOrigin{kind, site}).first->second;
}

void JunkTrail::scalar_accessed(const ScalarAccess& access) {
    CoreTrail& trail = *cores_[index_of(access.core)];
    if (access.mode != AccessMode::Read) {
        if (trail.loaded == nullptr) return;
        const JunkMark mark{std::exchange(trail.loaded, nullptr), access.site};
        if (access.space == Space::Gm) return stored_.assign(access.range, mark);
        return trail.marks[index_of(access.space)].assign(access.range, mark);
    }
    // Before the first instruction any load may be of junk. A mark on bytes that prove valid does no harm.
    if (access.space == Space::Gm ||
        (trail.state != nullptr && !trail.state->memory(access.space).any_junk(access.range)))
        return;
    const Access read{.space = access.space, .address = access.range.begin, .length = access.range.size()};
    trail.loaded = origin_in(access.core, access.site, read, access.range);
    if (trail.loaded->kind == JunkOrigin::Kind::Overread) bounds_.overread_used(trail.loaded->site);
}

}  // namespace ascsim
