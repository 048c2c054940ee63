// The scalar unit's loads and stores through tensors, and its data cache.
#include <fmt/core.h>

#include <cstring>

#include "sim/include/ascsim/rules/core_rules.h"
#include "sim/runtime/abi/api_call.h"
#include "sim/runtime/abi/operands.h"
#include "sim/runtime/threads/thread_function.h"

namespace ascsim {
namespace {

struct Element {
    Operand operand;
    Range range;
};

[[gnu::noinline]] void fail_beyond_scalar(const Issuer& issuer, const char* who, Space space) {
    issuer.break_rule(rules::kElementMemory, who, fmt::format("it is in {}", name_of(space)));
}

/// Empty for UB on a cube core, where the access is meant for the vector cores of a mixed kernel.
[[gnu::always_inline]] inline std::optional<Element> reach_element(Block& block, const char* who,
                                                                   const ascsim_abi::Tensor& tensor,
                                                                   std::int64_t offset, std::uint32_t bytes,
                                                                   AccessMode mode) {
    const Operand operand = operand_from(block.issuer, tensor);
    if (operand.space != Space::Gm && operand.space != Space::Ub) fail_beyond_scalar(block.issuer, who, operand.space);
    if (!block.issuer.core_spec().has(operand.space)) return std::nullopt;
    const Range range{operand.address + Bytes(offset), operand.address + Bytes(offset + bytes)};
    const Range ub{Address{0}, Address{0} + block.issuer.core_spec().capacity[index_of(Space::Ub)]};
    if (operand.space == Space::Gm || !ub.contains(range) || block.pipes.has_spills())
        require_reachable(block.issuer, who, operand, mode, range);
    const LaunchState& state = block.issuer.state();
    // Without values only constants are kept, so they can be read, and only the rest can be written for nothing.
    if (!state.options.values && holds_tensor_data(block.issuer, operand) == (mode == AccessMode::Read))
        Worker::current()->require_values();
    state.announce(&RuntimeListener::element_accessed,
                   ElementAccess{block.issuer.core(), who, operand, mode, range, block.issuer.site()});
    if (operand.space == Space::Ub && block.function.recording()) block.function.before_scalar_access(mode, range);
    block.issuer.before_tensor_access(operand.space, mode, range, operand.bounds);
    return Element{operand, range};
}

[[gnu::noinline]] void access_in_full(Block& block, const ascsim_abi::Tensor& tensor, std::int64_t offset, void* value,
                                      std::uint32_t bytes, AccessMode mode) {
    Issuer& issuer = block.issuer;
    issuer.meter().settle();
    const bool reads = mode == AccessMode::Read;
    const auto element = reach_element(block, reads ? "GetValue" : "SetValue", tensor, offset, bytes, mode);
    if (!element) {
        if (reads) std::memset(value, 0, bytes);
        return;
    }
    issuer.scalar().access(element->operand.space, mode, element->range, value, issuer.meter().access_time(),
                           issuer.site());
    if (issuer.state().options.values && !block.pipes.has_spills() && !block.function.recording())
        block.runs.follow(tensor, offset, element->operand, element->range, mode);
}

[[gnu::always_inline]] inline void copy_element(void* to, const void* from, std::uint32_t bytes) {
    if (bytes == 4) return void(std::memcpy(to, from, 4));
    if (bytes == 2) return void(std::memcpy(to, from, 2));
    std::memcpy(to, from, bytes);
}

/// Where an access that is dropped goes.
void* nowhere() {
    constexpr std::size_t kLargestElement = 256;
    static std::array<std::byte, kLargestElement> bytes;
    bytes = {};
    return bytes.data();
}

Range global_range(Block& block, const char* who, const void* pointer, std::uint32_t bytes, AccessMode mode) {
    const Operand operand = operand_at(block.issuer, pointer);
    const Range range{operand.address, operand.address + Bytes(bytes)};
    require_reachable(block.issuer, who, operand, mode, range);
    block.issuer.state().announce(&RuntimeListener::element_accessed,
                                  ElementAccess{block.issuer.core(), who, operand, mode, range, block.issuer.site()});
    return range;
}

}  // namespace
}  // namespace ascsim

using namespace ascsim;

