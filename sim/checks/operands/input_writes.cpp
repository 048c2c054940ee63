#include "sim/checks/operands/input_writes.h"

#include <fmt/core.h>

namespace ascsim {

const Allocation* InputWrites::input_at(Address address) const {
    const Allocation* allocation = context_.memory.find(address);
    return allocation != nullptr && allocation->role == AllocationRole::Input ? allocation : nullptr;
}

void InputWrites::note_stores(const Instruction& instruction) {
    for (const Access& access : instruction.footprint) {
        if (access.space == Space::Gm && access.writes() && input_at(access.address) != nullptr)
            access.for_each_run([&](Range run) { note(run, instruction.site); });
    }
}

void InputWrites::note(Range written, SiteId site) {
    const Allocation* input = input_at(written.begin);
    if (input == nullptr) return;
    const Storage& storage = context_.memory.storage();
    for_each_page(intersection(written, input->range), [&](std::int64_t number, Range part) {
        Page& page = pages_[number];
        if (page.original.empty()) {
            page.range = intersection({{number * kPageBytes}, {(number + 1) * kPageBytes}}, input->range);
            page.original.assign(storage.at(page.range.begin), storage.at(page.range.end));
        }
        page.last_writers.assign(part, site);
    });
}

void InputWrites::holds_barrier(Address word) {
    if (const Allocation* input = input_at(word)) barriers_.insert(input);
}

void InputWrites::launch_finished() {
    const Storage& storage = context_.memory.storage();
    // For each call and input, the bytes from its first store that changed something to its last.
    std::map<std::pair<SiteId, Address>, Range> changed;
    for (const auto& entry : pages_) {
        const Page& page = entry.second;
        if (barriers_.contains(input_at(page.range.begin))) continue;
        page.last_writers.for_each_in(page.range, [&](Range part, SiteId site) {
            const std::byte* original = page.original.data() + (part.begin - page.range.begin).value;
            if (std::equal(storage.at(part.begin), storage.at(part.end), original)) return;
            changed.try_emplace({site, input_at(part.begin)->range.begin}, part).first->second.end = part.end;
        });
    }
    pages_.clear();
    for (const auto& [key, bytes] : changed) {
        const std::string& name = input_at(bytes.begin)->name;
        context_.findings.add(
            {.code = Code::InputOverwritten,
             .message = fmt::format("{} changes {}, which is only an input", context_.call_at(key.first),
                                    context_.global_bytes(bytes)),
             .hint = fmt::format(
                 "write to another tensor; if the kernel is meant to change '{}', give it `output: true`", name),
             .locations = {context_.sites.locate(key.first)},
             .severity = severity_});
    }
}

}  // namespace ascsim
