// What the table of element types says about each.
#pragma once

#include <cstdint>
#include <string_view>

#include "models/isa/dtype_sets.h"
#include "models/isa/units.h"

namespace ascsim {

constexpr const DTypeRow& row_of(DType type) { return kDTypeRows[index_of(type)]; }

constexpr int bits_of(DType type) { return row_of(type).bits; }
/// The bytes that `count` packed elements take.
constexpr Bytes size_of(DType type, std::int64_t count = 1) { return Bytes(divide_up(count * bits_of(type), 8)); }
/// The type's name in Ascend C source.
constexpr std::string_view name_of(DType type) { return row_of(type).name; }
constexpr bool is_real(DType type) {
    return row_of(type).kind == DTypeRow::Kind::Real || row_of(type).kind == DTypeRow::Kind::Quantised;
}
constexpr bool is_signed_integer(DType type) { return row_of(type).kind == DTypeRow::Kind::Signed; }
constexpr bool is_complex(DType type) { return row_of(type).kind == DTypeRow::Kind::Complex; }
/// The type of a complex number's two parts, of which the real one comes first. Any other type is its own part.
constexpr DType part_of(DType type) {
    if (!is_complex(type)) return type;
    return type == DType::Complex32 ? DType::Half : type == DType::Complex64 ? DType::Float : DType::Double;
}

}  // namespace ascsim
