#include "sim/checks/races/repeated_fills.h"

#include <string_view>
#include <utility>

#include "models/isa/operation.h"
#include "models/isa/rule_text.h"
#include "sim/include/ascsim/rules/library_memory_rules.h"

namespace ascsim {
namespace {

bool stages_a_fill(const Instruction& instruction) {
    if (instruction.operation->opcode != Opcode::Duplicate) return false;
    const std::string_view call = instruction.name;
    return call == "Fill" || call == "InitGlobalMemory";
}

bool may_wait_for_stores(const Command& command) {
    if (command.kind == CommandKind::Barrier) return command.pipe == Pipe::Scalar;
    if (command.kind == CommandKind::WaitFlag) return command.flag.from == Pipe::Mte3;
    return command.kind == CommandKind::CrossCoreWait;
}

}  // namespace

void RepeatedFills::issued(CoreId core, const Command& command) {
    Fill& last = copying_[index_of(core)];
    if (command.kind != CommandKind::Instruction) {
        if (may_wait_for_stores(command) && std::exchange(last.has_ended, true)) last = {};
        return;
    }
    if (!stages_a_fill(*command.instruction)) return;
    const Fill next{command.site, command.instruction->scalar, command.instruction->dst().address};
    if (last.site != SiteId::None && last.staged_at == next.staged_at && last.value != next.value) {
        context_.findings.add(
            Code::BadParameter, context_.auto_sync ? Severity::Warning : Severity::Error, next.site, last.site, [&] {
                const Fault fault = breach_of(rules::kFillAfterFill, command.instruction->name, {});
                return Diagnostic{.message = fault.what(),
                                  .hint = fault.hint,
                                  .locations = {context_.sites.locate(next.site),
                                                context_.sites.locate(last.site, "this call may still be copying")}};
            });
    }
    last = next;
}

}  // namespace ascsim
