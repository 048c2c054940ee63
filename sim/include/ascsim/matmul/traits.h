// What a Matmul object's template parameters come to.
#pragma once

#include "ascsim/matmul/declared.h"

namespace ascsim_matmul {

template <class A_TYPE, class B_TYPE, class C_TYPE, const auto& MM_CFG, class MM_CB, class Policy>
struct Traits {
    using DstT = typename C_TYPE::T;

    static constexpr MatmulConfig kConfig = AscendC::ToMatmulConfig(MM_CFG);
    static constexpr bool kResultInUb = ascsim_api::space_of(C_TYPE::pos) == Space::Ub;
    static constexpr int64_t kStrip = sizeof(DstT) == 1 ? 2 * kSide : kConfig.isEnableChannelSplit ? kSide / 2 : kSide;
    static constexpr Options kOptions{
        .packs = kConfig.doMultiDataLoad || kConfig.doSpecialMDL,
        .constant_tiling = constants_of(MM_CFG).baseM != -1,
        .partial_output = kConfig.isPartialOutput,
        .unit_flag = kConfig.enUnitFlag,
        .relu = kConfig.enableRelu,
        .data_by_address = !kConfig.enableReuse,
        .triangle = Policy::kTriangle,
        .strip = C_TYPE::format == CubeFormat::NZ ? kStrip : 0,
        .column_unit = C_TYPE::format == CubeFormat::ND_ALIGN ? kBlockBytes / int64_t{sizeof(DstT)} : 1,
        .c_bytes = sizeof(DstT),
        .copy_a = MM_CB::kCopyA,
        .copy_b = MM_CB::kCopyB};
    static constexpr Declared kDeclared{
        .config = kConfig,
        .a = matrix_of<A_TYPE>(MM_CB::kCopyA != nullptr),
        .b = matrix_of<B_TYPE>(MM_CB::kCopyB != nullptr),
        .c = matrix_of<C_TYPE>(),
        .constant_tiling = std::is_same_v<std::decay_t<decltype(MM_CFG)>, MatmulApiStaticTiling>,
        .triangular = Policy::kTriangle != Triangle::Both,
        .buffers_33 = Policy::kBuffers33};

    static constexpr bool is_plain(CubeFormat format) {
        return format == CubeFormat::ND || format == CubeFormat::NZ || format == CubeFormat::ND_ALIGN ||
               format == CubeFormat::VECTOR;
    }

    /// Null if there is none.
    static constexpr const char* missing_feature() {
        if (!std::is_same_v<typename A_TYPE::T, typename B_TYPE::T>) return "a Matmul whose A and B differ in type";
        if (!is_plain(A_TYPE::format) || !is_plain(B_TYPE::format) || !is_plain(C_TYPE::format))
            return "a Matmul CubeFormat other than ND, ND_ALIGN, NZ and VECTOR";
        if (!std::is_same_v<Policy, typename Policy::BuiltIn>) return "a MatmulPolicy of the kernel's own";
        if (!std::is_same_v<MM_CB, AscendC::MatmulCallBackFunc<nullptr, MM_CB::kCopyA, MM_CB::kCopyB>>)
            return "Matmul's DataCopyOut callback";
        return kConfig.intraBlockPartSum ? "MatmulConfig's intraBlockPartSum" : nullptr;
    }
};

}  // namespace ascsim_matmul
