#include "sim/checks/bounds.h"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "sim/checks/overlap.h"

namespace ascsim {
namespace {

/// A tensor that the kernel placed itself has only the size that it was declared with, which the chip never reads.
Severity severity_for(const Operand& operand) {
    return operand.buffer == BufferId::None ? Severity::Warning : Severity::Error;
}

std::string distance_outside(Range bounds, Range hull) {
    if (hull.end > bounds.end) return fmt::format("{} bytes past the end of", (hull.end - bounds.end).value);
    return fmt::format("{} bytes before the start of", (bounds.begin - hull.begin).value);
}

/// The length of a burst in GM, if a DataCopyPad has several that are not whole blocks.
std::optional<Bytes> ragged_burst(const Instruction& instruction) {
    if (std::string_view(instruction.name) != "DataCopyPad" || instruction.parameters[0] < 2) return std::nullopt;
    const Bytes length(instruction.parameters[1]);
    return length.value % kBlockBytes == 0 ? std::nullopt : std::optional(length);
}

}  // namespace

void Bounds::element_accessed(const ElementAccess& access) {
    if (access.tensor.bounds.contains(access.range)) return;
    const Overrun overrun{access.core, access.call, access.tensor, access.mode, access.range, access.site};
    if (access.tensor.space == Space::Gm) return report_global(overrun);
    context_.findings.add(Code::LocalOutOfBounds, severity_for(access.tensor), access.site, SiteId::None,
                          [&] { return describe_local(overrun); });
}

void Bounds::report(CoreId core, const Instruction& instruction, const Access& access) {
    const Operand& operand = instruction.operand_of(access);
    const Overrun overrun{core, instruction.name, operand, access.mode, access.hull(), instruction.site};
    if (access.space == Space::Gm) return report_global(overrun);
    // An address from a list belongs to no tensor.
    if (operand.bounds == Range{} && operand.buffer == BufferId::None) return;

    const auto describe = [&] {
        Diagnostic diagnostic = describe_local(overrun);
        if (const std::optional<Bytes> burst = ragged_burst(instruction)) {
            const std::int64_t pitch = round_up(burst->value, kBlockBytes);
            diagnostic.message += fmt::format(
                "; in UB each burst of {} bytes takes a multiple of 32, so bursts are {} "
                "bytes apart or more",
                burst->value, pitch);
            diagnostic.hint =
                "DataCopyPad starts every burst on a 32-byte boundary in UB: size and lay out the buffer "
                "for that, or copy packed data as one burst";
        }
        return diagnostic;
    };
    if (operand.buffer == BufferId::None || is_harmful(core, instruction, access)) {
        return context_.findings.add(Code::LocalOutOfBounds, severity_for(operand), instruction.site, SiteId::None,
                                     describe);
    }
    if (const auto known = suspects_.find({instruction.site, access.writes()}); known != suspects_.end()) {
        ++known->second.diagnostic.count;
        return;
    }
    Suspect& suspect = suspects_[{instruction.site, access.writes()}] = {describe(), operand.bounds};
    suspect.diagnostic.severity = Severity::Warning;
}

bool Bounds::is_harmful(CoreId core, const Instruction& instruction, const Access& access) const {
    if (access.writes()) {
        const Range own = instruction.operand_of(access).bounds;
        return std::ranges::any_of(context_.buffers(core), [&](const Buffer& other) {
            return other.id != BufferId::None && other.space == access.space && !other.range.overlaps(own) &&
                   shared_bytes(access, other.range);
        });
    }
    const Allocation* target =
        instruction.dst().space == Space::Gm ? context_.memory.find(instruction.dst().address) : nullptr;
    return target != nullptr && (target->role == AllocationRole::Output || !context_.memory.storage().tracks_junk());
}

void Bounds::overread_used(SiteId site) {
    const auto read = suspects_.find({site, false});
    if (read == suspects_.end()) return;
    read->second.diagnostic.severity = Severity::Error;
    for (auto& [key, suspect] : suspects_) {
        if (key.second && suspect.buffer == read->second.buffer) suspect.diagnostic.severity = Severity::Error;
    }
}

void Bounds::finish() {
    for (auto& [key, suspect] : suspects_) {
        Diagnostic& diagnostic = suspect.diagnostic;
        if (diagnostic.severity == Severity::Warning && key.second) {
            diagnostic.message += "; no other buffer lies there";
        } else if (diagnostic.severity == Severity::Warning && context_.memory.storage().tracks_junk()) {
            diagnostic.message += "; nothing that it reads there reaches an output";
        }
        const auto says_as_much = [&](const Diagnostic& other) {
            return other.code == Code::LocalOutOfBounds && other.severity <= diagnostic.severity &&
                   !other.locations.empty() && other.locations.front() == diagnostic.locations.front();
        };
        if (std::ranges::none_of(context_.findings.all(), says_as_much)) context_.findings.add(std::move(diagnostic));
    }
    suspects_.clear();
}

Diagnostic Bounds::describe_local(const Overrun& overrun) const {
    const Operand& operand = overrun.operand;
    const Range bounds = operand.bounds;
    const bool placed_by_hand = operand.buffer == BufferId::None;
    const Buffer* own = placed_by_hand ? nullptr : context_.buffer_at(overrun.core, operand.space, bounds.begin);
    const std::string name =
        own != nullptr ? context_.name_of_buffer(*own)
                       : fmt::format("the tensor at {} address {}", name_of(operand.space), bounds.begin.value);
    Diagnostic diagnostic{Code::LocalOutOfBounds,
                          fmt::format("{} {} {} {}, which has {} bytes", overrun.call, verb_of(overrun.mode),
                                      distance_outside(bounds, overrun.hull), name, bounds.size().value),
                          placed_by_hand
                              ? "this does no harm if no other tensor lies there; declare the size that is used"
                              : "check the offset, the count and the strides against the length in InitBuffer",
                          {context_.sites.locate(overrun.site)}};
    if (own == nullptr) return diagnostic;
    diagnostic.locations.push_back(context_.sites.locate(own->site, "its buffer is set up here"));

    const Address outside =
        overrun.hull.end > bounds.end ? std::max(bounds.end, overrun.hull.begin) : overrun.hull.begin;
    if (const Buffer* next = context_.buffer_at(overrun.core, operand.space, outside)) {
        diagnostic.message += fmt::format(
            ", and into {}", next->site == own->site ? "the queue's next buffer" : context_.name_of_buffer(*next));
        if (next->site != own->site)
            diagnostic.locations.push_back(context_.sites.locate(next->site, "the buffer that it reaches"));
    }
    const std::int64_t element = size_of(operand.dtype).value;
    const Bytes needed = overrun.hull.end - bounds.begin;
    if (element > 1 && needed <= own->requested * element && needed * 2 > own->requested * element) {
        diagnostic.hint = fmt::format(
            "InitBuffer takes bytes, and was given {0}: if that counts elements, write {0} * "
            "sizeof({1})",
            own->requested.value, name_of(operand.dtype));
    }
    return diagnostic;
}

void Bounds::report_global(const Overrun& overrun) {
    const Allocation* allocation = context_.memory.find(overrun.operand.bounds.begin);
    if (allocation == nullptr) return;
    const bool in_padding = allocation->padded().contains(overrun.hull);
    const Severity severity = in_padding ? Severity::Warning : Severity::Error;
    context_.findings.add(Code::GmOutOfBounds, severity, overrun.site, SiteId::None, [&] {
        const Range range = allocation->range;
        return Diagnostic{
            .message = fmt::format("{} on {} {} bytes {} to {} of '{}', which has {}: {} it{}", overrun.call,
                                   context_.chip.core_name(overrun.core), verb_of(overrun.mode),
                                   (overrun.hull.begin - range.begin).value, (overrun.hull.end - range.begin).value - 1,
                                   allocation->name, range.size().value, distance_outside(range, overrun.hull),
                                   in_padding ? ", inside the padding of the allocation" : ""),
            .hint = in_padding ? "this does no harm unless the tensor is part of a larger one; DataCopyPad moves an "
                                 "exact length"
                               : "give the last tile and the last core their own, shorter length",
            .locations = {context_.sites.locate(overrun.site)}};
    });
}

}  // namespace ascsim
