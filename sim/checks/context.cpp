#include "sim/checks/context.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "sim/base/text.h"

namespace ascsim {
namespace {

/// The first argument of the InitBuffer on that line. Empty if the line has no such call.
std::string initialised_name(const Location& place) {
    std::ifstream file(place.file);
    std::string line;
    for (int number = 0; number < place.line; ++number) {
        if (!std::getline(file, line)) return {};
    }
    const std::size_t open = line.find('(', line.find("InitBuffer"));
    const std::size_t comma = line.find(',', open);
    if (comma == std::string::npos) return {};
    return to_utf8(trim(std::string_view(line).substr(open + 1, comma - open - 1)));
}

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

std::string CheckContext::call_at(SiteId site) const {
    const bool named = index_of(site) < calls_.size() && calls_[index_of(site)] != nullptr;
    return named ? calls_[index_of(site)] : "an access through a pointer";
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
    const std::vector<Buffer>& known = buffers_[index_of(core)];
    const auto found = std::find_if(known.rbegin(), known.rend(), [&](const Buffer& buffer) {
        return buffer.space == space && buffer.range.begin <= address && address < buffer.range.end;
    });
    return found == known.rend() ? nullptr : &*found;
}

std::string CheckContext::name_of_buffer(const Buffer& buffer) const {
    const std::string name = initialised_name(sites.locate(buffer.site));
    if (name.empty())
        return fmt::format("the {} buffer at address {}", name_of(buffer.space), buffer.range.begin.value);
    return fmt::format("the {} buffer of '{}'", name_of(buffer.space), name);
}

std::string CheckContext::local_bytes(CoreId core, Space space, Range range) const {
    const Buffer* buffer = buffer_at(core, space, range.begin);
    if (buffer == nullptr) return fmt::format("{} of {}", bytes_from(Address{0}, range), name_of(space));
    return fmt::format("{} of {}", bytes_from(buffer->range.begin, range), name_of_buffer(*buffer));
}

std::string CheckContext::global_bytes(Range range) const {
    const Allocation* allocation = memory.find(range.begin);
    if (allocation == nullptr) return fmt::format("{} bytes of GM", range.size().value);
    return fmt::format("{} of '{}'", bytes_from(allocation->range.begin, range), allocation->name);
}

const char* verb_of(AccessMode mode) { return mode == AccessMode::Read ? "reads" : "writes"; }

std::string barrier_name(Pipe pipe) {
    const std::string event = event_name(pipe, pipe);
    return "PIPE_" + event.substr(0, event.size() / 2);
}

std::string ordering_hint(Pipe from, Pipe to) {
    if (from == to) return fmt::format("put PipeBarrier<{}>() between the two", barrier_name(from));
    return fmt::format(
        "put SetFlag<HardEvent::{0}> after the earlier call and WaitFlag<HardEvent::{0}> before the later",
        event_name(from, to));
}

}  // namespace ascsim
