// The math library: functions of each element.
#pragma once

#include "ascsim/library/options.h"
#include "ascsim/library/power.h"

namespace ascsim_api::library {

/// The Taylor series of the fraction, times e to the whole part.
ASCSIM_FN Vec series_exp_of(Vec x, int terms) {
    if (terms == 0) return exp_of(x.take());
    x = clamped(x.take(), -128, 128);
    Vec whole = floor_of(x);
    const Vec fraction = x.take() - whole;
    Vec sum = fraction * (1.0 / terms) + 1;
    for (int term = terms - 1; term > 0; --term) sum = sum.take() * fraction * (1.0 / term) + 1;
    return sum.take() * exp_of(whole.take());
}

/// Sigmoid, or with `is_tanh` Tanh. Kernels that give all of UB to their queues call these, so without scratch space
/// they work in the destination, and in the element type.
ASCSIM_FN void logistic(Tiles& tiles, const View& dst, const View& src, uint32_t count, bool is_tanh) {
    if (tiles.has_slots(2)) return map(tiles, dst, src, count, is_tanh ? hyperbolic_tangent_of : sigmoid_of);
    const int64_t length = count_of(count, src);
    tiles.require(dst.type, kReals);
    tiles.apply(Opcode::Muls, length, dst, src, is_tanh ? -2 : -1);
    tiles.apply(Opcode::Exp, length, dst, dst);
    tiles.apply(Opcode::Adds, length, dst, dst, 1);
    tiles.apply(Opcode::Reciprocal, length, dst, dst, /*exact=*/1);
    if (!is_tanh) return;
    tiles.apply(Opcode::Muls, length, dst, dst, 2);
    tiles.apply(Opcode::Adds, length, dst, dst, -1);
}

/// Floats need no scratch space.
ASCSIM_FN void round_each(Tiles& tiles, const View& dst, const View& src, uint32_t count, RoundMode mode) {
    if (dst.type == DType::Float) return tiles.apply({Opcode::Cast, {1, count_of(count, src)}, {dst, src}, 0, mode});
    map(tiles, dst, src, count, [&](Vec x) { return tiles.compute(Opcode::Cast, x.take(), {}, 0, mode); });
}

/// Needs no scratch space, and so works in the element type.
ASCSIM_FN void scaled_ln(Work& work, const View& dst, const View& src, uint32_t count, float scale) {
    work.require(dst.type, kReals);
    work.apply(Opcode::Ln, count_of(count, src), dst, src);
    if (scale != 1) work.apply(Opcode::Muls, count_of(count, src), dst, dst, scale);
}

}  // namespace ascsim_api::library

#define ASCSIM_ALGORITHMS(Name, standard, ...)    \
    enum class Name##Algo{standard, __VA_ARGS__}; \
    struct Name##Config {                         \
        Name##Algo algo = Name##Algo::standard;   \
    };
#define ASCSIM_PLAIN (typename T, bool isReuseSource = false)
#define ASCSIM_ONE_SOURCE (const LocalTensor<T>& dst, const LocalTensor<T>& src)
#define ASCSIM_TWO_SOURCES (const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1)
#define ASCSIM_CHECK check_elements(tiles, dst, src, {}, calCount, isReuseSource)
#define ASCSIM_ON_ELEMENTS(Name, ...) \
    ASCSIM_LIBRARY_CALL_ON_ALL(Name, ASCSIM_PLAIN, ASCSIM_ONE_SOURCE, ASCSIM_CHECK; __VA_ARGS__)
#define ASCSIM_ON_COUNT(Name, ...) \
    ASCSIM_LIBRARY_CALL(Name, ASCSIM_PLAIN, ASCSIM_ONE_SOURCE, (uint32_t calCount), ASCSIM_CHECK; __VA_ARGS__)
/// Leaves the call early where it is one instruction. The last arguments are its terms.
#define ASCSIM_IN_REGISTERS(function, types, whole, ...) \
    if constexpr (kInRegisters)                          \
    return tiles.evaluate(LaneFunction::function, types, count_of(calCount, whole), dst, __VA_ARGS__)
