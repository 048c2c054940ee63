// The kernel's calls on TPipe, its pools and its queues.
#include <span>

#include "sim/runtime/abi/api_call.h"

namespace ascsim {
namespace {

/// The position is the queue's or the TBuf's, which the caller has put there already.
void point_at(ascsim_abi::Tensor& tensor, Space space, Range range, BufferId buffer) {
    tensor = {range.begin.value,
              range.begin.value,
              range.size().value,
              static_cast<std::uint32_t>(range.size().value),
              static_cast<std::uint16_t>(buffer),
              space,
              tensor.position};
}

void point_at(ascsim_abi::Tensor& tensor, const Queue& queue, const Buffer& buffer) {
    tensor.position = queue.position();
    point_at(tensor, buffer.space, buffer.range, buffer.id);
}

Queue::Shape shape_of(const ascsim_abi::QueueKind& kind) {
    return {static_cast<Pipe>(kind.producer), static_cast<Pipe>(kind.consumer), kind.depth, kind.position};
}

void spend(Block& block, Cycles ScalarCosts::*cost) {
    block.issuer.meter().run_call(block.issuer.state().spec.scalar.*cost);
}

}  // namespace
}  // namespace ascsim

using namespace ascsim;

uint32_t ascsim_pipe_begin(bool constructed) {
    return api_call([&](Block& block) {
        spend(block, &ScalarCosts::pipe_construction);
        if (!constructed) {
            block.pipes.begin();
            return static_cast<uint32_t>(PoolId::Pipe);
        }
        block.registers.reset_modes();
        return static_cast<uint32_t>(block.pipes.construct());
    });
}

void ascsim_pipe_end(ascsim_abi::PipeEnd how) {
    api_call([&](Block& block) {
        block.pipes.end();
        block.mutexes.take_back_from_queues();
        if (how == ascsim_abi::PipeEnd::Destroy) block.issuer.barrier(Pipe::Scalar, Cause::Library);
        if (how != ascsim_abi::PipeEnd::Reset) return;
        block.registers.reset_modes();
        block.pipes.begin();
    });
}

void ascsim_init_buffer(uint32_t pool, Space space, uint8_t position, int64_t bytes, ascsim_abi::Tensor* buffer) {
    api_call([&](Block& block) {
        spend(block, &ScalarCosts::init_buffer);
        const Buffer made = block.pipes.init_buffer(static_cast<PoolId>(pool), space, {Bytes(bytes)});
        buffer->position = position;
        point_at(*buffer, made.space, made.range, made.id);
    });
}

uint32_t ascsim_init_queue(uint32_t pool, const ascsim_abi::QueueKind* kind, int32_t buffers, int64_t bytes) {
    return api_call([&](Block& block) {
        spend(block, &ScalarCosts::init_buffer);
        if (block.issuer.core_kind() == CoreKind::Vector) block.mutexes.give_to_queue(buffers);
        return block.pipes.init_queue(static_cast<PoolId>(pool), kind->space, shape_of(*kind),
                                      std::vector<BufferRequest>(static_cast<std::size_t>(buffers), {Bytes(bytes)}));
    });
}

uint32_t ascsim_place_queue(const ascsim_abi::QueueKind* kind, const ascsim_abi::Placement* places, int32_t buffers) {
    return api_call([&](Block& block) {
        spend(block, &ScalarCosts::init_buffer);
        std::vector<BufferRequest> requests;
        for (const ascsim_abi::Placement& place : std::span(places, static_cast<std::size_t>(buffers)))
            requests.push_back({Bytes(place.length), Address{place.address}});
        return block.pipes.init_queue(PoolId::Pipe, kind->space, shape_of(*kind), requests);
    });
}

uint32_t ascsim_init_pool(uint32_t parent, Space space, int64_t bytes, uint32_t shared, uint32_t most_buffers) {
    return api_call([&](Block& block) {
        spend(block, &ScalarCosts::init_buffer);
        return static_cast<uint32_t>(block.pipes.init_pool(static_cast<PoolId>(parent), space, Bytes(bytes),
                                                           static_cast<PoolId>(shared), most_buffers));
    });
}

void ascsim_reset_pool(uint32_t pool) {
    api_call([&](Block& block) {
        block.mutexes.take_back_from_queues();
        if (pool != 0) block.pipes.reset_pool(static_cast<PoolId>(pool));
    });
}

uint32_t ascsim_pool_start(uint32_t pool, Space space) {
    return api_call([&](Block& block) {
        return static_cast<uint32_t>(block.pipes.start_of(static_cast<PoolId>(pool), space).value);
    });
}

void ascsim_seek_pool(uint32_t pool, Space space, uint32_t address) {
    api_call([&](Block& block) { block.pipes.seek(static_cast<PoolId>(pool), space, {address}); });
}

void ascsim_spare_buffer(Space space, ascsim_abi::Tensor* buffer) {
    api_call([&](Block& block) { point_at(*buffer, space, block.pipes.spare(space), BufferId::None); });
}

void ascsim_alloc_tensor(uint32_t queue, ascsim_abi::Tensor* tensor) {
    api_call([&](Block& block) {
        Queue& from = block.pipes.queue(queue);
        point_at(*tensor, from, from.allocate());
    });
}

void ascsim_enque(uint32_t queue, const ascsim_abi::Tensor* tensor, ascsim_abi::Pipe from, ascsim_abi::Pipe to) {
    api_call([&](Block& block) {
        const auto buffer = static_cast<BufferId>(tensor->buffer);
        std::optional<std::pair<Pipe, Pipe>> ready;
        if (from != ascsim_abi::Pipe::All) ready = {static_cast<Pipe>(from), static_cast<Pipe>(to)};
        block.pipes.enqueue(queue, buffer, ready);
    });
}

void ascsim_deque(uint32_t queue, ascsim_abi::Tensor* tensor) {
    api_call([&](Block& block) {
        Queue& from = block.pipes.queue(queue);
        point_at(*tensor, from, from.dequeue(static_cast<BufferId>(tensor->buffer)));
    });
}

void ascsim_free_tensor(uint32_t queue, const ascsim_abi::Tensor* tensor) {
    api_call([&](Block& block) { block.pipes.free(queue, static_cast<BufferId>(tensor->buffer)); });
}

void ascsim_free_queue_events(uint32_t queue) {
    api_call([&](Block& block) {
        if (queue != 0) block.pipes.queue(queue).release_events();
    });
}

int32_t ascsim_ask_queue(uint32_t queue, ascsim_abi::QueueQuestion question) {
    return api_call([&](Block& block) {
        if (queue == 0) return 0;
        const Queue& asked = block.pipes.queue(queue);
        if (question == ascsim_abi::QueueQuestion::Enqueued) return asked.enqueued();
        return question == ascsim_abi::QueueQuestion::Vacancies ? asked.vacancies() : asked.idle_buffers();
    });
}
