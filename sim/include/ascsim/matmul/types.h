// MatmulType and its relatives, which describe a matrix to the Matmul object.
#pragma once

#include "ascsim/buffers/tensor.h"
#include "ascsim/isa/tiny_float.h"

enum class CubeFormat { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR, ROW_MAJOR = ND, COLUMN_MAJOR = 8 };
enum class LayoutMode { NONE, BSNGD, SBNGD, BNGS1S2, NORMAL };

namespace AscendC {

using ::CubeFormat, ::LayoutMode;

template <TPosition POSITION, CubeFormat FORMAT, typename TYPE, bool ISTRANS = false,
          LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false, TPosition SRCPOS = TPosition::GM>
struct MatmulType {
    using T = TYPE;
    static constexpr TPosition pos = POSITION;
    static constexpr CubeFormat format = FORMAT;
    static constexpr bool isTrans = ISTRANS;
    static constexpr LayoutMode layout = LAYOUT;
    static constexpr bool ibShare = IBSHARE;
    static constexpr TPosition srcPos = SRCPOS;
};

/// A B of which only two in every four values along K are stored. SetSparseIndex says which.
template <TPosition POSITION, TPosition INDEX_POSITION, CubeFormat FORMAT, typename TYPE, bool ISTRANS = false,
          LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false>
struct SparseMatmulType : MatmulType<POSITION, FORMAT, TYPE, ISTRANS, LAYOUT, IBSHARE> {
    static constexpr TPosition indexPosition = INDEX_POSITION;
};

/// A factor in an MX format: every 32 of its elements along K share a scale.
template <TPosition POSITION, TPosition SCALE_POSITION, CubeFormat FORMAT, typename TYPE, bool ISTRANS = false,
          TPosition SRCPOS = TPosition::GM, CubeFormat SCALE_FORMAT = FORMAT, bool SCALE_ISTRANS = ISTRANS,
          TPosition SCALE_SRCPOS = SRCPOS>
struct MatmulTypeWithScale : MatmulType<POSITION, FORMAT, TYPE, ISTRANS, LayoutMode::NONE, false, SRCPOS> {
    static constexpr TPosition scalePosition = SCALE_POSITION;
    static constexpr TPosition srcScalePos = SCALE_SRCPOS;
    static constexpr CubeFormat scaleFormat = SCALE_FORMAT;
    static constexpr bool isScaleTrans = SCALE_ISTRANS;
};

#define ASCSIM_HAS_MEMBER(Trait, member) \
    template <class Type, class = void>  \
    struct Trait : std::false_type {};   \
    template <class Type>                \
    struct Trait<Type, std::void_t<decltype(Type::member)>> : std::true_type {};
ASCSIM_HAS_MEMBER(HasSparseIndex, indexPosition)
ASCSIM_HAS_MEMBER(HasScalePosition, scalePosition)
#undef ASCSIM_HAS_MEMBER

enum class InputTypeTag : uint8_t { A, B, C, scaleA, scaleB };

/// A MatmulType as a policy's module sees it: with the matrix that it describes, and its type in L1.
#define ASCSIM_TAGGED_TYPE(Name, tag)                          \
    template <class Type, typename InL1 = typename Type::T>    \
    struct Name : Type {                                       \
        using TRANS_T = InL1;                                  \
        static constexpr InputTypeTag TAG = InputTypeTag::tag; \
    };
ASCSIM_TAGGED_TYPE(MatmulInputAType, A)
ASCSIM_TAGGED_TYPE(MatmulInputBType, B)
ASCSIM_TAGGED_TYPE(MatmulInputCType, C)
ASCSIM_TAGGED_TYPE(MatmulInputScaleAType, scaleA)
ASCSIM_TAGGED_TYPE(MatmulInputScaleBType, scaleB)
#undef ASCSIM_TAGGED_TYPE

/// The type that the cube accumulates in.
template <typename T>
struct GetMmDstType {
    using Type =
        std::conditional_t<ascsim_api::kBits<T> <= 8 && !ascsim::is_tiny_float(ascsim_api::kDType<T>), int32_t, float>;
};
template <typename T>
using GetDstType = GetMmDstType<T>;

}  // namespace AscendC
