#include "sim/checks/operands/bounds.h"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "models/ops/register/program.h"
#include "sim/base/access_words.h"
#include "sim/base/text.h"
#include "sim/checks/overlap.h"

namespace ascsim {
namespace {

/// A tensor that the kernel placed itself has only the size that it was declared with, which the chip never reads.
bool placed_by_hand(const Operand& operand) { return operand.space != Space::Gm && operand.buffer == BufferId::None; }

std::string distance_outside(Range bounds, Range hull) {
    if (hull.end > bounds.end) return fmt::format("{} bytes past the end of", (hull.end - bounds.end).value);
    return fmt::format("{} bytes before the start of", (bounds.begin - hull.begin).value);
}

std::optional<Bytes> ragged_burst(const Instruction& instruction) {
    const auto* copy = std::get_if<CopyParameters>(&instruction.parameters);
    if (copy == nullptr || copy->bytewise == 0 || copy->bursts < 2) return std::nullopt;
    const Bytes length(copy->length);
    return length.value % kBlockBytes == 0 ? std::nullopt : std::optional(length);
}

/// Whether the length does so whichever way a `?:` in it goes.
bool speaks_of_bytes(const std::string& length) {
    const std::size_t question = length.find('?');
    const auto says_so = [](const std::string& part) {
        const std::string words = to_upper(part);
        return words.find("SIZEOF") != std::string::npos || words.find("BYTE") != std::string::npos;
    };
    return question == std::string::npos ? says_so(length)
                                         : std::ranges::all_of(split(length.substr(question), ':'), says_so);
}

}  // namespace

Bounds::Bounds(CheckContext& context, bool follows_reads)
    : context_(context),
      follows_reads_(follows_reads),
      elements_(static_cast<std::size_t>(context.chip.core_count())) {}

void Bounds::bytes_written(CoreId core, const Instruction& instruction, const std::vector<Range>& bytes) {
    const Operand& dst = instruction.dst();
    const auto last = std::ranges::max_element(bytes, {}, &Range::end);
    if (last->empty() || dst.bounds.contains(*last)) return;
    report(core, instruction,
           {.space = dst.space, .mode = AccessMode::Write, .address = last->begin, .length = last->size()});
}

void Bounds::element_accessed(const ElementAccess& access) {
    // An expression may take several references before it uses the first.
    constexpr std::size_t kKept = 4;
    std::vector<Overrun>& pending = elements_[index_of(access.core)];
    const bool inside = access.tensor.bounds.contains(access.range);
    if (inside && pending.empty()) return;
    std::erase_if(pending, [&](const Overrun& old) {
        return old.operand.space == access.tensor.space && old.hull.overlaps(access.range);
    });
    if (inside) return;
    if (pending.size() == kKept) pending.erase(pending.begin());
    pending.push_back({access.core, access.call, access.tensor, access.mode, access.range, {access.site}});
}

std::optional<CallOperand> Bounds::report_element(const ScalarAccess& access) {
    for (Overrun& overrun : elements_[index_of(access.core)]) {
        if (overrun.operand.space != access.space || !overrun.hull.contains(access.range)) continue;
        overrun.mode = access.mode;
        note(overrun, {.space = access.space, .address = overrun.hull.begin, .length = overrun.hull.size()});
        return placed_by_hand(overrun.operand) ? std::nullopt : std::optional(overrun.which);
    }
    return std::nullopt;
}

Range Bounds::tensor_overrun_by(const ScalarAccess& access) const {
    for (const Overrun& overrun : elements_[index_of(access.core)]) {
        if (overrun.operand.space == access.space && overrun.hull.contains(access.range)) return overrun.operand.bounds;
    }
    return {};
}

void Bounds::report(CoreId core, const Command& command, const Access& access) {
    Instruction placed;
    copy_shifted(placed, *command.instruction, command.gm_shift);
    report(core, placed, command.placed(access));
}

void Bounds::report(CoreId core, const Instruction& instruction, const Access& access) {
    const Operand& operand = instruction.operand_of(access);
    // An address from a list belongs to no tensor.
    if (operand.bounds == Range{} && operand.buffer == BufferId::None) return;
    const reg::CallPlace* step = instruction.program == nullptr ? nullptr : &instruction.program->accessor_of(access);
    Suspect* suspect = note({core,
                             step == nullptr ? instruction.name : step->name,
                             operand,
                             access.mode,
                             access.hull(),
                             {instruction.site, access.operand},
                             ragged_burst(instruction),
                             step == nullptr ? SiteId::None : step->site},
                            access);
    if (suspect != nullptr && !follows_reads_ && suspect->beyond == Beyond::Foreign &&
        instruction.dst().space == Space::Gm)
        suspect->diagnostic.severity = Severity::Error;
}

Bounds::Suspect* Bounds::note(const Overrun& overrun, const Access& access) {
    const bool global = overrun.operand.space == Space::Gm;
    if (global && context_.memory.find(overrun.operand.bounds.begin) == nullptr) return nullptr;
    const bool writes = overrun.mode != AccessMode::Read;
    const auto [entry, is_new] = suspects_.try_emplace({overrun.which, writes});
    Suspect& suspect = entry->second;
    const std::int64_t count = is_new ? 1 : suspect.diagnostic.count + 1;
    if (is_new) suspect.rank = suspects_.size();
    const Beyond reached = suspect.beyond == Beyond::Foreign ? Beyond::Foreign : beyond(overrun, access);
    if (is_new || reached > suspect.beyond) {
        const bool was_error = !is_new && suspect.diagnostic.severity == Severity::Error;
        const bool harms = reached == Beyond::Foreign && (writes || (global && !follows_reads_));
        suspect.diagnostic = global ? describe_global(overrun, reached) : describe_local(overrun);
        suspect.diagnostic.severity = harms || was_error ? Severity::Error : Severity::Warning;
        suspect.writes = writes;
        suspect.is_usual = overrun.step != SiteId::None && !writes;
        suspect.beyond = reached;
        const Buffer* own = context_.buffer_of(overrun.core, overrun.operand);
        if (own != nullptr) suspect.cause = {own->site, own->queue == QueueId::None ? own->range.begin : Address{}};
    }
    suspect.diagnostic.count = count;
    context_.findings.stamp(suspect.diagnostic);
    return &suspect;
}

Bounds::Beyond Bounds::beyond(const Overrun& overrun, const Access& access) const {
    const Range own = overrun.operand.bounds;
    if (access.space == Space::Gm)
        return context_.memory.find(own.begin)->padded().contains(overrun.hull) ? Beyond::Padding : Beyond::Foreign;
    const auto is_reached = [&](const Buffer& other) {
        return other.id != BufferId::None && other.space == owners_name(access.space) && !other.range.overlaps(own) &&
               shared_bytes(access, other.range);
    };
    return !placed_by_hand(overrun.operand) &&
                   std::ranges::any_of(context_.buffers(context_.chip.owner_of(overrun.core, access.space)), is_reached)
               ? Beyond::Foreign
               : Beyond::FreeSpace;
}

bool Bounds::trespasses(CallOperand which) const {
    return std::ranges::any_of(std::array{false, true}, [&](bool writes) {
        const auto found = suspects_.find({which, writes});
        return found != suspects_.end() && found->second.beyond != Beyond::FreeSpace;
    });
}

void Bounds::overread_used(CallOperand which, bool certain) {
    const auto read = suspects_.find({which, false});
    if (read != suspects_.end() && (certain || read->second.beyond != Beyond::Padding))
        read->second.diagnostic.severity = Severity::Error;
}

bool Bounds::has_error_at(SiteId site) const {
    return std::ranges::any_of(suspects_, [site](const auto& entry) {
        return entry.first.first.site == site && entry.second.diagnostic.severity == Severity::Error;
    });
}

void Bounds::finish() {
    std::vector<Suspect*> ranked;
    for (auto& [key, suspect] : suspects_) {
        if (suspect.is_usual && suspect.diagnostic.severity == Severity::Warning) continue;
        if (!context_.findings.suppressed(suspect.diagnostic)) ranked.push_back(&suspect);
    }
    std::ranges::sort(ranked, {}, [](const Suspect* each) { return std::pair(each->diagnostic.severity, each->rank); });
    std::vector<Suspect*> causes;
    for (Suspect* suspect : ranked) {
        const Location& place = suspect->diagnostic.locations.front();
        const auto same = std::ranges::find_if(causes, [&](const Suspect* other) {
            return other->cause.first != SiteId::None && other->cause == suspect->cause;
        });
        if (same == causes.end()) {
            causes.push_back(suspect);
        } else if ((*same)->diagnostic.locations.front() != place) {
            (*same)->diagnostic.locations.push_back({place.file, place.line, "this call overruns it too"});
        }
    }
    for (Suspect* suspect : causes) {
        Diagnostic& diagnostic = suspect->diagnostic;
        if (diagnostic.severity == Severity::Warning && suspect->beyond == Beyond::FreeSpace) {
            diagnostic.message += "; no other buffer is at that address";
        } else if (!suspect->writes && follows_reads_ && diagnostic.severity == Severity::Error) {
            diagnostic.message += "; a result depends on what it reads there";
        } else if (!suspect->writes && follows_reads_ && suspect->beyond == Beyond::Foreign) {
            diagnostic.message += "; no output depends on what it reads there";
        }
        const auto says_more = [&](const Diagnostic& other) {
            return other.code == diagnostic.code && other.severity < diagnostic.severity && !other.locations.empty() &&
                   other.locations.front() == diagnostic.locations.front();
        };
        if (std::ranges::none_of(context_.findings.all(), says_more)) context_.findings.add(std::move(diagnostic));
    }
    suspects_.clear();
}

Diagnostic Bounds::describe_local(const Overrun& overrun) const {
    const Operand& operand = overrun.operand;
    const Range bounds = operand.bounds;
    const Buffer* own = context_.buffer_of(overrun.core, operand);
    const std::string name =
        own != nullptr ? context_.name_of_buffer(overrun.core, *own)
                       : fmt::format("the tensor at {} address {}", name_of(operand.space), bounds.begin.value);
    Diagnostic diagnostic{
        Code::LocalOutOfBounds,
        fmt::format("{} {} {} {}, which has {} bytes", overrun.call, verb_of(overrun.mode),
                    distance_outside(bounds, overrun.hull), name, bounds.size().value),
        placed_by_hand(operand)
            ? "this is harmless if no other tensor is at that address; declare the size that is actually used"
            : "check the offset, the count and the strides against the length in InitBuffer",
        {context_.sites.locate(overrun.step == SiteId::None ? overrun.which.site : overrun.step)}};
    if (own != nullptr) {
        diagnostic.locations.push_back(context_.sites.locate(own->site, "its buffer is set up here"));
        const Address outside =
            overrun.hull.end > bounds.end ? std::max(bounds.end, overrun.hull.begin) : overrun.hull.begin;
        if (const Buffer* next = context_.buffer_at(overrun.core, operand.space, outside)) {
            const bool one_queue = next->queue == own->queue && own->queue != QueueId::None;
            diagnostic.message +=
                ", and into " + (one_queue ? "the queue's next buffer" : context_.name_of_buffer(overrun.core, *next));
            if (next->site != own->site)
                diagnostic.locations.push_back(
                    context_.sites.locate(next->site, "the access reaches into this buffer"));
        }
        const std::int64_t element = size_of(operand.dtype).value;
        const Bytes needed = overrun.hull.end - bounds.begin;
        if (element > 1 && needed <= own->requested * element && needed * 2 > own->requested * element &&
            !speaks_of_bytes(context_.call_of_buffer(overrun.core, *own).length)) {
            diagnostic.hint = fmt::format(
                "the length in InitBuffer is in bytes, and it is {0}: if that is a number of elements, write {0} * "
                "sizeof({1})",
                own->requested.value, name_of(operand.dtype));
        }
    }
    if (const std::optional<Bytes> burst = overrun.ragged_burst) {
        diagnostic.message +=
            fmt::format("; in UB each burst of {} bytes takes a multiple of 32, so bursts are {} bytes apart or more",
                        burst->value, round_up(burst->value, kBlockBytes));
        diagnostic.hint =
            "DataCopyPad starts every burst on a 32-byte boundary in UB: allow for this in the buffer's size and "
            "layout, or copy packed data as one burst";
    }
    return diagnostic;
}

Diagnostic Bounds::describe_global(const Overrun& overrun, Beyond beyond) const {
    const Allocation& allocation = *context_.memory.find(overrun.operand.bounds.begin);
    const Range range = allocation.range;
    const bool in_padding = beyond == Beyond::Padding;
    const char* hint = "use a shorter length for the last tile and the last core";
    if (overrun.hull.begin < range.begin) hint = "check the offset of the first tile and the first core";
    if (in_padding && std::string_view(overrun.call) == "DataCopy")
        hint = "DataCopyPad copies an exact length, whereas DataCopy copies whole blocks";
    return {Code::GmOutOfBounds,
            fmt::format("{} on {} {} bytes {} to {} of '{}', which has {}: {} it{}", overrun.call,
                        context_.chip.core_name(overrun.core), verb_of(overrun.mode),
                        (overrun.hull.begin - range.begin).value, (overrun.hull.end - range.begin).value - 1,
                        allocation.name, range.size().value, distance_outside(range, overrun.hull),
                        in_padding ? ", inside the padding of the allocation" : ""),
            hint,
            {context_.sites.locate(overrun.which.site)}};
}

}  // namespace ascsim
