// What PipeManager says of buffers that have no room, and of tensors that go to the wrong queue.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "models/isa/rule_text.h"
#include "sim/runtime/queues/pipe_manager.h"

namespace ascsim {
namespace {

/// Puts `text` at the end of the message's first line, before its table.
void extend_headline(Diagnostic& diagnostic, std::string_view text) {
    diagnostic.message.insert(std::min(diagnostic.message.find('\n'), diagnostic.message.size()), text);
}

}  // namespace

void PipeManager::warn_of_position(Space space) const {
    LaunchState& state = issuer_.state();
    if (state.provisional.contains(issuer_.site())) return;
    state.provisional[issuer_.site()] =
        space == Space::Gm
            ? Diagnostic{Code::BadParameter,
                         "this chip has no buffer at position CO2 or GM: its cube writes results straight to GM",
                         "keep the result in a CO1 queue, and write it out with Fixpipe",
                         {issuer_.here()}}
            : Diagnostic{Code::BadParameter,
                         fmt::format("this chip has no {}, which this position needs", name_of(space)),
                         "remove the buffer, or build it only for the chips that have the position",
                         {issuer_.here()}};
}

void PipeManager::check_position(BufferId buffer) const {
    const Found found = find(buffer);
    if (found.buffer == nullptr || found.buffer->space != Space::None) return;
    LaunchState& state = issuer_.state();
    Diagnostic diagnostic = state.provisional.at(found.buffer->site);
    diagnostic.locations.push_back(state.sites.locate(issuer_.site(), "the buffer is used here"));
    state.overtaken.insert(diagnostic.code);
    throw Error(diagnostic);
}

Diagnostic PipeManager::describe_overflow(const Pool& from, Space space, const std::optional<Buffer>& last) const {
    const Range extent = from.extent[index_of(space)];
    const Bytes needed = last ? last->range.end - extent.begin : from.used[index_of(space)];
    std::string message =
        fmt::format("InitBuffer needs {} bytes of {}, but {} holds {}\n{:>10} {:>10}  set up at", needed.value,
                    name_of(space), from.space ? "the pool" : "it", extent.size().value, "address", "bytes");
    const auto add_row = [&](const Buffer& buffer) {
        const Location place = issuer_.state().sites.locate(buffer.site);
        message += fmt::format("\n{:>10} {:>10}  {}:{}{}", buffer.range.begin.value, buffer.range.size().value,
                               place.file.substr(place.file.rfind('/') + 1), place.line,
                               extent.contains(buffer.range) ? "" : "  does not fit");
    };
    for (const Buffer& buffer : from.buffers) {
        if (buffer.space == space) add_row(buffer);
    }
    if (last) add_row(*last);
    return {Code::BufferOverflow, message,
            "use smaller tiles or fewer buffers; every buffer of a queue takes its full length"};
}

void PipeManager::warn_of_overflow(const Pool& from, Space space, Range range) {
    // The chip has other tables behind the scales, which a kernel may reserve with them.
    if (space == Space::FixpipeBuffer) return;
    LaunchState& state = issuer_.state();
    if (std::exchange(warned_of_overflow_[index_of(space)], true) || state.provisional.contains(issuer_.site())) return;
    Diagnostic& warning = state.provisional[issuer_.site()];
    warning = describe_overflow(from, space, Buffer{.space = space, .range = range, .site = issuer_.site()});
    warning.hint =
        "this is harmless only while nothing accesses the bytes that do not fit; with a larger input, the kernel may "
        "access them";
    warning.locations = {issuer_.here()};
}

void PipeManager::check_overflow(std::string_view access, const Operand& operand, Range range) const {
    const Address end = pools_.front().extent[index_of(operand.space)].end;
    if (range.end <= end) return;
    Found found = find(operand.buffer);
    if (found.buffer == nullptr) {
        // Scratch space lies behind the last buffer, and a pointer does not tell its buffer.
        const std::vector<Buffer>& buffers = pools_.front().buffers;
        const auto first = std::ranges::find_if(
            buffers, [&](const Buffer& each) { return each.space == operand.space && each.range.end > end; });
        if (first != buffers.end()) found = {&pools_.front(), &*first};
    }
    if (found.buffer == nullptr || found.buffer->range.end <= end) return;
    LaunchState& state = issuer_.state();
    Diagnostic diagnostic = describe_overflow(*found.pool, operand.space, std::nullopt);
    extend_headline(diagnostic,
                    fmt::format("; {} bytes {} to {} of {}, which do not exist", access,
                                std::max(range.begin, end).value, range.end.value - 1, name_of(operand.space)));
    diagnostic.locations = {state.sites.locate(found.buffer->site),
                            state.sites.locate(issuer_.site(), fmt::format("{} them here", access))};
    state.overtaken.insert(diagnostic.code);
    throw Error(diagnostic);
}

void PipeManager::check_spill(std::string_view access, const Operand& operand, Range range) const {
    const Found found = find(operand.buffer);
    if (found.buffer == nullptr) return;
    const Range spill{std::max(range.begin, found.pool->extent[index_of(operand.space)].end),
                      std::min(range.end, found.buffer->range.end)};
    if (spill.end <= spill.begin) return;
    for (const Pool& other : pools_) {
        const auto hit = std::ranges::find_if(other.buffers, [&](const Buffer& each) {
            return each.space == operand.space && each.range.overlaps(spill);
        });
        if (&other == found.pool || hit == other.buffers.end()) continue;
        LaunchState& state = issuer_.state();
        state.overtaken.insert(Code::BufferOverflow);
        return state.findings.add(Code::BufferOverflow, Severity::Error, found.buffer->site, hit->site, [&] {
            Diagnostic diagnostic = describe_overflow(*found.pool, operand.space, std::nullopt);
            extend_headline(diagnostic,
                            fmt::format("; {} bytes past the end of the pool, which belong to another buffer", access));
            diagnostic.locations = {state.sites.locate(found.buffer->site),
                                    state.sites.locate(issuer_.site(), fmt::format("{} them here", access)),
                                    state.sites.locate(hit->site, "the access reaches into this buffer")};
            return diagnostic;
        });
    }
}

void PipeManager::report_too_many_buffers(const Pool& full) const {
    if (full.space)
        return issuer_.break_rule(rules::kPoolBuffers, "InitBuffer", fmt::format("that is {}", full.most_buffers));
    issuer_.state().findings.add(Code::BufferOverflow, Severity::Error, issuer_.site(), SiteId::None, [&] {
        return Diagnostic{
            {},
            statement_of(rules::kPipeBuffers) + ", and on the chip a further buffer overwrites the TPipe's own state",
            rules::kPipeBuffers.hint,
            {issuer_.here()}};
    });
}

void PipeManager::report_second_pipe() const {
    LaunchState& state = issuer_.state();
    state.findings.add(Code::BadParameter, Severity::Error, second_pipe_, SiteId::None, [&] {
        Diagnostic diagnostic = state.describe(breach_of(rules::kOnePipe, "TPipe", {}), second_pipe_);
        diagnostic.locations.push_back(state.sites.locate(earlier_buffer_, "the first TPipe sets up a buffer here"));
        diagnostic.locations.push_back(state.sites.locate(issuer_.site(), "the second TPipe sets up a buffer here"));
        return diagnostic;
    });
}

void PipeManager::warn_of_empty_queue() const {
    if (issuer_.state().provisional.contains(issuer_.site())) return;
    issuer_.state().provisional[issuer_.site()] = {Code::QueueExhausted,
                                                   "InitBuffer is asked for a queue with 0 buffers",
                                                   "AllocTensor on this queue would wait forever",
                                                   {issuer_.here()}};
}

void PipeManager::fail_unknown_queue() const {
    issuer_.state().overtaken.insert(Code::QueueExhausted);
    throw Error(Code::QueueExhausted, "this queue has no buffers", {issuer_.here()},
                "call TPipe::InitBuffer on it first, with one buffer or more");
}

void PipeManager::enqueue_foreign(Queue& named, BufferId buffer, std::optional<std::pair<Pipe, Pipe>> ready) {
    // On the chip a queue passes any buffer on, with its own event. If that is the wrong one, there is a race.
    const Buffer* known = find(buffer).buffer;
    const bool passes = known != nullptr && !named.works_in_place();
    report_foreign("EnQue", known, passes ? Severity::Warning : Severity::Error);
    if (passes) named.enqueue_foreign(*known, ready);
}

void PipeManager::free_foreign(const Queue* named, BufferId buffer) {
    // The named queue sets its own event, and the owner's next AllocTensor waits for the owner's.
    const auto found =
        std::find_if(queues_.rbegin(), queues_.rend(), [buffer](const auto& each) { return each->owns(buffer); });
    Queue* owner = found == queues_.rend() ? nullptr : found->get();
    const bool alike = owner != nullptr && named != nullptr && named->frees_like(*owner);
    report_foreign("FreeTensor", find(buffer).buffer, alike ? Severity::Warning : Severity::Error);
    if (owner != nullptr) owner->free(buffer);
}

void PipeManager::report_foreign(const char* call, const Buffer* buffer, Severity severity) const {
    LaunchState& state = issuer_.state();
    state.findings.add(Code::BadFree, severity, issuer_.site(), SiteId::None, [&] {
        const bool queued = buffer != nullptr && buffer->queue != QueueId::None;
        Diagnostic diagnostic{{},
                              fmt::format("{} of a tensor that {}", call,
                                          queued ? "belongs to another queue" : "was not allocated from a queue"),
                              "return a tensor to the queue from which AllocTensor allocated it",
                              {issuer_.here()}};
        if (queued) diagnostic.locations.push_back(state.sites.locate(buffer->site, "its own queue is set up here"));
        return diagnostic;
    });
}

}  // namespace ascsim
