// The ways to start a vector function. One that is declared __simd_vf__ may also be called like any function.
#pragma once

#include "ascsim/buffers/ub_pointers.h"
#include "ascsim/debug/pointer_debug.h"
#include "ascsim/register/access_steps.h"

namespace ascsim_reg {

struct Scope {
    ASCSIM_FN explicit Scope(const char* name) { ascsim_begin_function(name); }
    ASCSIM_FN ~Scope() { ascsim_end_function(); }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
};

}  // namespace ascsim_reg

#define __VEC_SCOPE__                                                   \
    if (const ascsim_reg::Scope ascsim_scope("__VEC_SCOPE__"); false) { \
    } else

template <auto function, typename... Arguments>
ASCSIM_FN void asc_vf_call(Arguments&&... arguments) {
    const ascsim_reg::Scope scope(nullptr);
    function(arguments...);
}

/// A register is shown from the vector functions' stack, which lies above the part of UB that kernels use.
template <typename T, typename U, typename = ascsim_reg::Element<U>>
ASCSIM_FN void asc_dump_reg(U& input, uint32_t desc, uint32_t dump_size) {
    using namespace ascsim_reg;
    T* stack = reinterpret_cast<T*>(ascsim_api::ub_address(ascsim_api::kLimits.ub_bytes));
    store<StoreDist::DIST_NORM>("asc_dump_reg", stack, input, {kAllLanes});
    constexpr uint32_t kLanes = kParts<U> * kRegisterBytes / sizeof(T);
    asc_dump_ubuf(stack, desc, dump_size < kLanes ? dump_size : kLanes);
}

template <typename T, typename U, typename = ascsim_reg::Element<U>>
ASCSIM_FN void asc_dump(U& input, uint32_t desc, uint32_t dump_size) {
    asc_dump_reg<T>(input, desc, dump_size);
}

namespace AscendC {

using ::asc_vf_call;

template <auto function, typename... Arguments>
ASCSIM_FN void VF_CALL(Arguments&&... arguments) {
    const ascsim_reg::Scope scope(nullptr);
    function(arguments...);
}

/// The bytes that the stores after Squeeze have written. It waits for the vector pipe.
template <SpecialPurposeReg spr>
ASCSIM_FN int64_t GetSpr() {
    return static_cast<int64_t>(ascsim_get_result(ascsim_abi::Result::GatheredCount));
}

template <SpecialPurposeReg spr>
ASCSIM_FN void ClearSpr() {
    const ascsim_reg::Scope scope("ClearSpr");
    ascsim_reg::step("ClearSpr", {ascsim::RegisterOp::ClearAr});
}

namespace Reg {
using AscendC::GetSpr;
}

}  // namespace AscendC
