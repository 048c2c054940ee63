// The device compiler's built-ins for masks, addresses and barriers in a vector function.
#pragma once

#include "ascsim/register/access.h"
#include "ascsim/register/arithmetic.h"
#include "ascsim/register/masks.h"
#include "ascsim/register/movement.h"

namespace ascsim_implied {

#define ASCSIM_PATTERN(name) inline constexpr auto PAT_##name = AscendC::Reg::MaskPattern::name;
ASCSIM_PATTERN(ALL)
ASCSIM_PATTERN(ALLF)
ASCSIM_PATTERN(VL1)
ASCSIM_PATTERN(VL2)
ASCSIM_PATTERN(VL3)
ASCSIM_PATTERN(VL4)
ASCSIM_PATTERN(VL8)
ASCSIM_PATTERN(VL16)
ASCSIM_PATTERN(VL32)
ASCSIM_PATTERN(VL64)
ASCSIM_PATTERN(VL128)
ASCSIM_PATTERN(M3)
ASCSIM_PATTERN(M4)
ASCSIM_PATTERN(H)
ASCSIM_PATTERN(Q)
#undef ASCSIM_PATTERN

inline constexpr auto POST_UPDATE = AscendC::Reg::PostLiteral::POST_MODE_UPDATE;
inline constexpr std::integral_constant<AscendC::Reg::MaskMergeMode, AscendC::Reg::MaskMergeMode::ZEROING> MODE_ZEROING;
inline constexpr std::integral_constant<AscendC::Reg::MaskMergeMode, AscendC::Reg::MaskMergeMode::MERGING> MODE_MERGING;

/// The earlier accesses, and those that wait for them.
struct MEM_TYPE {
    AscendC::Reg::MemType first;
    AscendC::Reg::MemType second;
};
#define ASCSIM_MEM_TYPE(name, first, second) \
    inline constexpr MEM_TYPE name{AscendC::Reg::MemType::first, AscendC::Reg::MemType::second};
ASCSIM_MEM_TYPE(VV_ALL, VEC_ALL, VEC_ALL)
ASCSIM_MEM_TYPE(VST_VLD, VEC_STORE, VEC_LOAD)
ASCSIM_MEM_TYPE(VLD_VST, VEC_LOAD, VEC_STORE)
ASCSIM_MEM_TYPE(VST_VST, VEC_STORE, VEC_STORE)
ASCSIM_MEM_TYPE(VS_ALL, VEC_ALL, SCALAR_ALL)
ASCSIM_MEM_TYPE(VST_LD, VEC_STORE, SCALAR_LOAD)
ASCSIM_MEM_TYPE(VLD_ST, VEC_LOAD, SCALAR_STORE)
ASCSIM_MEM_TYPE(VST_ST, VEC_STORE, SCALAR_STORE)
ASCSIM_MEM_TYPE(SV_ALL, SCALAR_ALL, VEC_ALL)
ASCSIM_MEM_TYPE(ST_VLD, SCALAR_STORE, VEC_LOAD)
ASCSIM_MEM_TYPE(LD_VST, SCALAR_LOAD, VEC_STORE)
ASCSIM_MEM_TYPE(ST_VST, SCALAR_STORE, VEC_STORE)
ASCSIM_MEM_TYPE(SS_ALL, SCALAR_ALL, SCALAR_ALL)
ASCSIM_MEM_TYPE(ST_LD, SCALAR_STORE, SCALAR_LOAD)
ASCSIM_MEM_TYPE(LD_ST, SCALAR_LOAD, SCALAR_STORE)
ASCSIM_MEM_TYPE(ST_ST, SCALAR_STORE, SCALAR_STORE)
#undef ASCSIM_MEM_TYPE

}  // namespace ascsim_implied

namespace ascsim_reg {

/// The last stride is that of the innermost loop around the call.
template <typename... Strides>
ASCSIM_FN vector_address loop_offset(const char* api, uint32_t width, Strides... strides) {
    const uint32_t listed[] = {static_cast<uint32_t>(strides)...};
    return {width * ascsim_loop_offset(api, listed, nullptr, sizeof...(strides))};
}

}  // namespace ascsim_reg

ASCSIM_FN void mem_bar(ascsim_implied::MEM_TYPE type) { ascsim_reg::barrier("mem_bar", type.first, type.second); }

#define ASCSIM_BY_WIDTH(bits)                                                                              \
    ASCSIM_FN vector_bool pset_b##bits(AscendC::Reg::MaskPattern pattern) {                                \
        return ascsim_reg::pattern_mask((bits) / 8, pattern);                                              \
    }                                                                                                      \
    ASCSIM_FN vector_bool pge_b##bits(AscendC::Reg::MaskPattern pattern) { return pset_b##bits(pattern); } \
    ASCSIM_FN vector_bool plt_b##bits(uint32_t& count, AscendC::Reg::PostLiteral) {                        \
        return ascsim_reg::take_lanes("plt_b" #bits, (bits) / 8, count);                                   \
    }                                                                                                      \
    template <typename... Strides>                                                                         \
    ASCSIM_FN vector_address vag_b##bits(Strides... strides) {                                             \
        return ascsim_reg::loop_offset("vag_b" #bits, (bits) / 8, strides...);                             \
    }
ASCSIM_BY_WIDTH(8)
ASCSIM_BY_WIDTH(16)
ASCSIM_BY_WIDTH(32)
#undef ASCSIM_BY_WIDTH
