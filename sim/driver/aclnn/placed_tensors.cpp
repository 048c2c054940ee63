#include "sim/driver/aclnn/placed_tensors.h"

#include <fmt/core.h>

namespace ascsim {
namespace {

/// From its lowest element to past its highest.
Range reach_of_view(const AclnnTensor& view, Address first) {
    const DType type = dtype_of(view.type);
    Range reach{first, first + size_of(type, 1)};
    for (std::size_t axis = 0; axis < view.shape.size(); ++axis) {
        Address& end = view.strides[axis] < 0 ? reach.begin : reach.end;
        end = end + size_of(type) * ((view.shape[axis] - 1) * view.strides[axis]);
    }
    return reach;
}

}  // namespace

PlacedTensors::PlacedTensors(const RunSpec& run, const AclnnCall& call, AddressSpace& memory) : memory_(memory) {
    for (const TensorSpec* tensor : run.all_tensors()) {
        const auto found = call.placed.find(tensor->name);
        if (found == call.placed.end() || tensor->elements() == 0) continue;
        const AclnnTensor& view = found->second->tensor;
        const Address first = memory.storage().address_of(view.data) + size_of(tensor->dtype, view.offset);
        const Allocation* home = memory.covers(first) ? memory.find(first) : nullptr;
        if (home == nullptr)
            throw AclnnRefusal{.message = fmt::format("'{}' is not in live device memory", tensor->name)};
        addresses_[tensor->name] = first;
        if (view.is_contiguous()) continue;

        if (bits_of(tensor->dtype) < 8)
            throw Error(Code::Unsupported, fmt::format("'{}' is a strided view of 4-bit elements", tensor->name));
        if (!home->range.contains(reach_of_view(view, first)))
            throw Error(Code::GmOutOfBounds, fmt::format("the view '{}' reaches outside {}", tensor->name, home->name));
        const Allocation* copy =
            memory.allocate("the copy of " + tensor->name, AllocationRole::Scratch, tensor->size());
        if (copy == nullptr)
            throw Error(Code::Limit, fmt::format("the chip has no room for a contiguous copy of '{}'", tensor->name));
        addresses_[tensor->name] = copy->range.begin;
        transfer(copies_.emplace_back(Copy{view, first, copy->range.begin, tensor->output}), false);
    }
}

void PlacedTensors::transfer(const Copy& copy, bool back) const {
    const AclnnTensor& view = copy.view;
    const Bytes width = size_of(dtype_of(view.type));
    Storage& storage = memory_.storage();
    for (std::int64_t position = 0, count = view.elements(); position < count; ++position) {
        std::int64_t offset = 0;
        std::int64_t rest = position;
        for (std::size_t axis = view.shape.size(); axis-- > 0; rest /= view.shape[axis])
            offset += rest % view.shape[axis] * view.strides[axis];
        const Address in_view = copy.first + width * offset;
        const Address in_copy = copy.copy + width * position;
        const Address from = back ? in_copy : in_view;
        storage.copy_from(back ? in_view : in_copy, storage, {from, from + width});
    }
}

void PlacedTensors::finish() {
    for (const Copy& copy : copies_) {
        if (copy.output) transfer(copy, true);
        memory_.release(copy.copy);
    }
}

}  // namespace ascsim
