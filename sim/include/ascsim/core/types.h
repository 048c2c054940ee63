// The enumerations and element types that every part of the Ascend C API shares.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>

#include "ascsim/abi.h"
#include "ascsim/core/constants.h"
#include "ascsim/core/half.h"
#include "ascsim/dialect.h"
#include "ascsim/isa/narrow_float.h"

#ifdef ASCSIM_VECTOR_FUNCTIONS
#include "ascsim/core/tiny_types.h"
#endif

/// Our own functions never touch a simulated memory through a pointer, so they need no access hooks.
#define ASCSIM_FN __attribute__((annotate("ascsim.unhooked"))) inline

using float16_t = half;
using float32_t = float;

enum pipe_t { PIPE_S, PIPE_V, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_ALL, PIPE_FIX = 10 };
enum event_t { EVENT_ID0, EVENT_ID1, EVENT_ID2, EVENT_ID3, EVENT_ID4, EVENT_ID5, EVENT_ID6, EVENT_ID7 };

namespace AscendC {

/// Tensors of it are packed, two elements to a byte, the low one first.
struct int4b_t {
    int8_t storage;

    int4b_t() = default;
    constexpr int4b_t(int value) : storage(static_cast<int8_t>(((value & 15) ^ 8) - 8)) {}
    constexpr operator int8_t() const { return storage; }
};

enum class TPosition : uint8_t {
    GM,
    A1,
    A2,
    B1,
    B2,
    C1,
    C2,
    CO1,
    CO2,
    VECIN,
    VECOUT,
    VECCALC,
    LCM = VECCALC,
    SPM,
    SHM = SPM,
    TSCM,
    C2PIPE2GM,
    C2PIPE2LOCAL,
    MAX,
};
using QuePosition = TPosition;

enum class Hardware : uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS, FIXBUF, MAX };
enum class CacheMode : uint8_t {
    CACHE_MODE_DISABLE = 0,
    CACHE_MODE_NORMAL = 1,
    CACHE_MODE_LAST = 2,
    CACHE_MODE_PERSISTENT = 4
};
enum class CacheRwMode { READ = 1, WRITE = 2, RW = 3 };

using TEventID = int8_t;
using TTagType = int32_t;
using TBufHandle = uint8_t*;

template <typename T, typename... Choices>
constexpr bool SupportType() {
    return (std::is_same_v<T, Choices> || ...);
}

#ifdef ASCSIM_VECTOR_FUNCTIONS
using ::fp8_e8m0_t;
#else
using fp8_e8m0_t = uint8_t;
#endif
// In L0A and L0B, these say that an 8-bit operand has scales.
struct mx_fp8_e4m3_t {};
struct mx_fp8_e5m2_t {};
struct mx_fp8_e8m0_t {};

}  // namespace AscendC

/// Types of later chips. Kernels for this one often declare their own, and theirs win.
namespace ascsim_implied {

/// Tensors of it can be copied, and read or written by element. The vector unit has no complex arithmetic.
template <typename T>
struct Complex {
    using EleType = T;

    constexpr Complex(T realPart = 0, T imagPart = 0) : real(realPart), imag(imagPart) {}
    constexpr bool operator==(const Complex& other) const { return real == other.real && imag == other.imag; }

    T real, imag;
};
using complex32 = Complex<half>;
using complex64 = Complex<float>;
using complex128 = Complex<double>;

#ifndef ASCSIM_VECTOR_FUNCTIONS
// The vendor's headers make these bytes on a chip that lacks them.
using fp8_e4m3fn_t = uint8_t;
using fp8_e5m2_t = uint8_t;
using fp4x2_e2m1_t = uint8_t;
using fp4x2_e1m2_t = uint8_t;

// The device compiler has these on every chip. No call takes them here, but templates can tell them apart.
enum class hifloat8_t : uint8_t {};
enum class float8_e4m3_t : uint8_t {};
enum class float8_e5m2_t : uint8_t {};
enum class float8_e8m0_t : uint8_t {};
enum class float4_e2m1x2_t : uint8_t {};
enum class float4_e1m2x2_t : uint8_t {};
#endif
enum class int2b_t : uint8_t {};
enum class uint1b_t : uint8_t {};

}  // namespace ascsim_implied

