#include "sim/checks/context.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/isa/operation.h"

namespace ascsim {
namespace {

std::string bytes_from(Address base, Range range) {
    return fmt::format("bytes {} to {}", (range.begin - base).value, (range.end - base).value - 1);
}

}  // namespace

CheckContext::CheckContext(const ChipSpec& spec, AddressSpace& global, SiteTable& site_table, Findings& found)
    : chip(spec),
      memory(global),
      sites(site_table),
      findings(found),
      buffers_(static_cast<std::size_t>(spec.core_count())) {}

CallKind CheckContext::kind_of(const Instruction* instruction) {
    if (instruction == nullptr) return CallKind::Other;
    if (instruction->operation->opcode == Opcode::Muls && instruction->scalar == 0) return CallKind::MultiplyByZero;
    const auto* copy = std::get_if<CopyParameters>(&instruction->parameters);
    return copy != nullptr && copy->padding != CopyParameters::Padding::None ? CallKind::PaddedCopy : CallKind::Other;
}

std::string CheckContext::call_at(SiteId site) const {
    const bool named = index_of(site) < calls_.size() && calls_[index_of(site)].name != nullptr;
    return named ? calls_[index_of(site)].name : "an access through a pointer";
}

std::string CheckContext::line_of(SiteId site, SiteId seen_from) const {
    const Location place = sites.locate(site);
    if (place.file == sites.locate(seen_from).file) return fmt::format("line {}", place.line);
    return fmt::format("{}:{}", place.file.substr(place.file.rfind('/') + 1), place.line);
}

void CheckContext::add_buffer(CoreId core, const Buffer& buffer) {
    // A buffer that is gone keeps its name until its space is given out again, for the instructions still in flight.
    std::erase_if(buffers_[index_of(core)], [&](const Buffer& old) {
        return old.id == BufferId::None && old.space == buffer.space && old.range.overlaps(buffer.range);
    });
    buffers_[index_of(core)].push_back(buffer);
}

void CheckContext::remove_buffer(CoreId core, const Buffer& buffer) {
    for (Buffer& each : buffers_[index_of(core)]) {
        if (each.id == buffer.id) each.id = BufferId::None;
    }
}

const Buffer* CheckContext::buffer_at(CoreId core, Space space, Address address) const {
    if (is_borrowed(space)) return buffer_at(chip.owner_of(core, space), owners_name(space), address);
    const std::vector<Buffer>& known = buffers_[index_of(core)];
    const auto found = std::find_if(known.rbegin(), known.rend(), [&](const Buffer& buffer) {
        return buffer.space == space && buffer.range.begin <= address && address < buffer.range.end;
    });
    return found == known.rend() ? nullptr : &*found;
}

BufferCall CheckContext::call_of_buffer(CoreId core, const Buffer& buffer) const {
    const Location place = sites.locate(buffer.site);
    const std::vector<BufferCall> calls = buffer_calls_at(place);
    if (calls.size() == 1) return calls.front();
    // Several calls on one line ran from left to right, if they all ran.
    std::vector<SiteId> ran;
    for (const Buffer& each : buffers(core)) {
        if (sites.locate(each.site) == place && std::ranges::count(ran, each.site) == 0) ran.push_back(each.site);
    }
    if (calls.empty() || ran.size() % calls.size() != 0) return {};
    return calls[static_cast<std::size_t>(std::ranges::find(ran, buffer.site) - ran.begin()) % calls.size()];
}

std::string CheckContext::name_of_buffer(CoreId core, const Buffer& buffer) const {
    const std::string name = call_of_buffer(core, buffer).name;
    const auto is_namesake = [&](const Buffer& other) {
        const bool of_its_queue = other.queue == buffer.queue && buffer.queue != QueueId::None;
        return other.space == buffer.space && other.range != buffer.range && !of_its_queue &&
               call_of_buffer(core, other).name == name;
    };
    std::string text = fmt::format("the {} buffer", name_of(buffer.space));
    if (!name.empty()) text += fmt::format(" of '{}'", name);
    if (name.empty() || std::ranges::any_of(buffers(core), is_namesake))
        text += fmt::format(" at address {}", buffer.range.begin.value);
    return text;
}

std::string CheckContext::local_bytes(CoreId core, Space space, Range range) const {
    const Buffer* buffer = buffer_at(core, space, range.begin);
    if (buffer == nullptr) return fmt::format("{} of {}", bytes_from(Address{0}, range), name_of(space));
    return fmt::format("{} of {}", bytes_from(buffer->range.begin, range), name_of_buffer(core, *buffer));
}

std::string CheckContext::global_bytes(Range range) const {
    const Allocation* allocation = memory.find(range.begin);
    if (allocation == nullptr) return fmt::format("{} bytes of GM", range.size().value);
    return fmt::format("{} of '{}'", bytes_from(allocation->range.begin, range), allocation->name);
}

std::string barrier_name(Pipe pipe) {
    const std::string event = event_name(pipe, pipe);
    return "PIPE_" + event.substr(0, event.size() / 2);
}

std::string ordering_hint(Pipe from, Pipe to) {
    if (from == to) return fmt::format("put PipeBarrier<{}>() between the two", barrier_name(from));
    return fmt::format(
        "put SetFlag<HardEvent::{0}> after the earlier call and WaitFlag<HardEvent::{0}> before the later one",
        event_name(from, to));
}

}  // namespace ascsim
