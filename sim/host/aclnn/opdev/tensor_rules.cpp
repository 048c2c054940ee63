// The rules for dtypes, shapes and strides that the opdev headers declare.
#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"
#include "sim/host/aclnn/transfer.h"
#include "sim/include/vendor/opdev/tensor_view_utils.h"

namespace op {
namespace {

/// Each type holds those before it, but for the pairs of equal width.
constexpr std::array kPromotionOrder{ge::DT_BOOL,  ge::DT_UINT8,   ge::DT_INT8, ge::DT_INT16, ge::DT_INT32,
                                     ge::DT_INT64, ge::DT_FLOAT16, ge::DT_BF16, ge::DT_FLOAT, ge::DT_DOUBLE};

DataType real_part_of(DataType type) {
    if (!IsComplexType(type)) return type;
    return type == ge::DT_COMPLEX32 ? ge::DT_FLOAT16 : type == ge::DT_COMPLEX64 ? ge::DT_FLOAT : ge::DT_DOUBLE;
}

/// The stride and the extent of each axis that has several elements, the outermost first.
using SteppedAxes = std::vector<std::pair<int64_t, int64_t>>;

SteppedAxes stepped_axes(const aclTensor& tensor) {
    SteppedAxes axes;
    for (size_t axis = 0; axis < tensor.GetViewStrides().size(); ++axis) {
        if (tensor.GetViewShape()[axis] != 1)
            axes.emplace_back(tensor.GetViewStrides()[axis], tensor.GetViewShape()[axis]);
    }
    return axes;
}

bool has_no_gaps(const SteppedAxes& axes) {
    int64_t step = 1;
    for (size_t axis = axes.size(); axis-- > 0; step *= axes[axis].second) {
        if (axes[axis].first != step) return false;
    }
    return true;
}

}  // namespace

DataType PromoteType(DataType a, DataType b) {
    if (a == b) return a;
    if (CheckType(a, {ge::DT_UINT16, ge::DT_UINT32, ge::DT_UINT64}) &&
        CheckType(b, {ge::DT_COMPLEX64, ge::DT_COMPLEX128}))
        return a == ge::DT_UINT64 ? ge::DT_COMPLEX128 : b;
    if (IsComplexType(a) || IsComplexType(b)) {
        const DataType part = PromoteType(real_part_of(a), real_part_of(b));
        if (part == ge::DT_UNDEFINED) return part;
        return part == ge::DT_FLOAT16 ? ge::DT_COMPLEX32 : part == ge::DT_FLOAT ? ge::DT_COMPLEX64 : ge::DT_COMPLEX128;
    }
    const auto* const first = std::ranges::find(kPromotionOrder, a);
    const auto* const second = std::ranges::find(kPromotionOrder, b);
    const auto* const wider = std::max(first, second);
    if (wider == kPromotionOrder.end()) return ge::DT_UNDEFINED;
    const bool same_width = *std::min(first, second) != ge::DT_BOOL && TypeSize(a) == TypeSize(b);
    return same_width && IsFloatingType(a) == IsFloatingType(b) ? wider[1] : *wider;
}

ge::AscendString ToString(const std::initializer_list<DataType>& types) {
    std::vector<std::string> names;
    for (const DataType type : types) names.emplace_back(ToString(type).GetString());
    return fmt::format("[{}]", ascsim::join(names)).c_str();
}

ge::AscendString ToString(const Strides& strides) {
    std::vector<std::string> numbers;
    for (const int64_t stride : strides) numbers.push_back(std::to_string(stride));
    return fmt::format("[{}]", ascsim::join(numbers)).c_str();
}

void ToShape(const int64_t* dims, uint64_t dimNum, Shape& shape) {
    shape = {};
    for (uint64_t axis = 0; axis < dimNum; ++axis) shape.AppendDim(dims[axis]);
}

ShapeVector ToShapeVector(const Shape& shape) {
    ShapeVector extents(shape.GetDimNum());
    for (size_t axis = 0; axis < extents.size(); ++axis) extents[axis] = shape[axis];
    return extents;
}

void ToContiguousStrides(const Shape& shape, Strides& strides) {
    strides.assign(shape.GetDimNum(), 1);
    for (size_t axis = strides.size(); axis-- > 1;) strides[axis - 1] = strides[axis] * shape[axis];
}

bool BroadcastInferShape(const Shape& self, const Shape& other, Shape& broadcastShape) {
    const bool is_longer = self.GetDimNum() >= other.GetDimNum();
    Shape result = is_longer ? self : other;
    const Shape& shorter = is_longer ? other : self;
    for (size_t axis = 0; axis < shorter.GetDimNum(); ++axis) {
        int64_t& extent = result[axis + result.GetDimNum() - shorter.GetDimNum()];
        if (extent == 1) extent = shorter[axis];
        if (shorter[axis] != 1 && shorter[axis] != extent) return false;
    }
    broadcastShape = result;
    return true;
}

bool IsContiguous(const aclTensor* tensor) {
    return tensor == nullptr || IsPrivateFormat(GetPrimaryFormat(tensor->GetStorageFormat())) || tensor->IsEmpty() ||
           has_no_gaps(stepped_axes(*tensor));
}

bool CanPickViewAsContiguous(const aclTensor* tensor) {
    SteppedAxes axes = stepped_axes(*tensor);
    std::ranges::sort(axes, std::greater{});
    return has_no_gaps(axes);
}

bool CanPickViewAsContiguous(std::initializer_list<const aclTensor*> tensorList) {
    return std::ranges::all_of(tensorList, [&](const aclTensor* each) {
        const aclTensor& first = **tensorList.begin();
        return each->GetViewShape() == first.GetViewShape() && each->GetViewStrides() == first.GetViewStrides() &&
               CanPickViewAsContiguous(each);
    });
}

bool Validate(const aclTensor* tensor) {
    if (tensor->GetViewStrides().size() != tensor->GetViewShape().GetDimNum()) return false;
    const auto [low, high] = ascsim::reach_of_view(*tensor);
    return low >= 0 && high <= CalcShapeBytes(tensor->GetStorageOffset() + tensor->Size(), tensor->GetDataType(), true);
}

}  // namespace op

ge::AscendString aclTensor::ToString() const {
    return fmt::format("a tensor of {} in the format {}, with the shape {}, the strides {} and the offset {}",
                       op::ToString(type_).GetString(), op::ToString(storage_format_).GetString(),
                       op::ToString(view_shape_).GetString(), op::ToString(strides_).GetString(), offset_)
        .c_str();
}
