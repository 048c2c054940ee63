#include "sim/checks/operands/reserved_ub.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/arch/lookup.h"
#include "models/isa/operation.h"
#include "models/isa/rule_text.h"
#include "models/ops/vector/vector_rules.h"

namespace ascsim {
namespace {

/// The device's code has these addresses built in, whatever a chip file says.
Range reserved_top(const ChipSpec& chip) {
    constexpr std::int64_t kReservedBytes = 8 << 10;
    const std::int64_t end = generation_of(chip).limits.ub_bytes;
    return {{end - kReservedBytes}, {end}};
}

Range scratch_taken_by(const Instruction& instruction) {
    constexpr std::size_t kScratchOperand = 4;
    const Opcode opcode = instruction.operation->opcode;
    const bool may_take = opcode == Opcode::Select || opcode == Opcode::AddDeqRelu || opcode == Opcode::Brcb;
    return may_take ? instruction.operands[kScratchOperand].bounds : Range{};
}

}  // namespace

ReservedUb::ReservedUb(CheckContext& context)
    : context_(context),
      reserved_(reserved_top(context.chip)),
      cores_(static_cast<std::size_t>(context.chip.core_count())) {}

void ReservedUb::instruction_issued(CoreId core, const Instruction& instruction, SiteId site) {
    if (!cores_[index_of(core)].empty()) take(core, scratch_taken_by(instruction), site);
    for (const bool writes : {false, true}) {
        for (const Access& each : instruction.footprint) {
            if (each.space == Space::Ub && each.writes() == writes) access(core, each, site);
        }
    }
}

void ReservedUb::scalar_accessed(const ScalarAccess& access) {
    if (access.space != Space::Ub) return;
    this->access(access.core, {.mode = access.mode, .address = access.range.begin, .length = access.range.size()},
                 access.site);
}

void ReservedUb::take(CoreId core, Range scratch, SiteId site) {
    if (!reserved_.contains(scratch)) return;
    for (Address at = scratch.begin; at < scratch.end; at = at + Bytes(1)) {
        ByteState& state = cores_[index_of(core)][static_cast<std::size_t>((at - reserved_.begin).value)];
        if (state.holds_data) state = {false, site};
    }
}

/// Data chooses the bytes of an approximate access, so it proves nothing, and may have written any of them again.
void ReservedUb::access(CoreId core, const Access& access, SiteId site) {
    if (!access.hull().overlaps(reserved_)) return;
    std::vector<ByteState>& bytes = cores_[index_of(core)];
    if (!access.writes() && (access.approximate || bytes.empty())) return;
    bytes.resize(static_cast<std::size_t>(reserved_.size().value));
    access.for_each_run([&](Range run) {
        if (!run.overlaps(reserved_)) return;
        const auto first = bytes.begin() + (std::max(run.begin, reserved_.begin) - reserved_.begin).value;
        const auto last = bytes.begin() + (std::min(run.end, reserved_.end) - reserved_.begin).value;
        if (access.writes()) return std::fill(first, last, ByteState{!access.approximate});
        const auto lost = std::find_if(first, last, [](ByteState each) { return each.lost_to != SiteId::None; });
        if (lost == last) return;
        report(core, reserved_.begin + Bytes(lost - bytes.begin()), lost->lost_to, site);
    });
}

void ReservedUb::report(CoreId core, Address address, SiteId taker, SiteId reader) const {
    context_.findings.add(Code::LocalOutOfBounds, Severity::Error, taker, SiteId::None, [&] {
        const Buffer* buffer = context_.buffer_at(core, Space::Ub, address);
        const std::string owner = buffer == nullptr ? "" : ", in " + context_.name_of_buffer(core, *buffer);
        const Fault fault = breach_of(rules::kReservedUbFree, context_.call_at(taker),
                                      fmt::format("it overwrites data at address {}{}", address.value, owner));
        return Diagnostic{.message = fault.what(),
                          .hint = fault.hint,
                          .locations = {context_.sites.locate(taker),
                                        context_.sites.locate(reader, "the overwritten data is read here")}};
    });
}

}  // namespace ascsim