#define ASCSIM_OF_REAL(function) ASCSIM_IN_REGISTERS(function, kReals, src, src)
#define ASCSIM_FUNCTION(Name, function) ASCSIM_ON_ELEMENTS(Name, map(tiles, dst, src, calCount, function))
#define ASCSIM_CONFIGURED(Name, standard, ...)                                                                        \
    inline constexpr Name##Config standard{};                                                                         \
    ASCSIM_LIBRARY_CALL_ON_ALL(Name, (typename T, bool isReuseSource = false, const Name##Config& config = standard), \
                               ASCSIM_ONE_SOURCE, ASCSIM_REFUSE_CONFIG(standard);                                     \
                               ASCSIM_CHECK; __VA_ARGS__)
#define ASCSIM_ONLY_REALS ASCSIM_REFUSE_TYPES_IF(kLibraryRefuses<T, half, float>)
/// These need no scratch space.
#define ASCSIM_LOGARITHM(Name, scale)                                                                                  \
    ASCSIM_LIBRARY_FORM(Name, ASCSIM_PLAIN, (const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t calCount), \
                        stack_buffer(), ASCSIM_ONLY_REALS;                                                             \
                        ASCSIM_CHECK; scaled_ln(tiles, dst, src, calCount, scale))                                     \
    ASCSIM_FORM(Name, ASCSIM_PLAIN, ASCSIM_ONE_SOURCE, Name<T, isReuseSource>(dst, src, library::kWhole))
#define ASCSIM_CLAMP(Name, operation)                                                                           \
    ASCSIM_LIBRARY_CALL(                                                                                        \
        Name, (typename T, bool isReuseSource = false), (const LocalTensor<T>& dst, const LocalTensor<T>& src), \
        (T scalar, uint32_t calCount), tiles.require(ascsim_api::kDType<T>, kReals);                            \
        ASCSIM_CHECK; tiles.apply(ascsim::Opcode::operation, calCount, dst, src, static_cast<float>(scalar)))
#define ASCSIM_POWER(Base, Exponent)                                                                                   \
    ASCSIM_LIBRARY_CALL_ON_ALL(                                                                                        \
        Power, (typename T, bool isReuseSource = false, const PowerConfig& config = defaultPowerConfig),               \
        (const LocalTensor<T>& dst, const Base& src0, const Exponent& src1), ASCSIM_REFUSE_CONFIG(defaultPowerConfig); \
        ASCSIM_IN_REGISTERS(Power, kNumbers, dst, term_of<T>(src0), term_of<T>(src1));                                 \
        library::raise(tiles, dst, src0, src1, calCount))

namespace AscendC {

ASCSIM_ALGORITHMS(Atan, TAYLOR_EXPANSION, POLYNOMIAL_APPROXIMATION)
ASCSIM_ALGORITHMS(Erf, PADE_APPROXIMATION, SUBSECTION_POLYNOMIAL_APPROXIMATION)
ASCSIM_ALGORITHMS(Tanh, INTRINSIC, SUBSECTION_COMPENSATION)
ASCSIM_ALGORITHMS(Power, INTRINSIC, DOUBLE_FLOAT_TECH)

/// The range that the chip's Tanh clamps to, and its factor. Kernels that spell the formula out use them.
constexpr float FP32_MIN_V2 = -8.8F;
constexpr float FP32_MAX_V2 = 8.8F;
constexpr float DOUBLE_X = 2;

ASCSIM_CONFIGURED(Sin, defaultSinConfig, ASCSIM_OF_REAL(Sin); map(tiles, dst, src, calCount, sine_of))
ASCSIM_CONFIGURED(Cos, defaultCosConfig, ASCSIM_OF_REAL(Cos); map(tiles, dst, src, calCount, cosine_of))
ASCSIM_CONFIGURED(Atan, defaultAtanConfig, ASCSIM_OF_REAL(Atan); map(tiles, dst, src, calCount, arctangent_of))
ASCSIM_CONFIGURED(Erf, defaultErfConfig, ASCSIM_OF_REAL(Erf); map(tiles, dst, src, calCount, erf_of))
ASCSIM_CONFIGURED(Tanh, DEFAULT_TANH_CONFIG, ASCSIM_OF_REAL(Tanh); logistic(tiles, dst, src, calCount, true))
ASCSIM_FUNCTION(Tan, tangent_of)
ASCSIM_FUNCTION(Asin, arcsine_of)
ASCSIM_FUNCTION(Acos, arccosine_of)
ASCSIM_FUNCTION(Sinh, hyperbolic_sine_of)
ASCSIM_FUNCTION(Cosh, hyperbolic_cosine_of)
ASCSIM_FUNCTION(Asinh, area_sine_of)
ASCSIM_FUNCTION(Acosh, area_cosine_of)
ASCSIM_FUNCTION(Atanh, area_tangent_of)
ASCSIM_FUNCTION(Erfc, erfc_of)
ASCSIM_ON_ELEMENTS(Sign, ASCSIM_IN_REGISTERS(Sign, kReals | kTypes<int64_t>, src, src);
                   map(tiles, dst, src, calCount, sign_of))
ASCSIM_FUNCTION(Frac, fraction_of)
ASCSIM_ON_COUNT(Lgamma, map(tiles, dst, src, calCount, lgamma_of))
ASCSIM_LIBRARY_CALL_WITH(LocalTensor<uint8_t>, Digamma, ASCSIM_PLAIN, ASCSIM_ONE_SOURCE, (uint32_t calCount),
                         ASCSIM_CHECK;
                         map(tiles, dst, src, calCount, digamma_of))
ASCSIM_ON_ELEMENTS(Sigmoid, ASCSIM_ONLY_REALS; logistic(tiles, dst, src, calCount, false))
ASCSIM_ON_COUNT(Floor, ASCSIM_ONLY_REALS; ASCSIM_OF_REAL(Floor);
                round_each(tiles, dst, src, calCount, RoundMode::CAST_FLOOR))
ASCSIM_ON_COUNT(Ceil, ASCSIM_OF_REAL(Ceil); round_each(tiles, dst, src, calCount, RoundMode::CAST_CEIL))
ASCSIM_ON_COUNT(Round, ASCSIM_OF_REAL(Rint); round_each(tiles, dst, src, calCount, RoundMode::CAST_RINT))
ASCSIM_ON_ELEMENTS(Trunc, ASCSIM_OF_REAL(Trunc); round_each(tiles, dst, src, calCount, RoundMode::CAST_TRUNC))
ASCSIM_CLAMP(ClampMax, Mins)
ASCSIM_CLAMP(ClampMin, Maxs)
ASCSIM_LOGARITHM(Log, 1)
ASCSIM_LOGARITHM(Log10, kLog10E)
ASCSIM_ON_ELEMENTS(Log2, sizeof(T) == 2 ? map(tiles, dst, src, calCount, log2_of)
                                        : scaled_ln(tiles, dst, src, calCount, kLog2E))

inline constexpr PowerConfig defaultPowerConfig{};
ASCSIM_POWER(LocalTensor<T>, LocalTensor<T>)
ASCSIM_POWER(LocalTensor<T>, T)
ASCSIM_POWER(T, LocalTensor<T>)

ASCSIM_LIBRARY_CALL(Exp, (typename T, uint8_t taylorExpandLevel, bool isReuseSource = false),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& src), (uint32_t calCount), ASCSIM_ONLY_REALS;
                    if (taylorExpandLevel != 0) ASCSIM_CHECK;
                    taylorExpandLevel == 0 ? tiles.apply(ascsim::Opcode::Exp, calCount, dst, src)
                                           : map(tiles, dst, src, calCount,
                                                 [](Vec x) { return series_exp_of(x.take(), taylorExpandLevel); }))

constexpr uint32_t FMOD_ITERATION_NUM_MAX = 11;
enum class FmodAlgo { NORMAL, ITERATION_COMPENSATION };
struct FmodConfig {
    FmodAlgo algo = FmodAlgo::NORMAL;
    uint32_t iterationNum = FMOD_ITERATION_NUM_MAX;
};
inline constexpr FmodConfig DEFAULT_FMOD_CONFIG{};

ASCSIM_LIBRARY_CALL_ON_ALL(Fmod,
                           (typename T, bool isReuseSource = false, const FmodConfig& config = DEFAULT_FMOD_CONFIG),
                           ASCSIM_TWO_SOURCES, ASCSIM_REFUSE_CONFIG(DEFAULT_FMOD_CONFIG);
                           ASCSIM_IN_REGISTERS(Fmod, kReals, src0, src0, src1);
                           check_elements(tiles, dst, src0, src1, calCount);
                           map(tiles, dst, src0, src1, calCount, remainder_of))

ASCSIM_LIBRARY_CALL_ON_ALL(Xor, ASCSIM_PLAIN, ASCSIM_TWO_SOURCES,
                           ASCSIM_REFUSE_TYPES_IF(kLibraryRefuses<T, int16_t, uint16_t>);
                           ASCSIM_IN_REGISTERS(Xor, kIntegers, src0, src0, src1);
                           tiles.require(ascsim_api::kDType<T>, kTypes<int16_t, uint16_t>);
                           check_elements(tiles, dst, src0, src1, calCount);
                           tiles.by_elements(count_of(calCount, src0), [&] {
                               tiles.store(dst, exclusive_or(tiles.piece_of(src0), tiles.piece_of(src1)));
                           }))

template <typename T, typename U, bool isReuseSource = false>
ASCSIM_FN void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, U scalarValue,
                    const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount) {
    using namespace ascsim_api::library;
    Tiles tiles("Axpy", sharedTmpBuffer);
    tiles.require(ascsim_api::kDType<U>, sizeof(T) == 2 ? kTypes<half> : kReals);
    check_elements(tiles, dst, src, {}, calCount);
    map(tiles, dst, src, dst, calCount,
        [&](Vec x, Vec y) { return x.take() * static_cast<float>(scalarValue) + y.take(); });
}

}  // namespace AscendC

#undef ASCSIM_ALGORITHMS
#undef ASCSIM_CHECK
#undef ASCSIM_IN_REGISTERS
#undef ASCSIM_OF_REAL
#undef ASCSIM_ON_ELEMENTS
#undef ASCSIM_FUNCTION
#undef ASCSIM_CONFIGURED
#undef ASCSIM_PLAIN
#undef ASCSIM_ONE_SOURCE
#undef ASCSIM_TWO_SOURCES
#undef ASCSIM_ON_COUNT
#undef ASCSIM_ONLY_REALS
#undef ASCSIM_LOGARITHM
#undef ASCSIM_CLAMP
#undef ASCSIM_POWER
