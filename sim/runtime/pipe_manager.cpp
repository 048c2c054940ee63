#include "sim/runtime/pipe_manager.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace ascsim {

PipeManager::PipeManager(Issuer& issuer) : issuer_(issuer), ids_(issuer), pools_(1) {
    // Both kinds of core of a mixed kernel run every InitBuffer, so each lays out the other's memories too.
    for (std::size_t space = 0; space < kSpaceCount; ++space) {
        for (const CoreSpec& core : issuer.state().spec.cores) {
            Address& end = pools_.front().extent[space].end;
            end = std::max(end, Address{0} + core.capacity[space]);
        }
    }
}

void PipeManager::begin() {
    end();
    if (issuer_.state().spec.kind_of(issuer_.core()) != CoreKind::Cube) return;
    // A cube core's TPipe keeps three M_MTE1 flags set for the Matmul object.
    constexpr int kPrimedFlags = 3;
    for (int count = 0; count < kPrimedFlags; ++count) {
        issuer_.set_flag(primed_.emplace_back(ids_.take(Pipe::Cube, Pipe::Mte1)), Cause::Library);
    }
}

void PipeManager::end() {
    for (Pool& each : pools_) release(each);
    for (const Flag flag : primed_) issuer_.wait_flag(flag, Cause::Library);
    primed_.clear();
    ids_.release_all();
}

void PipeManager::release(Pool& finished) {
    for (const std::uint32_t number : finished.queues) queue(number).release_events();
    for (const Buffer& buffer : finished.buffers) {
        if (!issuer_.core_spec().has(buffer.space)) continue;
        issuer_.state().announce(&Observer::buffer_released, issuer_.core(), buffer, issuer_.scalar().time());
    }
    finished.buffers.clear();
    finished.queues.clear();
    finished.used = {};
}

PipeManager::Pool& PipeManager::pool(PoolId id) {
    if (index_of(id) >= pools_.size())
        throw Fault(FaultKind::BadParameter, "this TBufPool has not been given to InitBufPool");
    return pools_[index_of(id)];
}

Range PipeManager::cut(Pool& from, Space space, Bytes length) {
    if (space == Space::Gm) {
        throw Fault(FaultKind::BadParameter,
                    "this chip has no buffer at position CO2 or GM: its cube writes results straight to GM",
                    "keep the result in a CO1 queue, and write it out with Fixpipe");
    }
    const Range extent = from.extent[index_of(space)];
    if (extent.empty() && &from == &pools_.front()) {
        throw Fault(FaultKind::BadParameter,
                    fmt::format("this chip has no {}, where this position lies", name_of(space)));
    }
    const Address begin = extent.begin + from.used[index_of(space)];
    const Range range{begin, begin + Bytes(round_up(length.value, kBlockBytes))};
    if (!extent.contains(range)) fail_overflow(from, space, range.size());
    from.used[index_of(space)] += range.size();
    return range;
}

void PipeManager::fail_overflow(const Pool& from, Space space, Bytes length) const {
    const std::int64_t used = from.used[index_of(space)].value;
    std::string message = fmt::format("InitBuffer needs {} bytes of {}, but {} holds {}\n{:>10} {:>10}  set up at",
                                      used + length.value, name_of(space), &from == &pools_.front() ? "it" : "the pool",
                                      from.extent[index_of(space)].size().value, "address", "bytes");
    const auto add_row = [&](Address address, Bytes bytes, SiteId site, const char* remark) {
        const Location place = issuer_.state().sites.locate(site);
        message += fmt::format("\n{:>10} {:>10}  {}:{}{}", address.value, bytes.value,
                               place.file.substr(place.file.rfind('/') + 1), place.line, remark);
    };
    for (const Buffer& buffer : from.buffers) {
        if (buffer.space == space) add_row(buffer.range.begin, buffer.range.size(), buffer.site, "");
    }
    add_row(from.extent[index_of(space)].begin + Bytes(used), length, issuer_.site(), "  does not fit");
    throw Error(Code::BufferOverflow, message, {issuer_.here()},
                "use smaller tiles or fewer buffers; every buffer of a queue takes its full length");
}

