// What the cube's calls share: their registers, and how they issue an instruction.
#pragma once

#include "ascsim/copy/copy.h"
#include "ascsim/rules/cube_rules.h"

namespace ascsim_api {

/// They are the last of the spare registers. All start as zero.
enum class CubeRegister : uint8_t {
    LeftMap,
    RightMap,
    LoadPadding,
    LoadRepeat,
    LoadBoundary,
    NdMatrices,
    Scale,
    ScaleTable
};

constexpr Register spare_for(CubeRegister which) {
    return static_cast<Register>(static_cast<int>(Register::LastSpare) - static_cast<int>(which));
}
ASCSIM_FN uint64_t cube_register(CubeRegister which) { return ascsim_get_register(spare_for(which)); }
ASCSIM_FN void set_cube_register(CubeRegister which, uint64_t value) { ascsim_set_register(spare_for(which), value); }

/// A word that is full of one element.
template <typename T>
ASCSIM_FN uint64_t repeated(uint64_t element) {
    uint64_t word = kBits<T> < 64 ? element & ((1ULL << kBits<T> % 64) - 1) : element;
    for (int64_t bits = kBits<T>; bits < 64; bits *= 2) word |= word << bits;
    return word;
}

ASCSIM_FN void hold_load_type(const Operand& dst) {
    hold_value(ascsim::rules::kLoadTypes, "LoadData", ascsim::kDTypeRows[static_cast<int>(dst.dtype)].bits);
}

/// The whole of a table beside the cube, from `address` on.
constexpr Tensor table_from(Space space, uint64_t address) {
    constexpr uint32_t kAnySize = 1U << 30;
    return {static_cast<int64_t>(address), 0, 0, kAnySize, 0, space, 0};
}

/// A tensor that was never set has an undefined address. Shipped kernels count on the zero that the device compiler
/// picks for it. `stand_in` must outlive the operand.
ASCSIM_FN void place_unset_result(const char* api, Operand& result, Tensor& stand_in) {
    if (result.tensor->space != Space::None || result.tensor->buffer != 0 || g_coreType == AscendC::AIV) return;
    hold(ascsim::rules::kResultTensorUnset, api, false);
    stand_in = table_from(Space::L0C, result.tensor->address);
    result.tensor = &stand_in;
}

struct CubeOperands {
    Operand dst, src0, src1, src2, src3, src4;
};

ASCSIM_FN void issue_cube(const char* api, const Operation& operation, const CubeOperands& operands,
                          uint64_t scalar = 0) {
    const Call call{api,
                    operation,
                    {operands.dst, operands.src0, operands.src1, operands.src2, operands.src3, operands.src4},
                    MaskForm::None,
                    {},
                    0,
                    scalar,
                    nullptr,
                    0};
    ascsim_issue(&call);
}

}  // namespace ascsim_api