void ascsim_load(const ascsim_abi::Tensor* tensor, int64_t offset, void* value, uint32_t bytes) {
    api_call_from<false>(calling_frame(), [&](Block& block) {
        const std::byte* held = block.runs.take(*tensor, offset, bytes, AccessMode::Read);
        if (held != nullptr) return copy_element(value, held, bytes);
        access_in_full(block, *tensor, offset, value, bytes, AccessMode::Read);
    });
}

void ascsim_store(const ascsim_abi::Tensor* tensor, int64_t offset, const void* value, uint32_t bytes) {
    api_call_from<false>(calling_frame(), [&](Block& block) {
        std::byte* held = block.runs.take(*tensor, offset, bytes, AccessMode::Write);
        if (held != nullptr) return copy_element(held, value, bytes);
        access_in_full(block, *tensor, offset, const_cast<void*>(value), bytes, AccessMode::Write);
    });
}

void* ascsim_element(const ascsim_abi::Tensor* tensor, int64_t offset, uint32_t bytes) {
    return api_call([&](Block& block) -> void* {
        // The access itself follows, through the pointer.
        block.issuer.meter().access_time();
        const auto element = reach_element(block, "operator()", *tensor, offset, bytes, AccessMode::Read);
        if (!element) return nowhere();
        // The reference may be assigned to.
        block.issuer.before_tensor_access(element->operand.space, AccessMode::Write, element->range,
                                          element->operand.bounds);
        block.issuer.scalar().catch_up();
        return block.issuer.scalar().state().memory(element->operand).at(element->range.begin);
    });
}

void* ascsim_pointer(const ascsim_abi::Tensor* tensor) {
    if (const ThreadFunction* threads = ThreadFunction::running) {
        const bool is_local = tensor->space == Space::Ub;
        return is_local ? threads->memory(Space::Ub).at({tensor->address}) : reinterpret_cast<void*>(tensor->address);
    }
    return api_call([&](Block& block) -> void* {
        const Operand operand = operand_from(block.issuer, *tensor);
        const Storage* storage = block.issuer.scalar().state().memories[index_of(operand.space)];
        const bool reachable = storage != nullptr && (operand.space == Space::Ub || operand.space == Space::Gm ||
                                                      operand.space == Space::SsBuffer);
        return reachable ? storage->at(operand.address) : reinterpret_cast<void*>(operand.address.value);
    });
}

void ascsim_access_uncached(void* pointer, uint32_t bytes, bool reads, bool writes,
                            void (*update)(void* bytes, void* context), void* context) {
    api_call([&](Block& block) {
        const AccessMode writing = reads ? AccessMode::Atomic : AccessMode::Write;
        const AccessMode mode = writes ? writing : AccessMode::Read;
        Worker::current()->require_values();
        block.issuer.scalar().access_uncached(mode, global_range(block, "a scalar access", pointer, bytes, mode),
                                              block.issuer.site());
        // On a copy, so that `update` makes no raw access of its own.
        std::vector<std::byte> copy(static_cast<std::byte*>(pointer), static_cast<std::byte*>(pointer) + bytes);
        update(copy.data(), context);
        if (writes) std::memcpy(pointer, copy.data(), bytes);
    });
}

void ascsim_will_poll(const int32_t* word) {
    api_call([&](Block& block) {
        const Address address = operand_at(block.issuer, word).address;
        block.issuer.state().announce(&RuntimeListener::library_waits, block.issuer.core(),
                                      Range{address, address + Bytes(sizeof *word)});
    });
}

void ascsim_flush_cache(const void* pointer) {
    api_call([&](Block& block) {
        block.issuer.scalar().flush_cache(
            pointer == nullptr ? std::nullopt : std::optional(operand_at(block.issuer, pointer).address));
    });
}

void ascsim_preload_cache(const void* pointer) {
    api_call([&](Block& block) {
        const Operand operand = operand_at(block.issuer, pointer);
        if (operand.bounds.overlaps({operand.address, operand.address + Bytes(1)}))
            block.issuer.scalar().preload_cache(operand.address);
    });
}

void ascsim_load_tiling(void* copy, const void* tiling, uint32_t bytes) {
    api_call([&](Block& block) {
        const Operand operand = operand_at(block.issuer, tiling);
        require_reachable(block.issuer, "GET_TILING_DATA", operand, AccessMode::Read,
                          {operand.address, operand.address + Bytes(bytes)});
        if (holds_tensor_data(block.issuer, operand)) Worker::current()->require_values();
        std::memcpy(copy, tiling, bytes);
    });
}