Buffer PipeManager::init_buffer(PoolId pool_id, Space space, Bytes length, QueueId queue) {
    constexpr std::size_t kMaxBuffers = 64;
    Pool& from = pool(pool_id);
    if (from.buffers.size() == kMaxBuffers) {
        throw Error(Code::BufferOverflow, fmt::format("a TPipe holds at most {} buffers", kMaxBuffers),
                    {issuer_.here()}, "cut several tensors out of one TBuf with GetWithOffset");
    }
    last_buffer_ = static_cast<std::uint16_t>(last_buffer_ % std::numeric_limits<std::uint16_t>::max() + 1);
    const Buffer buffer{
        static_cast<BufferId>(last_buffer_), queue, space, cut(from, space, length), length, issuer_.site()};
    from.buffers.push_back(buffer);
    if (issuer_.core_spec().has(space)) {
        issuer_.state().announce(&Observer::buffer_declared, issuer_.core(), buffer, issuer_.scalar().time());
    }
    return buffer;
}

std::uint32_t PipeManager::init_queue(PoolId pool_id, Space space, Queue::Shape shape, int buffers, Bytes length) {
    if (buffers < 1) throw Fault(FaultKind::BadParameter, "InitBuffer is asked for a queue of no buffers");
    const auto number = static_cast<std::uint32_t>(queues_.size() + 1);
    // Buffer numbers wrap round, but not within a queue.
    if (buffers > std::numeric_limits<std::uint16_t>::max() - last_buffer_) last_buffer_ = 0;
    std::vector<Buffer> laid_out(static_cast<std::size_t>(buffers));
    for (Buffer& buffer : laid_out) buffer = init_buffer(pool_id, space, length, static_cast<QueueId>(number));
    queues_.push_back(std::make_unique<Queue>(issuer_, ids_, shape, laid_out));
    pool(pool_id).queues.push_back(number);
    return number;
}

PoolId PipeManager::init_pool(PoolId parent, Space space, Bytes length, PoolId shared) {
    Range extent;
    if (shared == PoolId::Pipe) {
        extent = cut(pool(parent), space, length);
    } else {
        const Range whole = pool(shared).extent[index_of(space)];
        extent = {whole.begin, whole.begin + Bytes(round_up(length.value, kBlockBytes))};
        if (!whole.contains(extent)) {
            throw Error(Code::BufferOverflow,
                        fmt::format("a pool of {} bytes cannot share one of {}", length.value, whole.size().value),
                        {issuer_.here()});
        }
    }
    pools_.emplace_back().extent[index_of(space)] = extent;
    return static_cast<PoolId>(pools_.size() - 1);
}

void PipeManager::reset_pool(PoolId pool_id) { release(pool(pool_id)); }

Range PipeManager::spare(Space space) const {
    const Pool& whole = pools_.front();
    const Address begin = Address{0} + whole.used[index_of(space)];
    const Bytes reserved = space == Space::Ub ? issuer_.state().spec.reserved_ub : Bytes(0);
    return {begin, std::max(begin, Address{0} + (whole.extent[index_of(space)].size() - reserved))};
}

void PipeManager::fail_unknown_queue() const {
    throw Error(Code::QueueExhausted, "this queue has no buffers", {issuer_.here()},
                "call TPipe::InitBuffer on it first");
}

Queue* PipeManager::report_other_owner(BufferId buffer, const char* call) {
    const auto found =
        std::find_if(queues_.rbegin(), queues_.rend(), [buffer](const auto& each) { return each->owns(buffer); });
    Queue* actual = found == queues_.rend() ? nullptr : found->get();
    issuer_.state().findings.add(Code::BadFree, Severity::Error, issuer_.site(), SiteId::None, [&] {
        Diagnostic diagnostic{{},
                              fmt::format("{} of a tensor that {}", call,
                                          actual != nullptr ? "belongs to another queue" : "no queue gave out"),
                              "give a tensor back to the queue whose AllocTensor made it",
                              {issuer_.here()}};
        if (actual != nullptr)
            diagnostic.locations.push_back(
                issuer_.state().sites.locate(actual->declared_at(), "its own queue is set up here"));
        return diagnostic;
    });
    return actual;
}

}  // namespace ascsim
