// The shapes, strides and formats of an aclnn interface.
#pragma once

#include "../../../vendor/acl/acl_base.h"
#include "../../../vendor/exe_graph/runtime/tensor.h"
#include "../../../vendor/graph/utils/type_utils.h"
#include "fast_vector.h"

namespace op {

constexpr uint64_t MAX_DIM_NUM = gert::Shape::kMaxDimNum;
using Strides = FVector<int64_t, MAX_DIM_NUM>;
using ShapeVector = Strides;
using Shape = gert::Shape;
using StorageShape = gert::StorageShape;
using Format = ge::Format;
using StorageFormat = gert::StorageFormat;
using Tensor = gert::Tensor;
using TensorPlacement = gert::TensorPlacement;

ASCSIM_EXPORT void ToShape(const int64_t* dims, uint64_t dimNum, Shape& shape);
inline void ToShape(const ShapeVector& dims, Shape& shape) { ToShape(dims.data(), dims.size(), shape); }
ASCSIM_EXPORT ShapeVector ToShapeVector(const Shape& shape);
ASCSIM_EXPORT void ToContiguousStrides(const Shape& shape, Strides& strides);
/// By NumPy's rule. False if the shapes do not go together.
ASCSIM_EXPORT bool BroadcastInferShape(const Shape& self, const Shape& other, Shape& broadcastShape);
inline bool CheckBroadcastShape(const Shape& self, const Shape& other) {
    Shape unused;
    return BroadcastInferShape(self, other, unused);
}
ASCSIM_EXPORT ge::AscendString ToString(const Strides& strides);
inline ge::AscendString ToString(const Shape& shape) { return ToString(ToShapeVector(shape)); }

constexpr uint32_t BIT_NUM_OF_ONE_BYTE = 8;
constexpr uint32_t BIT_THREE_BYTES = 24;
using ge::GetPrimaryFormat;
using ge::GetSubFormat;
using ge::HasC0Format;
using ge::HasSubFormat;
inline Format GetPrimaryFormat(Format format) { return static_cast<Format>(ge::GetPrimaryFormat(format)); }
inline int64_t GetC0Format(int32_t format) { return ge::GetC0Value(format); }
inline Format GetFormatFromSub(int32_t primary, int32_t sub) {
    return static_cast<Format>(ge::GetFormatFromSub(primary, sub));
}

/// Whether the elements lie in blocks, so that strides do not describe them.
inline bool IsPrivateFormat(Format format) {
    return format == ge::FORMAT_NC1HWC0 || format == ge::FORMAT_NC1HWC0_C04 || format == ge::FORMAT_NDC1HWC0 ||
           format == ge::FORMAT_FRACTAL_Z || format == ge::FORMAT_FRACTAL_Z_3D || format == ge::FORMAT_FRACTAL_NZ ||
           (format >= ge::FORMAT_FRACTAL_NZ_C0_16 && format <= ge::FORMAT_FRACTAL_NZ_C0_8);
}
inline Format ToOpFormat(aclFormat format) {
    return format == ACL_FORMAT_UNDEFINED ? ge::FORMAT_MAX : static_cast<Format>(format);
}
inline aclFormat ToAclFormat(Format format) {
    for (const Format plain : {ge::FORMAT_ND, ge::FORMAT_NC, ge::FORMAT_NCL, ge::FORMAT_NCHW, ge::FORMAT_NHWC,
                               ge::FORMAT_HWCN, ge::FORMAT_NCDHW, ge::FORMAT_NDHWC}) {
        if (format == plain || IsPrivateFormat(format)) return static_cast<aclFormat>(format);
    }
    return ACL_FORMAT_UNDEFINED;
}
inline Format ToFormat(const std::string& name) { return ge::TypeUtils::SerialStringToFormat(name); }
inline ge::AscendString ToString(Format format) {
    return ge::TypeUtils::FormatToAscendString(GetPrimaryFormat(format));
}

}  // namespace op
