#include "sim/driver/aclnn/placed_tensors.h"

#include <fmt/core.h>

#include "sim/host/aclnn/transfer.h"
#include "sim/include/vendor/opdev/tensor_view_utils.h"

namespace ascsim {

PlacedTensors::PlacedTensors(const AclnnCall& call, AddressSpace& memory) : memory_(memory) {
    for (const AclnnOperand& operand : call.operands) {
        for (std::size_t member = 0; operand.tensors && member < operand.tensors->size(); ++member)
            place(AclnnCall::name_of(operand, member), *(*operand.tensors)[member], operand.outline.output);
    }
}

void PlacedTensors::place(const std::string& name, const aclTensor& view, bool output) {
    if (view.storage->host || view.IsEmpty()) return;
    const Address first = addresses_[name] = memory_.storage().address_of(view.GetData());
    if (!memory_.covers(first) || memory_.find(first) == nullptr)
        throw AclnnRefusal{.message = fmt::format("'{}' is not in allocated device memory", name)};
    if (op::IsContiguous(&view)) return;

    check_view(memory_, view, fmt::format("the view '{}'", name));
    const Allocation* made = memory_.allocate("the copy of " + name, AllocationRole::Scratch,
                                              size_of(element_type(view.GetDataType()), view.Numel()));
    if (made == nullptr)
        throw Error(Code::Limit, fmt::format("the chip has no room for a contiguous copy of '{}'", name));
    addresses_[name] = made->range.begin;
    aclTensor copy = with_shape(view, view.GetViewShape());
    copy.storage = std::make_shared<aclStorage>(memory_.storage().at(made->range.begin));
    copy.SetViewOffset(0);
    transfer(memory_, view, copy);
    copies_.push_back({view, copy, output});
}

void PlacedTensors::finish() {
    for (const Copy& each : copies_) {
        if (each.output) transfer(memory_, each.copy, each.view);
        memory_.release(memory_.storage().address_of(each.copy.GetData()));
    }
}

}  // namespace ascsim
