#include "sim/checks/operands/input_ranges.h"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

#include "models/isa/narrow_float.h"
#include "models/isa/rule_text.h"

namespace ascsim {
namespace {

template <typename Bits>
Bits bits_stored_at(const Storage& memory, Address address) {
    Bits bits{};
    std::memcpy(&bits, memory.at(address), sizeof(bits));
    return bits;
}

}  // namespace

void InputRanges::attach(CoreWatches& watches, const Command& command) {
    if (command.pipe != Pipe::Vector) return;
    for (const LimitedElements& elements : watches.announced) watches.issued.push_back({elements, command.order});
    watches.announced.clear();
}

void InputRanges::executing(const Step& step, const CoreState& state) {
    std::deque<Watch>& watches = cores_[index_of(step.core)].issued;
    if (step.command.pipe != Pipe::Vector) return;
    for (; !watches.empty() && watches.front().order <= step.command.order; watches.pop_front()) {
        if (watches.front().order == step.command.order) check(watches.front().elements, state.memory(Space::Ub));
    }
}

void InputRanges::check(const LimitedElements& elements, const Storage& memory) const {
    const Operand& source = elements.source;
    const CallRule& rule = *elements.rule;
    const Bytes width = size_of(source.dtype, 1);
    const Range all{source.address, source.address + width * elements.count};
    if (source.space != Space::Ub || !memory.extent().contains(all)) return;
    for (std::int64_t index = 0; index < elements.count; ++index) {
        const Address at = all.begin + width * index;
        const float value = source.dtype == DType::Half ? half_to_float(bits_stored_at<std::uint16_t>(memory, at))
                                                        : bits_stored_at<float>(memory, at);
        const double wide = value;
        const bool allowed =
            wide >= static_cast<double>(rule.allowed.low) && wide <= static_cast<double>(rule.allowed.high);
        if (allowed || !std::isfinite(value) || memory.any_uninit({at, at + width})) continue;
        const Severity severity = rule.effect == Effect::Harmless ? Severity::Warning : Severity::Error;
        context_.findings.add(Code::BadParameter, severity, elements.site, SiteId::None, [&] {
            const Fault fault = breach_of(rule, elements.call, fmt::format("element {} is {}", index, value));
            return Diagnostic{
                .message = fault.what(), .hint = fault.hint, .locations = {context_.sites.locate(elements.site)}};
        });
        return;
    }
}

}  // namespace ascsim
