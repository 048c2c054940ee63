#include "sim/driver/pipeline/device_arguments.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "sim/base/process.h"
#include "sim/data/tensor_data.h"

namespace ascsim {
namespace {

bool starts_as_zeros(const TensorSpec& tensor) {
    if (tensor.contents != Contents::Constant) return false;
    std::array<std::byte, kWidestElement> element{};
    store_value(tensor.values.front(), tensor.dtype, element.data());
    return element == decltype(element){};
}

}  // namespace

DeviceArguments::DeviceArguments(AddressSpace& memory, const Binding& binding, const Settings& settings)
    : memory_(memory), settings_(settings) {
    for (const BoundParameter& parameter : binding.parameters) {
        if (parameter.tensor == nullptr) continue;
        for (const TensorSpec& tensor : parameter.tensor->tensors) {
            if (tensor.output && tensor.same_as) shared_with_outputs_.insert(tensor.same_as->name);
        }
    }
    addresses_.reserve(binding.parameters.size());
    for (const BoundParameter& parameter : binding.parameters) {
        if (parameter.role == ParameterRole::ByValue) {
            pointers_.push_back(parameter.bytes.data());
        } else {
            pointers_.push_back(&addresses_.emplace_back(place(parameter)));
        }
    }
    system_workspace_ =
        storage().at(allocate("system workspace", AllocationRole::Scratch, settings.system_workspace).begin);
}

std::span<std::byte> DeviceArguments::bytes_of(const TensorSpec& tensor) const {
    return {storage().at(range_of(tensor).begin), static_cast<std::size_t>(tensor.size().value)};
}

Range DeviceArguments::allocate(const std::string& name, AllocationRole role, Bytes size) {
    const Allocation* allocation = nullptr;
    try {
        allocation = memory_.allocate(name, role, size);
    } catch (const std::bad_alloc&) {
        throw Error(out_of_host_memory(fmt::format("{} ({} bytes)", name, size.value)));
    }
    if (allocation == nullptr) {
        throw Error(Code::Limit,
                    fmt::format("the chip's global memory has no room for {} ({} bytes)", name, size.value));
    }
    allocated_.push_back(allocation->range.begin);
    return allocation->range;
}

void DeviceArguments::release() {
    for (const Address begin : std::exchange(allocated_, {})) memory_.release(begin);
}

void* DeviceArguments::place(const BoundParameter& parameter) {
    if (parameter.role == ParameterRole::Tiling) return place_bytes("tiling", parameter.bytes);
    if (parameter.role == ParameterRole::Workspace) {
        if (settings_.placed_workspace) return storage().at(*settings_.placed_workspace);
        const Range range = allocate("workspace", AllocationRole::Scratch, settings_.user_workspace);
        if (settings_.values) memory_.storage().scramble_sparsely(range);
        return storage().at(range.begin);
    }
    if (parameter.role == ParameterRole::ReportedShapes) {
        std::byte* const start =
            storage().at(allocate("the outputs' shapes", AllocationRole::Scratch, Bytes(parameter.bytes.size())).begin);
        reported_shapes_ = {start, parameter.bytes.size()};
        return start;
    }
    if (parameter.tensor == nullptr || parameter.tensor->absent()) return nullptr;
    void* const address =
        parameter.tensor->is_list ? place_list(*parameter.tensor) : place_tensor(parameter.tensor->tensors.front());
    for (const TensorSpec& tensor : parameter.tensor->tensors) {
        if (settings_.values && !parameter.preset.empty()) preset_tensor(tensor, parameter.preset);
    }
    return address;
}

void DeviceArguments::preset_tensor(const TensorSpec& tensor, const std::string& number) {
    TensorSpec constant = tensor;
    constant.contents = Contents::Constant;
    constant.values = {
        {.kind = Value::Kind::Scalar, .text = number, .path = "InitValue", .where = tensor.source.where}};
    memory_.storage().clear(range_of(tensor));
    if (!starts_as_zeros(constant)) fill_tensor(constant, settings_.seed, bytes_of(tensor));
}

void DeviceArguments::fill(const TensorSpec& tensor) {
    Storage& storage = memory_.storage();
    const Range range = range_of(tensor);
    if (tensor.contents == Contents::Uninit)
        return tensor.output ? storage.scramble(range) : storage.scramble_sparsely(range);
    if (starts_as_zeros(tensor)) return;
    storage.will_fill(range);
    fill_tensor(tensor, settings_.seed, bytes_of(tensor));
}

void* DeviceArguments::place_bytes(const std::string& name, std::span<const std::byte> bytes) {
    std::byte* start = storage().at(allocate(name, AllocationRole::Constant, Bytes(bytes.size())).begin);
    std::ranges::copy(bytes, start);
    return start;
}

void* DeviceArguments::place_tensor(const TensorSpec& tensor) {
    // An operator that works in place takes one tensor as both an input and an output, and `same_as` gives it two
    // names.
    const TensorSpec& owner = tensor.same_as ? *tensor.same_as : tensor;
    if (const auto placed = settings_.placed_tensors.find(owner.name); placed != settings_.placed_tensors.end()) {
        ranges_[owner.name] = {placed->second, placed->second + owner.size()};
    } else if (!ranges_.contains(owner.name)) {
        const bool is_workspace = role_by_name(owner.name, true) == ParameterRole::Workspace;
        const AllocationRole role = owner.output || shared_with_outputs_.contains(owner.name) ? AllocationRole::Output
                                    : is_workspace                                            ? AllocationRole::Scratch
                                                                                              : AllocationRole::Input;
        ranges_[owner.name] = allocate(owner.name, role, owner.size());
        if (settings_.values) fill(owner);
    }
    const auto begin = range_of(owner).begin;
    ranges_[tensor.name] = {begin, begin + tensor.size()};
    return storage().at(begin);
}

/// Kernels take a list's descriptor apart by hand, so its 64-bit words lie as on the chip: the byte offset of the
/// pointers; for each tensor its rank, with the list's length in the upper half, and its extents; then the pointers.
void* DeviceArguments::place_list(const TensorArgument& list) {
    constexpr std::uint64_t kNoExtent = 0xffffffff;
    std::vector<std::uint64_t> words{0};
    for (const TensorSpec& tensor : list.tensors) {
        words.push_back(tensor.shape.size() | std::uint64_t{list.tensors.size()} << 32);
        words.insert(words.end(), tensor.shape.begin(), tensor.shape.end());
        if (tensor.shape.empty()) words.push_back(kNoExtent);
    }
    words.front() = words.size() * sizeof(std::uint64_t);
    for (const TensorSpec& tensor : list.tensors)
        words.push_back(reinterpret_cast<std::uintptr_t>(place_tensor(tensor)));
    return place_bytes("the descriptor of " + list.name, std::as_bytes(std::span(words)));
}

}  // namespace ascsim
