#include "sim/runtime/queues/queue.h"

#include <fmt/core.h>

#include <algorithm>

namespace ascsim {

Queue::Queue(Issuer& issuer, EventIds& ids, Shape shape, const std::vector<Buffer>& buffers)
    : issuer_(issuer), ids_(ids), shape_(shape) {
    for (const Buffer& buffer : buffers) {
        Slot& slot = slots_.emplace_back(Slot{buffer});
        if (shape.depth > 0) continue;
        slot.own_flags = {ids.take(shape.producer, shape.consumer), ids.take(shape.consumer, shape.producer)};
        slot.free_flag = slot.own_flags->second;
        issuer.set_flag(slot.own_flags->second, Cause::Queue);
    }
}

const Buffer& Queue::allocate() {
    for (std::size_t tried = 0; tried < slots_.size(); ++tried) {
        Slot& slot = slots_[cursor_];
        if (++cursor_ == slots_.size()) cursor_ = 0;
        if (slot.taken) continue;
        slot.taken = true;
        slot.last_call = issuer_.site();
        announce(QueueCall::Kind::Alloc, slot.buffer);
        refilled_ = refilled_ || dequeued_ == &slot.buffer;
        wait_until_free(slot);
        return slot.buffer;
    }
    fail_exhausted();
}

void Queue::enqueue(BufferId buffer, std::optional<std::pair<Pipe, Pipe>> ready) {
    Slot& slot = slot_of(buffer);
    if (!slot.taken) report_already_free("EnQue", slot);
    push(slot.buffer, slot.own_flags ? slot.own_flags->first : take_ready_flag(ready));
}

void Queue::enqueue_foreign(const Buffer& buffer, std::optional<std::pair<Pipe, Pipe>> ready) {
    push(foreign_[buffer.id] = buffer, take_ready_flag(ready));
}

[[gnu::always_inline]] inline Flag Queue::take_ready_flag(std::optional<std::pair<Pipe, Pipe>> ready) {
    const auto [from, to] = ready.value_or(std::pair{shape_.producer, shape_.consumer});
    return ids_.take_for_queue(from, to);
}

[[gnu::always_inline]] inline void Queue::push(const Buffer& buffer, Flag ready) {
    if (!works_in_place() && vacancies() <= 0) report_overflow();
    fifo_.push_back({&buffer, ready, issuer_.site()});
    announce(QueueCall::Kind::EnQue, buffer);
    issuer_.set_flag(ready, Cause::Queue);
}

const Buffer& Queue::dequeue(BufferId wanted) {
    if (fifo_.empty()) return stale_entry();
    auto found = fifo_.begin();
    if (works_in_place()) {
        found = std::ranges::find_if(fifo_, [&](const Entry& entry) { return entry.buffer->id == wanted; });
        if (found == fifo_.end()) found = fifo_.begin();
    }
    const Entry entry = *found;
    fifo_.erase(found);
    announce(QueueCall::Kind::DeQue, *entry.buffer);
    issuer_.wait_flag(entry.ready, Cause::Queue);
    if (!works_in_place()) ids_.release(entry.ready);
    dequeued_ = entry.buffer;
    refilled_ = false;
    return *entry.buffer;
}

void Queue::free(BufferId buffer) {
    Slot& slot = slot_of(buffer);
    // A second release of a mutex does nothing, whereas a second event would never be waited for.
    if (!slot.taken)
        return report_already_free("FreeTensor", slot, ids_.queues_use_mutexes() ? Severity::Warning : Severity::Error);
    slot.taken = false;
    slot.last_call = issuer_.site();
    slot.free_flag = slot.own_flags ? slot.own_flags->second : ids_.take_for_queue(shape_.consumer, shape_.producer);
    announce(QueueCall::Kind::Free, slot.buffer);
    issuer_.set_flag(*slot.free_flag, Cause::Queue);
}

void Queue::release_events() {
    for (Slot& slot : slots_) wait_until_free(slot);
}

int Queue::idle_buffers() const {
    return static_cast<int>(std::ranges::count_if(slots_, [](const Slot& slot) { return !slot.taken; }));
}

[[gnu::always_inline]] inline void Queue::wait_until_free(Slot& slot) {
    if (!slot.free_flag) return;
    issuer_.wait_flag(*slot.free_flag, Cause::Queue);
    if (!slot.own_flags) ids_.release(*slot.free_flag);
    slot.free_flag.reset();
}

[[gnu::always_inline]] inline void Queue::announce(QueueCall::Kind kind, const Buffer& buffer) const {
    issuer_.meter().run_call(issuer_.state().spec.scalar.queue_call);
    // Listeners follow a buffer through its own queue only.
    if (!owns(buffer.id)) [[unlikely]]
        return;
    issuer_.state().announce(&RuntimeListener::queue_called,
                             QueueCall{issuer_.core(), kind, buffer.queue, buffer.id, shape_.producer, shape_.consumer,
                                       issuer_.site(), issuer_.scalar().time()});
}

const Buffer& Queue::stale_entry() {
    const auto describe = [&] {
        return Diagnostic{Code::QueueEmpty,
                          "DeQue on an empty queue: on the chip it does not wait, and returns a stale tensor",
                          "every DeQue needs an EnQue before it in program order",
                          {issuer_.here(), issuer_.state().sites.locate(declared_at(), "the queue is set up here")}};
    };
    // A queue of depth 1 gives its last tensor again. A deeper one loses its place for good.
    if (shape_.depth != 1 || dequeued_ == nullptr || !owns(dequeued_->id) || !slot_of(dequeued_->id).taken)
        throw Error(describe());
    issuer_.state().findings.add(Code::QueueEmpty, refilled_ ? Severity::Error : Severity::Warning, issuer_.site(),
                                 SiteId::None, describe);
    issuer_.meter().run_call(issuer_.state().spec.scalar.queue_call);
    // The missing wait has been reported, and must not come up again as a race.
    if (refilled_) issuer_.order(shape_.producer, shape_.consumer, Cause::Library);
    return *dequeued_;
}

void Queue::fail_exhausted() const {
    SiteTable& sites = issuer_.state().sites;
    std::vector<Location> locations{issuer_.here()};
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
        locations.push_back(
            sites.locate(slots_[slot].last_call, fmt::format("buffer {} was allocated here, and not freed", slot + 1)));
    }
    locations.push_back(sites.locate(declared_at(), "the queue is set up here"));
    const std::string buffers = slots_.size() == 1 ? "the queue's only buffer is"
                                                   : fmt::format("the queue's {} buffers are all", slots_.size());
    throw Error(Code::QueueExhausted, fmt::format("AllocTensor would wait forever: {} in use", buffers), locations,
                "call FreeTensor on each tensor once it has been used, or give InitBuffer more buffers");
}

void Queue::report_already_free(const char* call, const Slot& slot, Severity severity) const {
    issuer_.state().findings.add(Code::BadFree, severity, issuer_.site(), slot.last_call, [&] {
        return Diagnostic{{},
                          fmt::format("{} of a tensor that is already free", call),
                          "free a tensor only once, after its last use; allocate a new one with AllocTensor",
                          {issuer_.here(), issuer_.state().sites.locate(slot.last_call, "it was freed here")}};
    });
}

void Queue::report_overflow() const {
    issuer_.state().findings.add(Code::QueueOverflow, Severity::Error, issuer_.site(), fifo_.front().site, [&] {
        return Diagnostic{
            {},
            fmt::format("EnQue on a full queue of depth {}: on the chip it overwrites an entry", shape_.depth),
            "DeQue before the next EnQue, or raise the depth in TQue's template arguments",
            {issuer_.here(), issuer_.state().sites.locate(fifo_.front().site, "the oldest entry was enqueued here")}};
    });
}

}  // namespace ascsim
