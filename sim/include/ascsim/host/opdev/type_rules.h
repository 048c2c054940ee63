// The element types of an aclnn interface: their classes, sizes and promotion.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>

#include "../../../vendor/acl/acl_base.h"
#include "../../../vendor/graph/utils/type_utils.h"

namespace op {

using DataType = ge::DataType;
constexpr uint32_t kDataTypeSizeBitOffset = ge::kDataTypeSizeBitOffset;

inline bool CheckType(DataType dtype, const std::initializer_list<DataType>& validTypes) {
    for (const DataType each : validTypes) {
        if (each == dtype) return true;
    }
    return false;
}

inline bool IsComplexType(DataType type) {
    return CheckType(type, {ge::DT_COMPLEX32, ge::DT_COMPLEX64, ge::DT_COMPLEX128});
}
inline bool IsFloatingType(DataType type) {
    return CheckType(type, {ge::DT_FLOAT16, ge::DT_BF16, ge::DT_FLOAT, ge::DT_DOUBLE}) ||
           (type >= ge::DT_HIFLOAT8 && type <= ge::DT_FLOAT4_E1M2);
}
inline bool IsIntegralType(DataType type, bool includeBool = false) {
    return (includeBool && type == ge::DT_BOOL) ||
           CheckType(type, {ge::DT_INT8, ge::DT_UINT8, ge::DT_INT16, ge::DT_UINT16, ge::DT_INT32, ge::DT_UINT32,
                            ge::DT_INT64, ge::DT_UINT64});
}
inline bool IsRealNumberType(DataType type) { return IsIntegralType(type) || IsFloatingType(type); }
inline bool IsNumberType(DataType type) {
    return IsRealNumberType(type) ||
           CheckType(type, {ge::DT_COMPLEX64, ge::DT_COMPLEX128, ge::DT_QINT8, ge::DT_QUINT8, ge::DT_QINT32});
}
inline bool IsBasicType(DataType type) {
    return type < ge::DT_HIFLOAT8 && (IsNumberType(type) || type == ge::DT_QINT16 || type == ge::DT_QUINT16);
}

/// A result keeps its class or moves up, in the order bool, integer, floating point, complex.
inline bool CanCast(DataType from, DataType to) {
    if (IsComplexType(from)) return IsComplexType(to);
    return to == ge::DT_BOOL ? from == to : !(IsFloatingType(from) && IsIntegralType(to));
}

/// As in PyTorch. DT_UNDEFINED if the two have no common type.
ASCSIM_EXPORT DataType PromoteType(DataType a, DataType b);

/// In bytes, or kDataTypeSizeBitOffset plus the bits of a type that is narrower than a byte.
inline size_t TypeSize(DataType type) {
    constexpr size_t kWidest = 16;
    const int size = ge::GetSizeByDataType(type);
    return size > 0 ? static_cast<size_t>(size) : kWidest;
}
inline int64_t CalcShapeBytes(int64_t size, DataType type, bool ceil = false) {
    const auto width = static_cast<int64_t>(TypeSize(type));
    return width < kDataTypeSizeBitOffset ? size * width
                                          : (size * (width - kDataTypeSizeBitOffset) + (ceil ? 7 : 0)) / 8;
}

constexpr DataType ToOpDataType(aclDataType type) {
    return type == ACL_DT_UNDEFINED ? ge::DT_UNDEFINED : static_cast<DataType>(type);
}
inline aclDataType ToAclDataType(DataType type) {
    const bool known = IsRealNumberType(type) || IsComplexType(type) ||
                       CheckType(type, {ge::DT_BOOL, ge::DT_STRING, ge::DT_INT4, ge::DT_UINT1});
    return known ? static_cast<aclDataType>(type) : ACL_DT_UNDEFINED;
}
inline DataType ToDataType(const std::string& name) { return ge::TypeUtils::SerialStringToDataType(name); }
inline ge::AscendString ToString(DataType type) { return ge::TypeUtils::DataTypeToAscendString(type); }
ASCSIM_EXPORT ge::AscendString ToString(const std::initializer_list<DataType>& types);

namespace internal {
/// As the Cast operator does: a fraction is cut off, and a floating-point result is rounded to the nearest.
ASCSIM_EXPORT void ConvertElements(const void* from, DataType fromType, void* to, DataType toType, uint64_t count);
}  // namespace internal

}  // namespace op
