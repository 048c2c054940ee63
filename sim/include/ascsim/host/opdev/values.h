// The scalars, arrays and lists that aclnn calls take.
#pragma once

#include <cstring>

#include "../../../vendor/aclnn/acl_meta.h"
#include "../../../vendor/opdev/bfloat16.h"
#include "../../../vendor/opdev/fp16_t.h"
#include "fast_vector.h"
#include "type_rules.h"

namespace op {

struct Object {};

namespace internal {

template <class T>
constexpr DataType TypeOf() {
    if (std::is_same_v<T, bool>) return ge::DT_BOOL;
    if (std::is_same_v<T, fp16_t>) return ge::DT_FLOAT16;
    if (std::is_same_v<T, bfloat16>) return ge::DT_BF16;
    if (std::is_same_v<T, complex64>) return ge::DT_COMPLEX64;
    if (std::is_same_v<T, complex128>) return ge::DT_COMPLEX128;
    if (std::is_floating_point_v<T>) return sizeof(T) == sizeof(float) ? ge::DT_FLOAT : ge::DT_DOUBLE;
    constexpr bool kSigned = !std::is_unsigned_v<T>;
    if (sizeof(T) == 1) return kSigned ? ge::DT_INT8 : ge::DT_UINT8;
    if (sizeof(T) == 2) return kSigned ? ge::DT_INT16 : ge::DT_UINT16;
    if (sizeof(T) == 4) return kSigned ? ge::DT_INT32 : ge::DT_UINT32;
    return kSigned ? ge::DT_INT64 : ge::DT_UINT64;
}

}  // namespace internal
}  // namespace op

template <class T>
class aclArray : public op::Object {
public:
    aclArray(const T* value, uint64_t size) : values_(value, value + size) {}

    T& operator[](uint64_t i) { return values_.data()[i]; }
    const T& operator[](uint64_t i) const { return values_.data()[i]; }
    uint64_t Size() const { return values_.size(); }
    const T* GetData() const { return values_.data(); }
    ge::AscendString ToString() const {
        std::string text;
        for (const T each : values_) {
            if (!text.empty()) text += ", ";
            if constexpr (std::is_pointer_v<T>) {
                text += each == nullptr ? "null" : each->ToString().GetString();
            } else {
                text += std::to_string(static_cast<std::conditional_t<std::is_integral_v<T>, int64_t, double>>(each));
            }
        }
        return ("[" + text + "]").c_str();
    }

private:
    op::FVector<T> values_;
};

// clang-format off
struct aclBoolArray : aclArray<bool> { using aclArray::aclArray; };
struct aclIntArray : aclArray<int64_t> { using aclArray::aclArray; };
struct aclFloatArray : aclArray<float> { using aclArray::aclArray; };
struct aclFp16Array : aclArray<op::fp16_t> { using aclArray::aclArray; };
struct aclBf16Array : aclArray<op::bfloat16> { using aclArray::aclArray; };
// clang-format on

struct aclScalar : op::Object {
    aclScalar(const void* data, op::DataType dataType) : type_(dataType) {
        std::memcpy(bytes_, data, static_cast<size_t>(op::CalcShapeBytes(1, dataType, true)));
    }

    const void* GetData() const { return bytes_; }
    uint64_t Size() const { return op::TypeSize(type_); }
    op::DataType GetDataType() const { return type_; }

    /// What is smaller than a float's epsilon counts as false.
    bool ToBool() const { return !(std::abs(ToComplex128()) < std::numeric_limits<float>::epsilon()); }
    float ToFloat() const { return To<float>(); }
    double ToDouble() const { return To<double>(); }
    int8_t ToInt8() const { return To<int8_t>(); }
    int16_t ToInt16() const { return To<int16_t>(); }
    int32_t ToInt32() const { return To<int32_t>(); }
    int64_t ToInt64() const { return To<int64_t>(); }
    uint8_t ToUint8() const { return To<uint8_t>(); }
    uint16_t ToUint16() const { return To<uint16_t>(); }
    uint32_t ToUint32() const { return To<uint32_t>(); }
    uint64_t ToUint64() const { return To<uint64_t>(); }
    op::fp16_t ToFp16() const { return To<op::fp16_t>(); }
    op::bfloat16 ToBf16() const { return To<op::bfloat16>(); }
    op::complex64 ToComplex64() const { return To<op::complex64>(); }
    op::complex128 ToComplex128() const { return To<op::complex128>(); }
    ge::AscendString ToString() const { return std::to_string(ToDouble()).c_str(); }

    /// Whether T cannot hold the value. A floating-point type holds the infinities and NaN, and an unsigned type takes
    /// a negative integer whose magnitude fits.
    template <class T>
    bool CheckOverflows() const {
        constexpr op::DataType kType = op::internal::TypeOf<T>();
        const op::complex128 value = ToComplex128();
        if (value.imag() != 0 && !op::IsComplexType(kType)) return true;
        if constexpr (std::is_same_v<T, bool>) {
            return false;
        } else if constexpr (std::is_integral_v<T>) {
            const auto most = static_cast<double>(std::numeric_limits<T>::max());
            const bool wraps = std::is_unsigned_v<T> && op::IsIntegralType(type_);
            const double least = wraps ? -most : static_cast<double>(std::numeric_limits<T>::min());
            return !(value.real() >= least && value.real() <= most);
        } else {
            const T narrowed = To<T>();
            return std::isfinite(std::abs(value)) &&
                   !std::isfinite(std::abs(aclScalar(&narrowed, kType).ToComplex128()));
        }
    }

private:
    template <class T>
    T To() const {
        T value{};
        op::internal::ConvertElements(bytes_, type_, &value, op::internal::TypeOf<T>(), 1);
        return value;
    }

    alignas(double) unsigned char bytes_[sizeof(op::complex128)] = {};
    op::DataType type_;
};

/// It does not own its members.
template <class Member>
struct aclList : aclArray<Member*> {
    aclList(const Member* const* members, uint64_t size)
        : aclArray<Member*>(const_cast<Member* const*>(members), size) {}

    Member*& operator[](uint64_t i) { return aclArray<Member*>::operator[](i); }
    const Member* operator[](uint64_t i) const { return this->GetData()[i]; }
};

// clang-format off
struct aclScalarList : aclList<aclScalar> { using aclList::aclList; };
struct aclTensorList : aclList<aclTensor> { using aclList::aclList; };
// clang-format on
