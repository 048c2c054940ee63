#include "sim/advice/record/recorder.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "sim/advice/record/l2_state.h"

#include "models/ops/catalogue.h"
#include "models/ops/elements.h"
#include "models/ops/register/program.h"
#include "models/timing/scalar_timing.h"

namespace ascsim {
namespace {

// What a replay costs the host grows with each of these.
constexpr std::int64_t kRecordedCommands = 32 << 10;
constexpr std::int64_t kRecordedGranules = 384 << 10;
constexpr std::size_t kRecordedShapes = 4 << 10;
constexpr std::size_t kRecordedBuffers = 256;

/// Of all that an instruction's time can depend on, but its place in GM.
std::uint64_t shape_hash(const Instruction& instruction, Address gm) {
    std::uint64_t hash = index_of(instruction.site);
    const auto mix = [&hash](std::int64_t value) {
        constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15ULL;
        hash = (hash ^ (hash >> 29)) * kOdd + static_cast<std::uint64_t>(value);
    };
    mix(instruction.repeats);
    mix(instruction.lanes.count);
    mix(static_cast<std::int64_t>(instruction.unit_flag));
    mix(instruction.rounds);
    const std::span<const std::byte> fields = bytes_of(instruction.parameters);
    for (std::int64_t word = 0; word < std::ssize(fields) / 8; ++word)
        mix(element_at<std::int64_t>(fields.data(), word));
    for (const Access& access : instruction.footprint) {
        const Operand& operand = instruction.operand_of(access);
        for (const std::int64_t value :
             {access.address.value - (access.space == Space::Gm ? gm.value : 0), access.length.value, access.runs(),
              access.inner.stride.value, access.outer.stride.value, operand.bounds.begin.value,
              static_cast<std::int64_t>(operand.cache)}) {
            mix(value);
        }
    }
    return hash;
}

/// Widens a span that lies near the access, or else adds one.
void add_to_spans(std::vector<Access>& spans, const ScalarAccess& access, Bytes element) {
    constexpr std::size_t kMostSpans = 16;
    const Bytes near(spans.size() < kMostSpans ? kBlockBytes : std::numeric_limits<std::int64_t>::max() / 2);
    for (Access& span : spans) {
        if (span.space != access.space || span.mode != access.mode) continue;
        const Range both = hull_of({span.address, span.address + span.length}, access.range);
        if (both.size() > span.length + near + (access.range.size() - element)) continue;
        span.address = both.begin;
        span.length = both.size();
        return;
    }
    spans.push_back({access.space, access.mode, 0, false, access.range.begin, access.range.size()});
}

/// Marks the short stores to what another core reads, in a launch whose scalar units look at data.
void mark_flag_words(Record& record, const LaunchTotals& totals) {
    constexpr Bytes kLongestFlag{512};
    if (std::ranges::none_of(totals.sites, &SiteUse::accesses)) return;
    std::vector<std::pair<CoreId, Range>> reads;
    for (const Phase& phase : totals.log.phases()) {
        for (std::size_t core = 0; core < phase.size(); ++core) {
            for (const SiteRun& run : phase[core].runs) {
                if (!run.stores) reads.emplace_back(static_cast<CoreId>(core), run.reach);
            }
        }
    }
    std::ranges::sort(reads, {}, [](const auto& read) {
        return std::tuple{read.first, read.second.begin, read.second.end};
    });
    reads.erase(std::unique(reads.begin(), reads.end()), reads.end());
    for (BlockRecord& block : record.blocks) {
        for (Entry& entry : block.entries) {
            const Access* access = record.gm_access(entry);
            if (access == nullptr || !access->writes() || access->bytes() > kLongestFlag) continue;
            entry.may_signal = std::ranges::any_of(reads, [&](const auto& read) {
                return read.first != block.core && read.second.overlaps(entry.placed(*access).hull());
            });
        }
    }
}

}  // namespace

Recorder::Recorder(const ChipSpec& chip, const LaunchStart& launch)
    : chip_(chip),
      dynamic_ub_(launch.launch.threads.dynamic_ub.value_or(Bytes(0))),
      record_{.cores = launch.cores, .l2_capacity = chip.memory.l2_capacity},
      cores_(static_cast<std::size_t>(chip.core_count())),
      cores_left_(launch.cores.size()),
      cut_(std::numeric_limits<std::int64_t>::max()) {
    const auto count = static_cast<std::int64_t>(launch.cores.size());
    for (std::size_t each = 0; each < launch.cores.size(); ++each) {
        Core& core = cores_[index_of(launch.cores[each])];
        core.declares_buffers = each == 0 || chip.kind_of(launch.cores[each - 1]) != chip.kind_of(launch.cores[each]);
        core.commands_left = kRecordedCommands / count;
        core.granules_left = kRecordedGranules / count;
    }
}

void Recorder::block_started(const BlockEvent& event) {
    Core& core = cores_[index_of(event.core)];
    if (core.full) return;
    core.block = record_.blocks.size();
    record_.blocks.push_back({.core = event.core, .index = event.block});
    core.next = {};
    core.spans.clear();
    core.accounted = event.time + chip_.scalar.start_up;
    core.open.clear();
    core.open_mutexes.clear();
}

void Recorder::block_finished(const BlockEvent& event) {
    Core& core = cores_[index_of(event.core)];
    core.declares_buffers = false;
    if (core.full) return;
    BlockRecord& block = record_.blocks[core.block];
    block.whole = true;
    if (core.next.elements.count == 0) return;
    // Scalar accesses belong to the command after them, and the last ones have none.
    Entry& entry = add_entry(core);
    entry.blank(block.links++);
    entry.done = core.accounted;
}

void Recorder::buffer_declared(CoreId core, const Buffer& buffer) {
    if (cores_[index_of(core)].declares_buffers && record_.buffers.size() < kRecordedBuffers)
        record_.buffers.push_back(buffer);
}

void Recorder::queue_called(const QueueCall& call) {
    cores_[index_of(call.core)].next.queue = call.kind == QueueCall::Kind::Alloc ? call.queue : QueueId::None;
}

void Recorder::code_fetched(const ScalarWork& fetch) {
    Core& core = cores_[index_of(fetch.core)];
    if (core.full) return;
    core.fetch += fetch.end - fetch.start;
    core.accounted += fetch.end - fetch.start;
}

void Recorder::elements_accessed(const ElementRun& run) {
    const ScalarAccess& access = run.whole;
    Core& core = cores_[index_of(access.core)];
    ElementWork& work = core.next.elements;
    // What came before the first access is the command's lead.
    if (work.count == 0) {
        const Cycles start = std::max(core.accounted, access.time - kAccessIssue);
        core.next.lead += start - std::exchange(core.accounted, start);
    }
    work.time += access.time - std::exchange(core.accounted, access.time);
    work.count += run.count;
    work.bytes += run.element * run.count;
    work.site = access.site;
    work.in_gm |= access.space == Space::Gm;
    add_to_spans(core.spans, access, run.element);
}

void Recorder::cache_line_moved(const CacheLineEvent& event) {
    cores_[index_of(event.core)].next.elements.cleans_cache |= event.kind != CacheLineEvent::Kind::Filled;
}

Entry& Recorder::add_entry(Core& core) {
    Entry& entry = record_.blocks[core.block].entries.emplace_back(std::exchange(core.next, {}));
    entry.elements.first_span = static_cast<std::uint32_t>(record_.spans.size());
    entry.elements.spans = static_cast<std::uint32_t>(core.spans.size());
    record_.spans.insert(record_.spans.end(), core.spans.begin(), core.spans.end());
    core.spans.clear();
    return entry;
}

void Recorder::scalar_stalled(const ScalarStall& stall) {
    Core& core = cores_[index_of(stall.core)];
    core.accounted += stall.end - stall.start;
    if (core.full || stall.reason == Stall::QueueFull || record_.blocks[core.block].entries.empty()) return;
    record_.blocks[core.block].entries.back().done = stall.end;
}

void Recorder::issued(CoreId id, const Command& command) {
    Core& core = cores_[index_of(id)];
    if (core.full) return;
    if (core.commands_left-- <= 0 || core.granules_left <= 0 || record_.shapes.size() >= kRecordedShapes) {
        core.full = true;
        --cores_left_;
        cut_ = std::min(cut_, command.issued);
        return;
    }
    Entry& entry = add_entry(core);
    entry.kind = command.kind;
    entry.cause = command.cause;
    entry.pipe = command.pipe;
    entry.flag = command.flag;
    entry.cross_core = command.cross_core;
    entry.site = command.site;
    if (core.fetch != Cycles(0)) record_.blocks[core.block].fetches[entry.site] += std::exchange(core.fetch, {});
    if (command.kind != CommandKind::WaitFlag || command.cause != Cause::Queue) entry.queue = QueueId::None;
    const Cycles cost = entry.is_instruction() ? chip_.scalar.instruction : chip_.scalar.flag;
    entry.lead += command.issued - cost - core.accounted;
    entry.done = core.accounted = command.issued;
    if (entry.is_flag()) entry.link = link_for(core, command);
    if (entry.is_instruction()) add_instruction(core, entry, command);
}

std::uint32_t Recorder::link_for(Core& core, const Command& command) {
    if (command.flag.is_mutex()) return link_for_mutex(core, command);
    OpenLinks& open = core.open[command.flag];
    if (!open.links.empty() && open.kind != command.kind) {
        const std::uint32_t link = open.links.front();
        open.links.pop();
        return link;
    }
    const std::uint32_t link = record_.blocks[core.block].links++;
    open.kind = command.kind;
    open.links.push(link);
    return link;
}

/// An Unlock learns its other end from the next Lock, which may be issued first. Within one pipe, each stays a link
/// with one half.
std::uint32_t Recorder::link_for_mutex(Core& core, const Command& command) {
    BlockRecord& block = record_.blocks[core.block];
    const Flag flag = command.flag;
    const auto [open, is_new] =
        core.open_mutexes.try_emplace({flag.from, flag.from, flag.id}, block.entries.size() - 1);
    if (is_new) return block.links++;
    Entry& other = block.entries[open->second];
    core.open_mutexes.erase(open);
    if (command.kind == CommandKind::SetFlag) {
        block.entries.back().flag = other.flag;
    } else if (flag.from == flag.to) {
        return block.links++;
    } else {
        other.flag = flag;
    }
    return other.link;
}

void Recorder::add_instruction(Core& core, Entry& entry, const Command& command) {
    const Instruction& instruction = *command.instruction;
    if (instruction.body != nullptr) return add_threads(core, entry, instruction);
    Address origin;
    if (const Access* access = gm_access(instruction)) {
        origin = access->address;
        entry.gm = origin + command.gm_shift;
        core.granules_left -= granules_of(*access, chip_.memory.granule);
    }
    const auto [known, is_new] = shapes_by_hash_.try_emplace(shape_hash(instruction, origin));
    if (is_new) {
        known->second = record_.add_shape(instruction);
        for (Access& access : record_.shapes.back().footprint) {
            if (access.space == Space::Gm) access.address.value -= origin.value;
        }
    }
    entry.shape = known->second;
}

// A replay cannot run the threads, so a vector function with their time and their accesses to UB stands in.
void Recorder::add_threads(Core& core, Entry& entry, const Instruction& function) {
    auto program = std::make_shared<reg::Program>();
    program->time.fixed = chip_.threads.start;
    Instruction shape = function;
    shape.operation = &operation_of(Opcode::VectorFunction);
    shape.body = nullptr;
    shape.program = std::move(program);
    entry.shape = record_.add_shape(std::move(shape));
    core.functions.push(entry.shape);
    const Bytes most =
        chip_.core(CoreKind::Vector).capacity[index_of(Space::Ub)] - chip_.reserved_ub - chip_.threads.least_cache;
    record_.ub_beside_threads = dynamic_ub_ > Bytes(0) ? std::min(dynamic_ub_, most) : most;
}

void Recorder::threads_touched(const ThreadFootprint& footprint) {
    std::optional<Access> local;
    for (const Access& access : footprint.part.footprint) {
        if (access.space == Space::Gm) {
            Range& reach = thread_reaches_.try_emplace(footprint.part.site, access.hull()).first->second;
            reach = hull_of(reach, access.hull());
        } else {
            // They come in the order of their addresses.
            if (!local) local = access;
            local->length = access.hull().end - local->address;
            local->mode = access.writes() ? AccessMode::Write : AccessMode::Read;
        }
    }
    const Ring<std::uint32_t>& functions = cores_[index_of(footprint.core)].functions;
    if (local && !functions.empty()) record_.shapes[functions.front()].footprint.push_back(*local);
}

void Recorder::threads_finished(const ThreadsFinished& function) {
    Ring<std::uint32_t>& functions = cores_[index_of(function.core)].functions;
    if (functions.empty()) return;
    record_.shapes[functions.front()].repeats = std::max(function.duration - chip_.threads.start, Cycles(1)).value;
    functions.pop();
}

Record Recorder::finish(const LaunchTotals& totals) {
    for (const auto& [site, reach] : thread_reaches_) {
        for (const TensorUse& tensor : totals.tensors) record_.threads_meet_copies |= tensor.touched.overlaps(reach);
    }
    for (BlockRecord& block : record_.blocks) {
        const auto late = std::ranges::upper_bound(block.entries, cut_, {}, &Entry::done);
        block.whole = block.whole && late == block.entries.end();
        block.entries.erase(late, block.entries.end());
    }
    std::erase_if(record_.blocks, [](const BlockRecord& block) { return block.entries.empty(); });
    record_.cut = cut_;
    record_.tensors = totals.tensors;
    estimate_l2_contents(record_, chip_.memory.granule);
    mark_flag_words(record_, totals);
    return std::move(record_);
}

}  // namespace ascsim
