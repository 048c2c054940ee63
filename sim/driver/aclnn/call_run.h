// Turns the arguments of one aclnn call, or of one launch that a hand-written interface lists, into a run of its
// operator.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/memory/address_space.h"
#include "sim/config/value.h"
#include "sim/host/aclnn/interface.h"

namespace op {
struct OpArgContext;
}

namespace ascsim {

using TensorHandles = std::vector<std::shared_ptr<aclTensor>>;

/// What a call gives for one of the OpDef's tensors.
struct AclnnOperand {
    /// Its name and `output` are those that it has in the run.
    TensorOutline outline;
    /// Nothing if it is absent. Their views have the shapes that the kernel sees.
    std::optional<TensorHandles> tensors;
    /// The interface's own objects, which get the shapes that inference or the kernel decides.
    TensorHandles originals;
};

struct AclnnCall {
    /// The run file's `attrs`.
    Value attrs{.kind = Value::Kind::Map, .name = "attrs"};
    std::vector<AclnnOperand> operands;
    /// The run file's `count_absent`: a generated interface leaves a gap for an absent tensor.
    bool counts_absent = false;

    /// A member's name in the run.
    static std::string name_of(const AclnnOperand& operand, std::size_t member);
    /// The run file's `tensors`. Values that the host gives, or that the tiling function reads, go to files in
    /// `folder`. For inference the outputs have no shapes.
    Value tensors(AddressSpace& memory, const std::filesystem::path& folder, bool for_inference = false) const;
};

/// These throw AclnnRefusal.
AclnnCall describe_call(const AclnnInterface& interface, const void* const* arguments);
/// `outputs` has the names of the OpDef's outputs, in order.
AclnnCall describe_launch(const OperatorOutline& op, const std::vector<std::string>& outputs,
                          const op::OpArgContext& args);

}  // namespace ascsim
