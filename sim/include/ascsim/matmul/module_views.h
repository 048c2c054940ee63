// The built-in modules that a kernel's own modules can use. Each is a view of the request that is being carried out.
#pragma once

#include "ascsim/matmul/fetch.h"

namespace ascsim_matmul {

/// What the views of one object share.
struct ModuleState {
    Job job;
    /// The columns of the whole of C.
    int64_t c_columns = 0;
    /// A and B as the kernel's module has passed them on. The module may have changed them.
    Factor given[2];
    uint8_t sub_block = 0;
};

class View {
public:
    ASCSIM_FN explicit View(ModuleState& state) : state_(state) {}

protected:
    ASCSIM_FN const Job& job() const { return state_.job; }
    ASCSIM_FN int64_t outer_of(const Factor& factor) const { return factor.k_in_rows ? factor.rows : factor.columns; }
    ASCSIM_FN int64_t k_of(const Factor& factor) const { return factor.k_in_rows ? factor.columns : factor.rows; }

    ModuleState& state_;
};

/// The template arguments of the vendor's getters choose between variants that are all the same here.
#define ASCSIM_GETTER(Name, value)          \
    template <bool...>                      \
    ASCSIM_FN int32_t Name() const {        \
        return static_cast<int32_t>(value); \
    }

class ShapeInfo : public View {
public:
    using View::View;

    ASCSIM_GETTER(GetOrgM, outer_of(job().a))
    ASCSIM_GETTER(GetOrgN, outer_of(job().b))
    ASCSIM_GETTER(GetOrgKa, k_of(job().a))
    ASCSIM_GETTER(GetOrgKb, k_of(job().b))
    ASCSIM_GETTER(GetOrgKc, state_.c_columns)
    ASCSIM_GETTER(GetSingleCoreM, job().single.m)
    ASCSIM_GETTER(GetSingleCoreN, job().single.n)
    ASCSIM_GETTER(GetSingleCoreK, job().single.k)
    ASCSIM_GETTER(IsTransposeA, !job().a.k_in_rows)
    ASCSIM_GETTER(IsTransposeB, job().b.k_in_rows)
};

class ShapeTiling : public View {
public:
    using View::View;

    ASCSIM_FN const ShapeTiling& GetTiling() const { return *this; }

    ASCSIM_GETTER(GetBaseM, job().base.m)
    ASCSIM_GETTER(GetBaseN, job().base.n)
    ASCSIM_GETTER(GetBaseK, job().base.k)
    ASCSIM_GETTER(GetStepM, job().a.outer_step)
    ASCSIM_GETTER(GetStepN, job().b.outer_step)
    ASCSIM_GETTER(GetStepKa, job().a.k_step)
    ASCSIM_GETTER(GetStepKb, job().b.k_step)
    ASCSIM_GETTER(GetDepthA1, job().a.depth)
    ASCSIM_GETTER(GetDepthB1, job().b.depth)
    ASCSIM_GETTER(GetIterateOrder, job().n_first)
};

class SubBlockInfo : public View {
public:
    using View::View;

    ASCSIM_FN uint8_t GetSubBlockIdx() const { return state_.sub_block; }
};

template <typename Data>
class UserDefineInfo : public View {
public:
    using View::View;

    ASCSIM_FN uint64_t GetUserDefineInfo() const { return job().user_info; }
    ASCSIM_FN Data GetSelfDefineData() const { return ascsim_api::from_bits<Data>(job().user_data); }
};

/// Three modules in one, for A if `left` and otherwise for B. Rows and columns are those of the matrix as it is
/// multiplied: M by K for A, and K by N for B. A true IS_TRANS swaps them.
template <typename T, bool left>
class InputView : public View {
public:
    using View::View;

    // MatmulTensorInfo.
    template <bool = false>
    ASCSIM_FN void SetGlobalTensor(const GlobalTensor<T>& matrix, bool isTranspose) {
        given().tensor = matrix.raw;
        given().k_in_rows = left != isTranspose;
    }
    template <bool = false>
    ASCSIM_FN GlobalTensor<T> GetGlobalTensor() const {
        return typed<GlobalTensor<T>>(given().tensor);
    }

    // CopyCubeInParams.
#define ASCSIM_SIDES(Height, Width, outer, k)                          \
    template <bool IS_TRANS = false, bool...>                          \
    ASCSIM_FN int32_t Height() const {                                 \
        return static_cast<int32_t>(left != IS_TRANS ? (outer) : (k)); \
    }                                                                  \
    template <bool IS_TRANS = false, bool...>                          \
    ASCSIM_FN int32_t Width() const {                                  \
        return Height<!IS_TRANS>();                                    \
    }
    ASCSIM_SIDES(GetOrgHeight, GetOrgWidth, outer_of(factor()), k_of(factor()))
    ASCSIM_SIDES(GetSingleHeight, GetSingleWidth, of(job().single), job().single.k)
    ASCSIM_SIDES(GetBaseHeight, GetBaseWidth, of(job().base), job().base.k)
    ASCSIM_SIDES(GetTotalRow, GetTotalCol, pieces(of(job().single), of(job().base)),
                 pieces(job().single.k, job().base.k))
#undef ASCSIM_SIDES
    ASCSIM_GETTER(GetDepth, factor().depth)
    ASCSIM_GETTER(IsTranspose, left != given().k_in_rows)
    ASCSIM_GETTER(IsKRowDirec, !given().k_in_rows)
    /// The elements of a base block in L1.
    ASCSIM_GETTER(GetBufferSize, padded(of(job().base), given().k_in_rows ? kSide : square_of(kBits<T>)) *
                                     padded(job().base.k, given().k_in_rows ? strip_of(kBits<T>) : square_of(kBits<T>)))

    // DataCopyUtils.
    template <bool = false>
    ASCSIM_FN void CopyTileToCube(const LocalTensor<T>& dst, int32_t curRow, int32_t curCol, int32_t tileHeight,
                                  int32_t tileWidth) const {
        const int64_t row = int64_t{curRow} * GetBaseHeight();
        const int64_t column = int64_t{curCol} * GetBaseWidth();
        const Stored part =
            IsTranspose() ? Stored{column, row, tileWidth, tileHeight} : Stored{row, column, tileHeight, tileWidth};
        Factor from = given();
        from.rows = from.k_in_rows ? outer_of(factor()) : k_of(factor());
        from.columns = from.k_in_rows ? k_of(factor()) : outer_of(factor());
        from.fractal = factor().fractal;
        Fetcher<T>(from, false).copy(dst.raw, part);
    }

private:
    ASCSIM_FN Factor& given() const { return state_.given[left ? 0 : 1]; }
    ASCSIM_FN const Factor& factor() const { return left ? job().a : job().b; }
    static ASCSIM_FN int64_t of(const Sizes& sizes) { return left ? sizes.m : sizes.n; }
};

#undef ASCSIM_GETTER

}  // namespace ascsim_matmul
