#include "sim/runtime/queues/pipe_manager.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "models/arch/lookup.h"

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

PoolId PipeManager::construct() {
    const std::vector<Buffer>& held = pools_.front().buffers;
    const bool is_second = !held.empty();
    if (is_second) {
        second_pipe_ = issuer_.site();
        earlier_buffer_ = held.front().site;
    }
    begin();
    return is_second ? PoolId::SecondPipe : PoolId::Pipe;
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
        issuer_.state().announce(&RuntimeListener::buffer_released, issuer_.core(), buffer, issuer_.scalar().time());
    }
    finished.buffers.clear();
    finished.queues.clear();
    finished.used = {};
}

PipeManager::Pool& PipeManager::pool(PoolId id) {
    if (id == PoolId::SecondPipe) {
        report_second_pipe();
        return pools_.front();
    }
    if (index_of(id) >= pools_.size()) issuer_.break_rule(rules::kPoolIsSetUp, "TBufPool");
    return pools_[index_of(id)];
}

Space PipeManager::on_chip(Space space) const {
    if (space != Space::Gm && !pools_.front().extent[index_of(space)].empty()) return space;
    warn_of_position(space);
    return Space::None;
}

Range PipeManager::cut(Pool& from, Space space, BufferRequest request) {
    if (from.space && *from.space != space) {
        issuer_.break_rule(rules::kPoolMemory, "TBufPool",
                           fmt::format("it is in {}, and the pool is in {}", name_of(space), name_of(*from.space)));
    }
    const Range extent = from.extent[index_of(space)];
    const Address begin = request.address.value_or(extent.begin + from.used[index_of(space)]);
    const Range range{begin, begin + Bytes(round_up(request.length.value, kBlockBytes))};
    if (space != Space::None && !extent.contains(range)) warn_of_overflow(from, space, range);
    const ChipSpec& chip = issuer_.state().spec;
    if (space == Space::Ub && !from.space && extent.contains(range) &&
        range.end > extent.end + Bytes(-chip.reserved_ub.value) &&
        rules::kVectorFunctionStack.applies_to(generation_of(chip).names.soc_version)) {
        issuer_.break_rule(rules::kVectorFunctionStack, "InitBuffer",
                           fmt::format("this one ends at {}", range.end.value));
    }
    if (!request.address) from.used[index_of(space)] += range.size();
    return range;
}

Buffer PipeManager::init_buffer(PoolId pool_id, Space space, BufferRequest request, QueueId queue) {
    Pool& from = pool(pool_id);
    if (from.buffers.size() == from.most_buffers) report_too_many_buffers(from);
    space = on_chip(space);
    last_buffer_ = static_cast<std::uint16_t>(last_buffer_ % std::numeric_limits<std::uint16_t>::max() + 1);
    const Buffer buffer{static_cast<BufferId>(last_buffer_),
                        queue,
                        space,
                        cut(from, space, request),
                        request.length,
                        issuer_.site(),
                        from.space.has_value()};
    from.buffers.push_back(buffer);
    has_spills_ = has_spills_ || (from.space && !from.extent[index_of(space)].contains(buffer.range));
    if (issuer_.core_spec().has(space)) {
        issuer_.state().announce(&RuntimeListener::buffer_declared, issuer_.core(), buffer, issuer_.scalar().time());
    }
    return buffer;
}

std::uint32_t PipeManager::init_queue(PoolId pool_id, Space space, Queue::Shape shape,
                                      const std::vector<BufferRequest>& buffers) {
    if (buffers.empty()) {
        warn_of_empty_queue();
        return 0;
    }
    const auto number = static_cast<std::uint32_t>(queues_.size() + 1);
    // Buffer numbers wrap around, but not within a queue.
    if (last_buffer_ + buffers.size() > std::numeric_limits<std::uint16_t>::max()) last_buffer_ = 0;
    std::vector<Buffer> laid_out;
    laid_out.reserve(buffers.size());
    for (const BufferRequest& request : buffers)
        laid_out.push_back(init_buffer(pool_id, space, request, static_cast<QueueId>(number)));
    queues_.push_back(std::make_unique<Queue>(issuer_, ids_, shape, laid_out));
    pool(pool_id).queues.push_back(number);
    return number;
}

PoolId PipeManager::init_pool(PoolId parent, Space space, Bytes length, PoolId shared, std::size_t most_buffers) {
    if (!rules::kPoolIdSize.allowed.contains(static_cast<std::int64_t>(most_buffers)))
        issuer_.break_rule(rules::kPoolIdSize, "InitBufPool", fmt::format("it is {}", most_buffers));
    space = on_chip(space);
    Pool& from = pool(shared == PoolId::Pipe ? parent : shared);
    const Range room = from.extent[index_of(space)];
    // A pool that shares another starts where that does.
    Range extent = shared == PoolId::Pipe ? cut(from, space, {length})
                                          : Range{room.begin, room.begin + Bytes(round_up(length.value, kBlockBytes))};
    if (shared != PoolId::Pipe && space != Space::None && !room.contains(extent)) warn_of_overflow(from, space, extent);
    extent.end = std::max(extent.begin, std::min(extent.end, room.end));
    Pool& made = pools_.emplace_back();
    made.extent[index_of(space)] = extent;
    made.space = space;
    made.most_buffers = most_buffers;
    return static_cast<PoolId>(pools_.size() - 1);
}

void PipeManager::reset_pool(PoolId pool_id) { release(pool(pool_id)); }

Range PipeManager::spare(Space space) const {
    const Pool& whole = pools_.front();
    const Address begin = Address{0} + whole.used[index_of(space)];
    const Bytes capacity = whole.extent[index_of(space)].size();
    if (whole.used[index_of(space)] > capacity) return {begin, begin + capacity};
    const Bytes reserved = space == Space::Ub ? issuer_.state().spec.reserved_ub : Bytes(0);
    return {begin, std::max(begin, Address{0} + (capacity - reserved))};
}

PipeManager::Found PipeManager::find(BufferId buffer) const {
    for (const Pool& each : pools_) {
        const auto found = std::ranges::find(each.buffers, buffer, &Buffer::id);
        if (found != each.buffers.end()) return {&each, &*found};
    }
    return {};
}

std::vector<Buffer> PipeManager::buffers_in(Space space) const {
    std::vector<Buffer> found;
    for (auto each = pools_.rbegin(); each != pools_.rend(); ++each) {
        for (const Buffer& buffer : each->buffers) {
            if (buffer.space == space) found.push_back(buffer);
        }
    }
    return found;
}

}  // namespace ascsim
