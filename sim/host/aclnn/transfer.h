// Copies by the host between any two views of one shape. They take no simulated time.
#pragma once

#include <string>

#include "models/isa/dtype.h"
#include "models/memory/address_space.h"
#include "sim/host/acl/streams.h"
#include "sim/include/ascsim/host/opdev/tensor.h"

namespace ascsim {

/// Throws `unsupported` for a dtype that is not simulated.
DType element_type(op::DataType type);

/// Its elements are zeros.
aclTensor tensor_on_host(const op::Shape& shape, op::DataType type);

/// A contiguous view with this shape, which starts where the tensor does.
aclTensor with_shape(aclTensor tensor, const op::Shape& shape);

/// From a view's lowest element to past its highest, in bytes from its storage's address.
std::pair<std::int64_t, std::int64_t> reach_of_view(const aclTensor& view);

/// Throws AclnnRefusal if the view is not in live memory, and Error if it reaches outside it.
void check_view(AddressSpace& memory, const aclTensor& view, const std::string& name);

/// Converts the elements if the dtypes differ. What is uninitialised stays so. The views may overlap.
void transfer(AddressSpace& memory, const aclTensor& from, const aclTensor& to, TouchedBytes* touched = nullptr);

}  // namespace ascsim
