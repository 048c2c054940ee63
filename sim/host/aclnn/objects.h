// The tensors, scalars, arrays and lists that a program makes for aclnn calls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "models/isa/dtype.h"
#include "sim/include/vendor/aclnn/acl_meta.h"

namespace ascsim {

DType dtype_of(aclDataType type);

struct AclnnTensor {
    std::vector<std::int64_t> shape, strides, storage_shape;
    /// In elements, as the strides are.
    std::int64_t offset = 0;
    aclDataType type = ACL_DT_UNDEFINED;
    aclFormat format = ACL_FORMAT_ND;
    void* data = nullptr;

    std::int64_t elements() const;
    bool is_contiguous() const;
    /// Gives it this shape, with the strides of a contiguous tensor.
    void reshape(std::vector<std::int64_t> extents);
};

/// Any of them. The handle that the program holds is its address.
struct AclnnObject {
    enum class Kind : std::uint8_t { Tensor, TensorList, Scalar, ScalarList, IntArray, FloatArray, BoolArray };

    Kind kind = Kind::Tensor;
    AclnnTensor tensor;
    /// The elements of a scalar or an array.
    DType dtype = DType::None;
    std::vector<std::byte> bytes;
    std::vector<std::shared_ptr<AclnnObject>> members;
};

/// Null unless the handle is a living object of this kind. It outlives the program's destroying it.
std::shared_ptr<AclnnObject> aclnn_object(const void* handle, AclnnObject::Kind kind);

}  // namespace ascsim
