#include "sim/checks/uninitialised/uninit_trail.h"

#include <cmath>

namespace ascsim {
namespace {

bool holds_uninit(const Storage& storage, const Access& access) {
    if (!storage.any_uninit(access.hull())) return false;
    bool any = access.runs() == 1;
    access.for_each_run([&](Range run) { any = any || storage.any_uninit(run); });
    return any;
}

bool has_bounds(const Operand& operand) { return operand.buffer != BufferId::None || operand.space == Space::Gm; }

/// Whether uninitialised data that the instruction reads may not be seen afterwards: it writes over it, or only to a
/// register, or only single bits.
bool hides_its_sources(const Instruction& instruction) {
    const auto write = std::ranges::find_if(instruction.footprint, &Access::writes);
    if (write == instruction.footprint.end() || instruction.program != nullptr) return true;
    if (bits_of(instruction.dst().dtype) < bits_of(instruction.src().dtype)) return true;
    return std::ranges::any_of(instruction.footprint, [&](const Access& read) {
        return !read.writes() && read.space == write->space && read.hull().overlaps(write->hull());
    });
}

double share_of(Bytes part, Bytes whole) { return static_cast<double>(part.value) / static_cast<double>(whole.value); }

}  // namespace

UninitTrail::UninitTrail(CheckContext& context, const Bounds& bounds)
    : context_(context), bounds_(bounds), cores_(static_cast<std::size_t>(context.chip.core_count())) {
    context.memory.on_release([this](Range range) { stored_.erase(range); });
}

void UninitTrail::block_started(CoreId core) { cores_[index_of(core)] = std::make_unique<CoreTrail>(); }

void UninitTrail::executing(CoreId core, const Instruction& instruction, CoreState& state) {
    cores_[index_of(core)]->state = &state;
    for (const Access& access : instruction.footprint) {
        const Operand& operand = instruction.operand_of(access);
        const Range hull = access.hull();
        if (access.writes() || operand.bounds.contains(hull) || !bounds_.trespasses({instruction.site, access.operand}))
            continue;
        taint(core, instruction, access, {hull.begin, std::min(hull.end, operand.bounds.begin)});
        taint(core, instruction, access, {std::max(hull.begin, operand.bounds.end), hull.end});
    }
    sources_found_ = false;
    if (instruction.pipe == Pipe::Vector && hides_its_sources(instruction)) find_sources(core, instruction);
}

void UninitTrail::taint(CoreId core, const Instruction& instruction, const Access& read, Range outside) {
    if (outside.empty()) return;
    const auto rightly_reads_them = [&](const Access& other) {
        return !other.writes() && other.space == read.space &&
               intersection(other.hull(), instruction.operand_of(other).bounds).overlaps(outside);
    };
    if (std::ranges::any_of(instruction.footprint, rightly_reads_them)) {
        const Range hull = read.hull();
        unmarked_.push_back({share_of(outside.begin - hull.begin, hull.size()),
                             share_of(outside.end - hull.begin, hull.size()),
                             intern(UninitOrigin::Kind::Overread, {instruction.site, read.operand})});
        return;
    }
    Storage& storage = cores_[index_of(core)]->state->memory(read.space);
    storage.for_each_valid_run(outside, [&](Range part) { tainted_.push_back({read.space, part}); });
    storage.set_uninit(outside, true);
}

void UninitTrail::end_trespass(CoreTrail& trail, const Instruction& instruction, const PartialWrite& write) {
    const bool dense = write.space != Space::None && write.bytes == write.hull.size();
    for (const Tainted& each : tainted_) {
        Storage& storage = trail.state->memory(each.space);
        // What the instruction has written there keeps the marks that it got.
        const Range kept = dense && each.space == write.space ? write.hull : Range{};
        storage.set_uninit({each.range.begin, std::min(each.range.end, kept.begin)}, false);
        storage.set_uninit({std::max(each.range.begin, kept.end), each.range.end}, false);
    }
    for (const Source& each : unmarked_) {
        if (!dense || instruction.pipe != Pipe::Vector || instruction.program != nullptr) break;
        const auto at = [&](double share) { return write.hull.begin + Bytes(std::lround(share * write.bytes.value)); };
        trail.state->memory(write.space).set_uninit({at(each.from), at(each.to)}, true);
        trail.marks[index_of(write.space)].assign({at(each.from), at(each.to)}, {each.origin, instruction.site});
    }
    tainted_.clear();
    unmarked_.clear();
}

void UninitTrail::bytes_written(CoreId core, const Instruction& instruction, const std::vector<Range>& bytes) {
    const Storage& storage = cores_[index_of(core)]->state->memory(instruction.dst());
    for (const Range each : bytes) {
        if (storage.any_uninit(each))
            mark_result(core, instruction,
                        {.space = instruction.dst().space, .address = each.begin, .length = each.size()});
    }
}

void UninitTrail::blame_overread(CallOperand reader) {
    sources_found_ = true;
    sources_ = {{0, 1, intern(UninitOrigin::Kind::Overread, reader)}};
}

void UninitTrail::blame(CoreId core, const Instruction& function, SiteId step, const std::string& deed,
                        const std::string& hint) {
    if (!sources_found_) find_sources(core, function);
    const UninitOrigin origin{.kind = UninitOrigin::Kind::Register, .reader = {step}, .deed = deed, .hint = hint};
    if (sources_.empty())
        sources_ = {{0, 1, &origins_.try_emplace({origin.kind, origin.reader}, origin).first->second}};
}

void UninitTrail::retired(CoreId core, const Instruction& instruction) {
    CoreTrail& trail = *cores_[index_of(core)];
    PartialWrite write{.site = instruction.site};
    for (const Access& access : instruction.footprint) {
        if (!access.writes()) continue;
        const Range hull = access.hull();
        write.hull = write.space == Space::None
                         ? hull
                         : Range{std::min(write.hull.begin, hull.begin), std::max(write.hull.end, hull.end)};
        write.space = access.space;
        write.bytes += access.bytes();

        if ((!access.approximate || instruction.program != nullptr) &&
            holds_uninit(trail.state->memory(access.space), access))
            mark_result(core, instruction, access);
    }
    if (!tainted_.empty() || !unmarked_.empty()) end_trespass(trail, instruction, write);

    if (write.space == Space::Gm) return;
    if (instruction.pipe == Pipe::Vector && instruction.program == nullptr) write.repeats = instruction.repeats;
    write.one_place = write.repeats > 1 && instruction.dst().repeat_stride == 0;
    trail.recent_writes[trail.next_write++ % trail.recent_writes.size()] = write;
}

void UninitTrail::find_sources(CoreId core, const Instruction& instruction) {
    sources_found_ = true;
    sources_.clear();
    for (const Access& access : instruction.footprint) {
        if (!access.writes()) add_sources(core, instruction, access);
    }
    if (sources_.empty()) return;
    // The narrowest comes last, and so has the last word.
    std::ranges::stable_sort(sources_, {}, [](const Source& each) { return each.from - each.to; });
    if (instruction.pipe == Pipe::Vector) cores_[index_of(core)]->latest = sources_.back().origin;
}

void UninitTrail::add_sources(CoreId core, const Instruction& instruction, const Access& read) {
    const Storage& storage = cores_[index_of(core)]->state->memory(read.space);
    if (!storage.any_uninit(read.hull())) return;
    const Operand& operand = instruction.operand_of(read);
    const auto first_of_operand = static_cast<std::ptrdiff_t>(sources_.size());
    Bytes before;
    read.for_each_run([&](Range run) {
        const auto add = [&](Range part, const UninitOrigin* origin) {
            const double from = read.approximate ? 0 : share_of(before + (part.begin - run.begin), read.bytes());
            const double to = read.approximate ? 1 : share_of(before + (part.end - run.begin), read.bytes());
            const auto known =
                std::ranges::find(sources_.begin() + first_of_operand, sources_.end(), origin, &Source::origin);
            if (known == sources_.end()) return sources_.push_back({from, to, origin});
            *known = {std::min(known->from, from), std::max(known->to, to), origin};
        };
        storage.for_each_uninit_run(run, [&](Range uninit) {
            const Range own = has_bounds(operand) ? intersection(uninit, operand.bounds) : uninit;
            const UninitOrigin* overread =
                own == uninit ? nullptr : intern(UninitOrigin::Kind::Overread, {instruction.site, read.operand});
            if (own.empty()) return add(uninit, overread);
            if (uninit.begin < own.begin) add({uninit.begin, own.begin}, overread);
            if (own.end < uninit.end) add({own.end, uninit.end}, overread);
            for_each_mark(core, read.space, own, [&](Range part, const UninitOrigin* marked) {
                add(part, marked != nullptr ? marked : never_written(core, instruction.site, read, part));
            });
        });
        before += run.size();
    });
}

/// Calls `visit(part, origin)` for every part of the range, with null for one that has no mark.
template <class Visitor>
void UninitTrail::for_each_mark(CoreId core, Space space, Range range, Visitor&& visit) const {
    Address next = range.begin;
    const auto take = [&](Range part, const UninitMark& mark) {
        if (next < part.begin) visit(Range{next, part.begin}, nullptr);
        visit(part, mark.origin);
        next = part.end;
    };
    if (space == Space::Gm) {
        stored_.for_each_in(range, take);
    } else {
        cores_[index_of(core)]->marks[index_of(space)].for_each_in(range, take);
    }
    if (next < range.end) visit(Range{next, range.end}, nullptr);
}

void UninitTrail::mark_result(CoreId core, const Instruction& instruction, const Access& write) {
    if (!sources_found_) find_sources(core, instruction);
    CoreTrail& trail = *cores_[index_of(core)];
    const Storage& storage = trail.state->memory(write.space);
    const auto mark = [&](Range part, const UninitOrigin* origin) {
        const UninitMark value{origin, instruction.site, instruction.dst().dtype};
        CoreTrail* owner = cores_[index_of(context_.chip.owner_of(core, write.space))].get();
        if (write.space != Space::Gm)
            return (owner != nullptr ? *owner : trail).marks[index_of(owners_name(write.space))].assign(part, value);
        if (storage.any_uninit(part)) stored_.assign(part, value);
    };
    const UninitOrigin* widest = sources_.empty() ? own_origin(core, instruction, write) : sources_.front().origin;
    if (write.space != Space::Gm && sources_.size() < 2) return mark(write.hull(), widest);

    const std::int64_t element = std::max<std::int64_t>(size_of(instruction.dst().dtype).value, 1);
    const auto elements = static_cast<double>(write.bytes().value) / static_cast<double>(element);
    Bytes before;
    write.for_each_run([&](Range run) {
        mark(run, widest);
        const auto at = [&](double count) { return run.begin + (Bytes(count) * element - before); };
        constexpr double kRounding = 1e-6;
        for (std::size_t each = 1; each < sources_.size(); ++each) {
            const Source& source = sources_[each];
            const Range part = intersection(run, {at(std::floor(source.from * elements + kRounding)),
                                                  at(std::ceil(source.to * elements - kRounding))});
            if (!part.empty()) mark(part, source.origin);
        }
        before += run.size();
    });
}

/// For uninitialised data that came from no operand.
const UninitOrigin* UninitTrail::own_origin(CoreId core, const Instruction& instruction, const Access& write) {
    const CoreTrail& trail = *cores_[index_of(core)];
    if (instruction.pipe == Pipe::Vector && trail.latest != nullptr) return trail.latest;
    const bool accumulates = write.space == Space::Gm || instruction.pipe == Pipe::Cube;
    if (!accumulates) return intern(UninitOrigin::Kind::Padding, {instruction.site});
    const Address first = trail.state->memory(write.space).first_uninit(write.hull());
    const UninitOrigin* earlier = nullptr;
    for_each_mark(core, write.space, {first, first + Bytes(1)},
                  [&](Range /*part*/, const UninitOrigin* marked) { earlier = marked; });
    if (earlier != nullptr) return earlier;
    if (write.space == Space::Gm) return intern(UninitOrigin::Kind::AtomicOnUninit, {instruction.site});
    const Range rest{first, write.hull().end};
    return never_written(core, instruction.site, write, {first, trail.state->memory(write.space).first_valid(rest)});
}

const UninitOrigin* UninitTrail::never_written(CoreId core, SiteId site, const Access& read, Range uninit) {
    const CoreTrail& trail = *cores_[index_of(core)];
    const CallOperand reader{site, read.operand};
    const auto [entry, is_new] = origins_.try_emplace({UninitOrigin::Kind::NeverWritten, reader});
    UninitOrigin& origin = entry->second;
    if (!is_new) return &origin;

    origin.reader = reader;
    origin.first = uninit;
    origin.in_gm = read.space == Space::Gm;
    origin.bytes =
        read.space == Space::Gm ? context_.global_bytes(uninit) : context_.local_bytes(core, read.space, uninit);
    origin.read = read.bytes();
    read.for_each_run([&](Range run) {
        if (trail.state == nullptr) return;
        trail.state->memory(read.space).for_each_valid_run(run, [&](Range part) { origin.valid += part.size(); });
    });
    const Buffer* buffer = context_.buffer_at(core, read.space, uninit.begin);
    const Range around = origin.valid == Bytes(0) && buffer != nullptr ? buffer->range : read.hull();
    const std::size_t kept = trail.recent_writes.size();
    for (std::size_t age = 1; age <= kept && !origin.rest; ++age) {
        const PartialWrite& write = trail.recent_writes[(trail.next_write + kept - age) % kept];
        if (write.space == read.space && write.hull.overlaps(around)) origin.rest = write;
    }
    return &origin;
}

const UninitOrigin* UninitTrail::intern(UninitOrigin::Kind kind, CallOperand reader) {
    return &origins_
                .try_emplace(
                    {kind, reader},
                    UninitOrigin{.kind = kind, .reader = reader, .in_gm = kind == UninitOrigin::Kind::AtomicOnUninit})
                .first->second;
}

const UninitOrigin* UninitTrail::origin_of(const ScalarAccess& load, std::optional<CallOperand> overrun) {
    const Range held{load.held_at, load.held_at + load.range.size()};
    const Address uninit = std::min(load.held_in.first_uninit(held), load.held_in.first_partly_uninit(held));
    if (overrun && (uninit != held.end || bounds_.trespasses(*overrun)))
        return intern(UninitOrigin::Kind::Overread, *overrun);
    if (uninit == held.end) return nullptr;
    const Range bytes{load.range.begin + (uninit - held.begin), load.range.end};
    const UninitOrigin* origin = nullptr;
    for_each_mark(load.core, load.space, {bytes.begin, bytes.begin + Bytes(1)},
                  [&](Range /*part*/, const UninitOrigin* marked) { origin = marked; });
    if (origin != nullptr && load.held_in.any_uninit(held)) return origin;
    if (const UninitOrigin* latest = cores_[index_of(load.core)]->latest;
        latest != nullptr && !load.held_in.any_uninit(held))
        return latest;
    return never_written(load.core, load.site,
                         {.space = load.space, .address = load.range.begin, .length = load.range.size()}, bytes);
}

const UninitOrigin* UninitTrail::origin_of(const ResultRead& read) {
    const UninitOrigin* latest = cores_[index_of(read.core)]->latest;
    return latest != nullptr ? latest : intern(UninitOrigin::Kind::Padding, {read.site});
}

const UninitOrigin* UninitTrail::origin_of(const UndefinedValue& value) {
    UninitOrigin& origin = origins_[{UninitOrigin::Kind::Undefined, {value.site}}];
    origin.kind = UninitOrigin::Kind::Undefined;
    origin.reader = {value.site};
    origin.undefined = value.cause;
    return &origin;
}

void UninitTrail::mark_in_gm(Range range, const UninitMark& mark) {
    context_.memory.storage().set_uninit(range, true);
    stored_.assign(range, mark);
}

}  // namespace ascsim
