// What a Matmul object's template parameters come to.
#pragma once

#include "ascsim/matmul/declared.h"
#include "ascsim/matmul/modules.h"
#include "ascsim/matmul/schedule.h"

namespace ascsim_matmul {

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE, const auto& MM_CFG, class MM_CB, class Policy>
struct Traits {
    using DstT = typename C_TYPE::T;
    using Schedule = ascsim_matmul::Schedule<typename A_TYPE::T, DstT, typename BIAS_TYPE::T, typename B_TYPE::T>;

    static constexpr MatmulConfig kConfig = AscendC::ToMatmulConfig(MM_CFG);
    static constexpr bool kResultInUb = ascsim_api::space_of(C_TYPE::pos) == Space::Ub;
    static constexpr bool kLoadsA = kIsOwn<typename Policy::CopyCubeInA>;
    static constexpr bool kLoadsB = kIsOwn<typename Policy::CopyCubeInB>;
    static constexpr bool kHasModules = kLoadsA || kLoadsB || kIsOwn<typename Policy::CopyCubeOut>;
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
        .column_major = C_TYPE::format == CubeFormat::COLUMN_MAJOR,
        .halves = Policy::kHalves,
        .a = {MM_CB::CopyA1Ptr},
        .b = {MM_CB::CopyB1Ptr},
        .copy_out = MM_CB::DataCopyOutPtr};
    static constexpr Declared kDeclared{
        .config = kConfig,
        .a = matrix_of<A_TYPE>(MM_CB::CopyA1Ptr != nullptr || kLoadsA),
        .b = matrix_of<B_TYPE>(MM_CB::CopyB1Ptr != nullptr || kLoadsB),
        .c = matrix_of<C_TYPE>(),
        .constant_tiling = std::is_same_v<std::decay_t<decltype(MM_CFG)>, MatmulApiStaticTiling>,
        .triangular = Policy::kTriangle != Triangle::Both,
        .buffers_33 = Policy::kBuffers33};

    static constexpr bool is_plain(CubeFormat format) {
        return format == CubeFormat::ND || format == CubeFormat::NZ || format == CubeFormat::ND_ALIGN ||
               format == CubeFormat::VECTOR || (format == CubeFormat::COLUMN_MAJOR && kInNz);
    }

    /// Null if there is none.
    static constexpr const char* missing_feature() {
        constexpr auto kLeft = ascsim_api::kDType<typename A_TYPE::T>;
        constexpr auto kRight = ascsim_api::kDType<typename B_TYPE::T>;
        const auto both_in = [&](ascsim::DTypeSet types) { return types.contains(kLeft) && types.contains(kRight); };
        if (kLeft != kRight && !both_in(ascsim::kFp8Types) && !both_in(ascsim::kFp4Types))
            return "a Matmul whose A and B differ in type";
        if (!is_plain(A_TYPE::format) || !is_plain(B_TYPE::format) || !is_plain(C_TYPE::format))
            return "a Matmul CubeFormat other than ND, ND_ALIGN, NZ and VECTOR";
        if ((kDeclared.a.scaled || kDeclared.b.scaled) && !ascsim_api::kUnits.scale_buffers)
            return "MatmulTypeWithScale";
        if (kDeclared.a.scaled != kDeclared.b.scaled) return "a Matmul with scales for only one of A and B";
        if (kDeclared.a.scaled && A_TYPE::layout != LayoutMode::NONE) return "a batch of MX products";
        if (kOptions.halves != Halves::None && !kReachesUb)
            return kOptions.halves == Halves::OfRows ? "SplitMMatmulPolicy" : "SplitNMatmulPolicy";
        if (kConfig.intraBlockPartSum) return "MatmulConfig's intraBlockPartSum";
        if (kConfig.decompMode != DecompressionMode::DECOMP_NONE) return "MatmulConfig's decompMode";
        return module_not_called();
    }

    /// The first module of the kernel's policy that the schedule would not call, or null.
    static constexpr const char* module_not_called() {
        if (kIsOwn<typename Policy::Scheduler>) return "a Matmul policy's own Scheduler";
        if (kIsOwn<typename Policy::BatchScheduler>) return "a Matmul policy's own BatchScheduler";
        if (kIsOwn<typename Policy::BiasScheduler>) return "a Matmul policy's own BiasScheduler";
        if (kIsOwn<typename Policy::CubeOutBuffer>) return "a Matmul policy's own CubeOutBuffer";
        if ((kIsOwn<typename Policy::CubeInBufferA> && !kLoadsA) ||
            (kIsOwn<typename Policy::CubeInBufferB> && !kLoadsB))
            return "a Matmul policy's own CubeInBuffer without its own CopyCubeIn";
        if (kIsOwn<typename Policy::Context> && !kHasModules)
            return "a Matmul policy's own Context with no other module";
        if ((kLoadsA || kLoadsB) && (kOptions.packs || A_TYPE::layout != LayoutMode::NONE))
            return "a Matmul policy's own CopyCubeIn under MDL or in a batch";
        if ((kLoadsA && MM_CB::CopyA1Ptr != nullptr) || (kLoadsB && MM_CB::CopyB1Ptr != nullptr))
            return "a Matmul policy's own CopyCubeIn together with a callback";
        return nullptr;
    }
};

}  // namespace ascsim_matmul
