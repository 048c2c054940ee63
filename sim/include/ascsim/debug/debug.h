// What a kernel tells its author: printf, DumpTensor and assertions.
#pragma once

#include "ascsim/scalar/system.h"

namespace ascsim_api {

template <typename T>
ASCSIM_FN Printable printable(T value) {
    Printable argument{};
    if constexpr (std::is_pointer_v<T>) {
        argument.kind =
            std::is_same_v<std::remove_cv_t<std::remove_pointer_t<T>>, char> ? Printable::Text : Printable::Pointer;
        argument.bits = reinterpret_cast<uint64_t>(value);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        argument = {Printable::Integer, sizeof(T), static_cast<uint64_t>(value)};
    } else {
        argument = {Printable::Real, sizeof(double), bits_of(static_cast<double>(value))};
    }
    return argument;
}

template <typename... Arguments>
ASCSIM_FN void fail_assertion(const char* condition, const char* format = "", Arguments... arguments) {
    const Printable list[] = {printable(arguments)..., {}};
    ascsim_fail_assertion(condition, format, list, sizeof...(Arguments));
}

template <typename T>
constexpr bool kIsNarrowFloat = std::is_same_v<T, half> || std::is_same_v<T, bfloat16_t>;

template <typename... Arguments>
ASCSIM_FN void print(const char* format, Arguments... arguments) {
    const Printable list[] = {printable(arguments)..., {}};
    ascsim_print(format, list, sizeof...(Arguments));
}

/// A shape limits how many elements are shown, and its last extent is the length of a row.
ASCSIM_FN void dump(Operand tensor, int64_t bits, uint32_t label, uint32_t count, const AscendC::ShapeInfo& shape) {
    const Space space = tensor.tensor->space;
    const bool in_table = kFeatures.extended_fixpipe && (space == Space::BiasTable || space == Space::FixpipeBuffer);
    hold(ascsim::rules::kDumpMemory, "DumpTensor", space <= Space::L1 || space == Space::L0C || in_table);
    hold_value(ascsim::rules::kDumpBytes, "DumpTensor", count * bits / 8);
    if (shape.shapeDim > 0 && AscendC::GetShapeSize(shape) < count)
        count = static_cast<uint32_t>(AscendC::GetShapeSize(shape));
    ascsim_dump(&tensor, label, count, shape.shapeDim > 1 ? shape.shape[shape.shapeDim - 1] : 0);
}

/// An unqualified printf is the C library's, which a program's host code needs too. That one cannot print a bfloat16_t.
/// Both namespaces get this very function, so that a call is not ambiguous after `using namespace AscendC`.
namespace narrow {
template <typename... Arguments>
ASCSIM_FN std::enable_if_t<(kIsNarrowFloat<Arguments> || ...)> printf(const char* format, Arguments... arguments) {
    print(format, arguments...);
}
}  // namespace narrow

}  // namespace ascsim_api

namespace AscendC {

using ascsim_api::narrow::printf;
template <typename... Arguments>
ASCSIM_FN std::enable_if_t<!(ascsim_api::kIsNarrowFloat<Arguments> || ...)> printf(const char* format,
                                                                                   Arguments... arguments) {
    ascsim_api::print(format, arguments...);
}

template <typename... Arguments>
ASCSIM_FN void PRINTF(const char* format, Arguments... arguments) {
    AscendC::printf(format, arguments...);
}

#define ASCSIM_DUMPS(AnyTensor)                                                                                        \
    template <typename T>                                                                                              \
    ASCSIM_FN void DumpTensor(const AnyTensor<T>& tensor, uint32_t desc, uint32_t dumpSize,                            \
                              const ShapeInfo& shapeInfo = {}) {                                                       \
        ascsim_api::dump(ascsim_api::operand(tensor), ascsim_api::kBits<T>, desc, dumpSize, shapeInfo);                \
    }                                                                                                                  \
    template <typename T>                                                                                              \
    ASCSIM_FN void DumpAccChkPoint(const AnyTensor<T>& tensor, uint32_t index, uint32_t countOff, uint32_t dumpSize) { \
        DumpTensor(tensor[countOff], index, dumpSize);                                                                 \
    }
ASCSIM_DUMPS(LocalTensor)
ASCSIM_DUMPS(GlobalTensor)
#undef ASCSIM_DUMPS

ASCSIM_FN void PrintTimeStamp(uint32_t descId) {
    AscendC::printf("desc_id is %u, time_stamp is %ld\n", descId, GetSystemCycle());
}

/// The whole launch is profiled, so a range that is marked for the profiler changes nothing.
ASCSIM_FN void MetricsProfStart() {}
ASCSIM_FN void MetricsProfStop() {}

/// It tells the vendor's bounds check of a range of GM. Ours knows every allocation already.
ASCSIM_FN void OOMCheckAddrRange(const volatile void* /*address*/, uint64_t /*bytes*/) {}

ASCSIM_FN void OOMInit() {}

/// They give printf and DumpTensor their part of the workspace. Ours need none.
ASCSIM_FN void InitDump(bool /*mixFlag*/, uint32_t /*gmLen*/) {}
ASCSIM_FN void InitDump(bool /*mixFlag*/, __gm__ uint8_t* /*dumpStartAddr*/, uint32_t /*gmLen*/) {}

ASCSIM_FN void Trap() { ascsim_complain(ascsim_abi::Complaint::Assertion, "", "the kernel called Trap"); }

}  // namespace AscendC

using AscendC::PRINTF;

extern "C" int printf(const char* format, ...);
using ascsim_api::narrow::printf;