/// What our headers need and a kernel does not. It is outside AscendC, which most kernels pull in whole.
namespace ascsim_api {

using namespace ascsim_abi;

template <typename T, typename = void>
struct Primitive {
    using type = T;
};
template <typename T>
struct Primitive<T, std::void_t<typename T::LiteType>> {
    using type = typename T::LiteType;
};

template <typename Qualified>
constexpr DType find_dtype() {
    using T = std::remove_cv_t<typename Primitive<Qualified>::type>;
    if (std::is_same_v<T, half>) return DType::Half;
    if (std::is_same_v<T, bfloat16_t>) return DType::Bfloat16;
    if (std::is_same_v<T, float>) return DType::Float;
    if (std::is_same_v<T, double>) return DType::Double;
    if (std::is_same_v<T, bool>) return DType::Bool;
    if (std::is_same_v<T, AscendC::int4b_t>) return DType::Int4;
    if (std::is_same_v<T, ascsim_implied::complex32>) return DType::Complex32;
    if (std::is_same_v<T, ascsim_implied::complex64>) return DType::Complex64;
    if (std::is_same_v<T, ascsim_implied::complex128>) return DType::Complex128;
#ifdef ASCSIM_VECTOR_FUNCTIONS
    if constexpr (AscendC::SupportType<T, fp8_e4m3fn_t, fp8_e5m2_t, fp8_e8m0_t, hifloat8_t, fp4x2_e2m1_t,
                                       fp4x2_e1m2_t>())
        return T::kType;
    if (std::is_same_v<T, AscendC::mx_fp8_e4m3_t>) return DType::Fp8E4M3;
    if (std::is_same_v<T, AscendC::mx_fp8_e5m2_t>) return DType::Fp8E5M2;
    if (std::is_same_v<T, AscendC::mx_fp8_e8m0_t>) return DType::Fp8E8M0;
    if (std::is_same_v<T, int4x2_t>) return DType::Uint8;
#endif
    if (!std::is_integral_v<T>) return DType::None;
    const int widening = sizeof(T) == 1 ? 0 : sizeof(T) == 2 ? 2 : sizeof(T) == 4 ? 4 : 6;
    return static_cast<DType>(static_cast<int>(DType::Int8) + widening + (std::is_signed_v<T> ? 0 : 1));
}

template <typename T>
constexpr DType kDType = find_dtype<T>();

/// The bits that an element takes in a tensor.
template <typename T>
constexpr int64_t kBits = ascsim::kDTypeRows[static_cast<int>(kDType<T>)].bits == 4
                              ? 4
                              : 8 * sizeof(typename Primitive<T>::type);

constexpr Space space_of(AscendC::TPosition position) {
    using AscendC::TPosition;
    switch (position) {
        case TPosition::GM: return Space::Gm;
        case TPosition::A1:
        case TPosition::B1:
        case TPosition::SPM:
        case TPosition::TSCM: return Space::L1;
        case TPosition::C1: return kUnits.bias_table ? Space::L1 : Space::Ub;
        case TPosition::A2: return Space::L0A;
        case TPosition::B2: return Space::L0B;
        case TPosition::C2: return kUnits.bias_table ? Space::BiasTable : Space::L0C;
        case TPosition::CO1: return Space::L0C;
        case TPosition::CO2: return ASCSIM_SPLIT_CORES ? Space::Gm : Space::Ub;
        case TPosition::C2PIPE2GM:
        case TPosition::C2PIPE2LOCAL: return Space::FixpipeBuffer;
        case TPosition::MAX: return Space::None;
        default: return Space::Ub;
    }
}

constexpr Pipe pipe_of(pipe_t pipe) {
    switch (pipe) {
        case PIPE_S: return Pipe::Scalar;
        case PIPE_V: return Pipe::Vector;
        case PIPE_M: return Pipe::Cube;
        case PIPE_MTE1: return Pipe::Mte1;
        case PIPE_MTE2: return Pipe::Mte2;
        case PIPE_MTE3: return Pipe::Mte3;
        case PIPE_FIX: return Pipe::Fixpipe;
        default: return Pipe::All;
    }
}

}  // namespace ascsim_api

namespace AscendC {

/// The element type of a tensor of T, where T may be a TensorTrait.
template <typename T>
using PrimT = typename ascsim_api::Primitive<T>::type;

}  // namespace AscendC

using AscendC::int4b_t;

/// The API's first name. It is no alias, because kernels reopen it.
namespace tik2 {
using namespace AscendC;
}

#if !ASCSIM_SPLIT_CORES
constexpr int32_t g_coreType = AscendC::MIX;
#elif defined(ASCSIM_CORE_CUBE)
constexpr int32_t g_coreType = AscendC::AIC;
#else
constexpr int32_t g_coreType = AscendC::AIV;
#endif

// Kernels write `if ASCEND_IS_AIV {`, so the macros bring the parentheses.
#define ASCEND_IS_AIV constexpr(g_coreType == AscendC::AIV)
#define ASCEND_IS_AIC constexpr(g_coreType == AscendC::AIC)
#define ASCEND_IS_NOT_AIV constexpr(g_coreType != AscendC::AIV)
#define ASCEND_IS_NOT_AIC constexpr(g_coreType != AscendC::AIC)
