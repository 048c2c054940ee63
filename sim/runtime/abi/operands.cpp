#include "sim/runtime/abi/operands.h"

#include <fmt/core.h>

#include <bit>
#include <cstring>

#include "sim/runtime/worker.h"

namespace ascsim {
namespace {

/// On the chip a kernel's image lies in GM, so a table in it can be copied like any tensor.
Range constants_in_gm(const Issuer& issuer) {
    const LoadedKernel& code = issuer.code();
    const auto [copy, is_new] = issuer.state().constants.try_emplace(code.image);
    AddressSpace& memory = issuer.state().board.memory();
    const Bytes size(static_cast<std::int64_t>(code.constant_size));
    if (const auto* made =
            is_new ? memory.allocate("the kernel's constants", AllocationRole::Constant, size) : nullptr) {
        copy->second = made->range;
        std::memcpy(memory.storage().at(made->range.begin), std::bit_cast<const void*>(code.base), code.constant_size);
    }
    return copy->second;
}

/// `origin` picks the allocation: an offset that overruns it must not pass for an access to the next one.
Operand global_operand(const Issuer& issuer, const void* pointer, const void* origin) {
    if (std::bit_cast<std::uintptr_t>(origin) - issuer.code().base < issuer.code().constant_size) {
        const Range constants = constants_in_gm(issuer);
        const Bytes offset(static_cast<std::int64_t>(std::bit_cast<std::uintptr_t>(pointer) - issuer.code().base));
        return {.space = Space::Gm, .address = constants.begin + offset, .bounds = constants};
    }
    const AddressSpace& memory = issuer.state().board.memory();
    Operand result{.space = Space::Gm, .address = memory.storage().address_of(pointer)};
    const Allocation* allocation = memory.find(memory.storage().address_of(origin));
    if (allocation == nullptr) allocation = memory.find(result.address);
    if (allocation != nullptr) result.bounds = allocation->range;
    return result;
}

[[noreturn]] void fail_global(const Issuer& issuer, std::string_view who, const Operand& operand, const char* verb,
                              Range range) {
    const LaunchState& state = issuer.state();
    const std::string core = state.spec.core_name(issuer.core());
    const Allocation* allocation =
        operand.bounds == Range{} ? nullptr : state.board.memory().find(operand.bounds.begin);
    if (allocation == nullptr) {
        throw Fault(
            FaultKind::GmOutOfBounds,
            fmt::format("{} on {} {} {} bytes at an address that is in no GM allocation", who, core, verb,
                        range.size().value),
            "the tensor may be an absent input, freed memory or host memory, or its offset may be far past its end");
    }
    const Address base = allocation->range.begin;
    throw Fault(
        FaultKind::GmOutOfBounds,
        fmt::format("{} on {} {} bytes {} to {} of {}, which has {}", who, core, verb, (range.begin - base).value,
                    (range.end - base).value - 1, allocation->name, allocation->range.size().value),
        "check the offset, the length and the strides; an unsigned offset may have wrapped around");
}

}  // namespace

void fail_without_memory(const ascsim_abi::Tensor& tensor) {
    if (tensor.space == Space::None)
        Worker::current()->block().pipes.check_position(static_cast<BufferId>(tensor.buffer));
    throw Fault(FaultKind::BadParameter, "a tensor of this call refers to no memory",
                "a GlobalTensor needs SetGlobalBuffer; a LocalTensor comes from AllocTensor, DeQue, or a TBuf "
                "after InitBuffer");
}

Operand operand_at(const Issuer& issuer, const void* pointer) { return global_operand(issuer, pointer, pointer); }

Operand operand_from(const Issuer& issuer, const ascsim_abi::Tensor& tensor) {
    if (!has_memory(tensor)) fail_without_memory(tensor);
    const auto space = tensor.space;
    if (space != Space::Gm) {
        const Address origin{tensor.origin};
        return {.space = space,
                .buffer = static_cast<BufferId>(tensor.buffer),
                .address = {tensor.address},
                .bounds = {origin, origin + Bytes(tensor.capacity)}};
    }
    Operand result = global_operand(issuer, reinterpret_cast<const void*>(tensor.address),
                                    reinterpret_cast<const void*>(tensor.origin));
    result.cache = tensor.position != 0 ? CachePolicy::Bypass : CachePolicy::Normal;
    return result;
}

Operand operand_from(const Issuer& issuer, const ascsim_abi::Operand& operand) {
    if (operand.tensor == nullptr) return {.dtype = operand.dtype};
    Operand result = operand_from(issuer, *operand.tensor);
    result.dtype = operand.dtype;
    result.block_stride = operand.block_stride;
    result.repeat_stride = operand.repeat_stride;
    return result;
}

void require_reachable(const Issuer& issuer, std::string_view who, const Operand& operand, AccessMode mode,
                       Range range) {
    const char* verb = mode == AccessMode::Read ? "reads" : "writes";
    if (operand.space == Space::Gm) {
        if (operand.bounds == Range{} || !AddressSpace::reach_of(operand.bounds).contains(range))
            fail_global(issuer, who, operand, verb, range);
        return;
    }
    const Bytes capacity = issuer.core_spec().capacity[index_of(operand.space)];
    const PipeManager& pipes = Worker::current()->block().pipes;
    if (Range{Address{0}, Address{0} + capacity}.contains(range)) {
        if (pipes.has_spills()) [[unlikely]]
            pipes.check_spill(fmt::format("{} {}", who, verb), operand, range);
        return;
    }
    pipes.check_overflow(fmt::format("{} {}", who, verb), operand, range);
    throw Fault(FaultKind::LocalOutOfBounds,
                fmt::format("{} {} bytes {} to {} of {}, which has {}", who, verb, range.begin.value,
                            range.end.value - 1, name_of(operand.space), capacity.value),
                "check the offset, the count and the strides: counts are in elements, and strides in 32-byte blocks");
}

bool holds_tensor_data(const Issuer& issuer, const Operand& operand) {
    const Allocation* allocation =
        operand.space == Space::Gm ? issuer.state().board.memory().find(operand.address) : nullptr;
    return allocation == nullptr || allocation->role != AllocationRole::Constant;
}

}  // namespace ascsim
