// The one table of element types.
// Kernel headers include this file too, so it is C++17 and needs nothing else of the model.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// X(enumerator, bits, kind, name in Ascend C, name in a run file, code in a .npy file, name in the host's framework)
#define ASCSIM_DTYPES(X)                                                          \
    X(None, 8, Other, "an unknown type", "", "", DT_UNDEFINED)                    \
    X(Bool, 8, Other, "bool", "bool", "b1", DT_BOOL)                              \
    X(Int4, 4, Signed, "int4b_t", "int4", "", DT_INT4)                            \
    X(Int8, 8, Signed, "int8_t", "int8", "i1", DT_INT8)                           \
    X(Uint8, 8, Unsigned, "uint8_t", "uint8", "u1", DT_UINT8)                     \
    X(Int16, 16, Signed, "int16_t", "int16", "i2", DT_INT16)                      \
    X(Uint16, 16, Unsigned, "uint16_t", "uint16", "u2", DT_UINT16)                \
    X(Int32, 32, Signed, "int32_t", "int32", "i4", DT_INT32)                      \
    X(Uint32, 32, Unsigned, "uint32_t", "uint32", "u4", DT_UINT32)                \
    X(Int64, 64, Signed, "int64_t", "int64", "i8", DT_INT64)                      \
    X(Uint64, 64, Unsigned, "uint64_t", "uint64", "u8", DT_UINT64)                \
    X(Half, 16, Real, "half", "half", "f2", DT_FLOAT16)                           \
    X(Bfloat16, 16, Real, "bfloat16_t", "bfloat16", "V2", DT_BF16)                \
    X(Float, 32, Real, "float", "float", "f4", DT_FLOAT)                          \
    X(Double, 64, Real, "double", "double", "f8", DT_DOUBLE)                      \
    X(Complex32, 32, Complex, "complex32", "complex32", "", DT_COMPLEX32)         \
    X(Complex64, 64, Complex, "complex64", "complex64", "c8", DT_COMPLEX64)       \
    X(Complex128, 128, Complex, "complex128", "complex128", "c16", DT_COMPLEX128) \
    X(Fp8E4M3, 8, Quantised, "fp8_e4m3fn_t", "fp8_e4m3fn", "", DT_FLOAT8_E4M3FN)  \
    X(Fp8E5M2, 8, Quantised, "fp8_e5m2_t", "fp8_e5m2", "", DT_FLOAT8_E5M2)        \
    X(Fp8E8M0, 8, Quantised, "fp8_e8m0_t", "fp8_e8m0", "", DT_FLOAT8_E8M0)        \
    X(Hifloat8, 8, Quantised, "hifloat8_t", "hifloat8", "", DT_HIFLOAT8)          \
    X(Fp4E2M1, 4, Quantised, "fp4x2_e2m1_t", "fp4_e2m1", "", DT_FLOAT4_E2M1)      \
    X(Fp4E1M2, 4, Quantised, "fp4x2_e1m2_t", "fp4_e1m2", "", DT_FLOAT4_E1M2)      \
    X(Uint1, 1, Unsigned, "uint1b_t", "uint1", "", DT_UINT1)

namespace ascsim {

#define ASCSIM_DTYPE_ENUMERATOR(type, ...) type,
enum class DType : uint8_t { ASCSIM_DTYPES(ASCSIM_DTYPE_ENUMERATOR) };
#undef ASCSIM_DTYPE_ENUMERATOR

struct DTypeRow {
    /// Quantised is a floating-point type of 8 or 4 bits, which the vector unit only converts and moves.
    enum class Kind : uint8_t { Other, Signed, Unsigned, Real, Complex, Quantised };

    DType type;
    Kind kind;
    int bits;
    const char* name;
    /// These two are empty for a type that such a file cannot name.
    const char* run_file_name;
    const char* npy_code;
};

#define ASCSIM_DTYPE_ROW(type, bits, kind, name, run_file_name, npy_code, framework_name) \
    {DType::type, DTypeRow::Kind::kind, bits, name, run_file_name, npy_code},
/// In the order of DType.
inline constexpr DTypeRow kDTypeRows[] = {ASCSIM_DTYPES(ASCSIM_DTYPE_ROW)};
#undef ASCSIM_DTYPE_ROW
inline constexpr size_t kDTypeCount = sizeof(kDTypeRows) / sizeof(DTypeRow);

}  // namespace ascsim
