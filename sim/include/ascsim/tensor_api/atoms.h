// Copy and Mmad of the tensor API. An atom names the operation and its trait, and holds its parameters.
#pragma once

#include "ascsim/tensor_api/copies.h"

namespace ascsim_te {

template <typename Trait>
struct DefaultTrait {
    using TraitType = Trait;
    static constexpr Trait value{};
};

}  // namespace ascsim_te

namespace AscendC::Te {

#define ASCSIM_ROUTE(Name, ...)                    \
    struct Copy##Name : ascsim_te::__VA_ARGS__ {}; \
    struct Copy##Name##TraitDefault : ascsim_te::DefaultTrait<CopyL0C2UBTrait> {};
ASCSIM_ROUTE(GM2L1, IntoL1)
ASCSIM_ROUTE(GM2UB, PlainRoute<TPosition::GM, TPosition::VECCALC>)
ASCSIM_ROUTE(UB2GM, PlainRoute<TPosition::VECCALC, TPosition::GM>)
ASCSIM_ROUTE(UB2UB, PlainRoute<TPosition::VECCALC, TPosition::VECCALC>)
ASCSIM_ROUTE(UB2L1, PlainRoute<TPosition::VECCALC, TPosition::A1>)
ASCSIM_ROUTE(L12UB, PlainRoute<TPosition::A1, TPosition::VECCALC>)
ASCSIM_ROUTE(L12L0A, IntoFactor<TPosition::A2>)
ASCSIM_ROUTE(L12L0B, IntoFactor<TPosition::B2>)
ASCSIM_ROUTE(L12L0ScaleA, IntoScales<ascsim_abi::Space::L0AScales, Location::L0ScaleA>)
ASCSIM_ROUTE(L12L0ScaleB, IntoScales<ascsim_abi::Space::L0BScales, Location::L0ScaleB>)
ASCSIM_ROUTE(L12BT, IntoTable<TPosition::C2, 64>)
ASCSIM_ROUTE(L12FB, IntoTable<TPosition::C2PIPE2GM, 128>)
ASCSIM_ROUTE(L0C2GM, OutOfL0C<TPosition::GM>)
ASCSIM_ROUTE(L0C2L1, OutOfL0C<TPosition::A1>)
ASCSIM_ROUTE(L0C2UB, OutOfL0C<TPosition::VECCALC>)
#undef ASCSIM_ROUTE

struct MmadOperation {};
struct MmadTraitDefault : ascsim_te::DefaultTrait<MmadTrait> {};

template <typename Route, typename Trait = CopyL0C2UBTraitDefault, typename Params = FixpipeParams>
struct CopyTraits {};
template <typename Operation, typename Trait = MmadTraitDefault>
struct MmadTraits {};

template <typename Route>
struct CopyAtom : CopyAtom<CopyTraits<Route>> {};

template <typename Route, typename Trait, typename Params>
struct CopyAtom<CopyTraits<Route, Trait, Params>> {
    template <typename Given>
    ASCSIM_FN constexpr CopyAtom<CopyTraits<Route, Trait, Given>> with(const Given& given) const {
        return {given};
    }

    /// Each matrix of a batch takes a call of its own. A load into L0A or L0B takes their number from its destination.
    template <typename Dst, typename Src, typename... Scale>
    ASCSIM_FN void Call(const Dst& dst, const Src& src, const Scale&... scale) const {
        ascsim_te::Matrices to(dst);
        ascsim_te::Matrices from(src);
        if (std::is_same_v<Route, CopyGM2L1> && (to.has_gaps() || from.has_gaps())) {
            to.split_rows();
            from.split_rows();
        }
        constexpr bool kLoads = SupportType<Route, CopyL12L0A, CopyL12L0B, CopyL12L0ScaleA, CopyL12L0ScaleB>();
        for (int64_t matrix = 0; matrix < (kLoads ? to.batch.count : from.batch.count); ++matrix)
            Route::template move<Trait>(params, to, from, matrix, scale...);
    }

    Params params;
};

template <typename Operation>
struct MmadAtom : MmadAtom<MmadTraits<Operation>> {};

template <typename Operation, typename Trait>
struct MmadAtom<MmadTraits<Operation, Trait>> {
    ASCSIM_FN constexpr MmadAtom with(const MmadParams& given) const { return {given}; }

    /// With a bias, the result starts as that. Only the tensors' addresses count.
    template <typename Sum, typename Left, typename Right, typename... Bias>
    ASCSIM_FN void Call(const Sum& sum, const Left& left, const Right& right, const Bias&... bias) const {
        using ascsim_te::basic_tensor;
        constexpr MmadTrait kTrait = Trait::value;
        AscendC::MmadParams basic(params.m, params.n, params.k, params.unitFlag, kTrait.cmatrixSource,
                                  params.cmatrixInitVal && sizeof...(bias) == 0);
        basic.disableGemv = kTrait.disableGemv;
        const auto c = basic_tensor<TPosition::CO1, typename Sum::valueType>(sum.Data());
        const auto a = basic_tensor<TPosition::A2, typename Left::valueType>(left.Data());
        const auto b = basic_tensor<TPosition::B2, typename Right::valueType>(right.Data());
        if constexpr (kTrait.mmadType == MmadType::MX) {
            AscendC::MmadMx(c, a, b, basic_tensor<TPosition::C2, typename Bias::valueType>(bias.Data())..., basic);
        } else {
            AscendC::Mmad(c, a, b, basic_tensor<TPosition::C2, typename Bias::valueType>(bias.Data())..., basic);
        }
    }

    MmadParams params;
};

template <typename Route, typename Trait = CopyL0C2UBTraitDefault>
ASCSIM_FN constexpr CopyAtom<CopyTraits<Route, Trait>> MakeCopy(const Route&, const Trait& = {}) {
    return {};
}
template <typename Trait = MmadTraitDefault>
ASCSIM_FN constexpr MmadAtom<MmadTraits<MmadOperation, Trait>> MakeMmad(const MmadOperation&, const Trait& = {}) {
    return {};
}

template <typename Traits, typename Dst, typename Src, typename... Scale>
ASCSIM_FN void Copy(const CopyAtom<Traits>& atom, const Dst& dst, const Src& src, const Scale&... scale) {
    atom.Call(dst, src, scale...);
}

template <typename Traits, typename Sum, typename Left, typename Right, typename... Bias>
ASCSIM_FN void Mmad(const MmadAtom<Traits>& atom, const Sum& sum, const Left& left, const Right& right,
                    const Bias&... bias) {
    atom.Call(sum, left, right, bias...);
}

}  // namespace AscendC::Te
