// Sets of element types, and the usual ones by name.
// Kernel headers include this file too, so it is C++17 and needs nothing else of the model.
#pragma once

#include "dtype_table.h"
#include "enum_set.h"

namespace ascsim {

using DTypeSet = EnumSet<DType>;
static_assert(kDTypeCount <= 32);

inline constexpr DTypeSet kRealTypes{DType::Half, DType::Float};
inline constexpr DTypeSet kByteTypes{DType::Int8, DType::Uint8};
inline constexpr DTypeSet kShortTypes{DType::Int16, DType::Uint16};
inline constexpr DTypeSet kIntegerTypes = kShortTypes | DTypeSet{DType::Int32, DType::Uint32};
inline constexpr DTypeSet kArithmeticTypes = kRealTypes | DTypeSet{DType::Int16, DType::Int32};
inline constexpr DTypeSet kFp8Types{DType::Fp8E4M3, DType::Fp8E5M2};
inline constexpr DTypeSet kFp4Types{DType::Fp4E2M1, DType::Fp4E1M2};
/// For operations that only move bits.
inline constexpr DTypeSet kMovableTypes = kIntegerTypes | kRealTypes | DTypeSet{DType::Bfloat16};
inline constexpr DTypeSet kLongTypes{DType::Int64, DType::Uint64};
inline constexpr DTypeSet kComplexTypes{DType::Complex32, DType::Complex64};

}  // namespace ascsim
