// The part of the Matmul object that remembers what the kernel has set, and makes a Job of it.
#pragma once

#include "ascsim/matmul/request.h"

namespace ascsim_matmul {

class Settings {
public:
    ASCSIM_FN void SetOrgShape(int orgM, int orgN, int orgK) { SetOrgShape(orgM, orgN, orgK, orgK); }
    ASCSIM_FN void SetOrgShape(int orgM, int orgN, int orgKa, int orgKb, int orgKc = 0) {
        tiling_.M = orgM;
        tiling_.N = orgN;
        tiling_.Ka = orgKa;
        tiling_.Kb = orgKb;
        c_columns_ = orgKc;
    }
    ASCSIM_FN void SetSingleShape(int singleM, int singleN, int singleK) { SetTail(singleM, singleN, singleK); }
    ASCSIM_FN void SetTail(int tailM = -1, int tailN = -1, int tailK = -1) {
        if (tailM != -1) tiling_.singleCoreM = tailM;
        if (tailN != -1) tiling_.singleCoreN = tailN;
        if (tailK != -1) tiling_.singleCoreK = tailK;
        restart();
    }

    ASCSIM_FN void DisableBias() { given_.bias = {}; }
    ASCSIM_FN void ClearBias() { DisableBias(); }
    ASCSIM_FN void SetQuantScalar(uint64_t quantScalar) {
        given_.quantisation = Quantisation::Scalar;
        given_.scale = quantScalar;
    }
    ASCSIM_FN void SetHF32(bool enableHF32 = false, int32_t transMode = 0) {
        given_.sets_hf32 = true;
        given_.hf32 = enableHF32;
        given_.hf32_ties_away = transMode == 1;
    }
    ASCSIM_FN void SetUserDefInfo(uint64_t tilingPtr) { given_.user_info = tilingPtr; }
    ASCSIM_FN void SetSelfDefineData(uint64_t dataPtr) { given_.user_data = dataPtr; }
    template <typename T, typename = std::enable_if_t<std::is_class_v<T>>>
    ASCSIM_LACKING void SetSelfDefineData(T dataPtr);
    ASCSIM_FN void SetLocalWorkspace(const LocalTensor<uint8_t>& tmpBuffer) { given_.workspace = tmpBuffer.raw; }
    ASCSIM_FN void SetSubBlockIdx(uint8_t subBlockIdx) { sub_block_ = subBlockIdx; }
    ASCSIM_FN uint8_t GetSubBlockIdx() const { return sub_block_; }

protected:
    /// A null tiling leaves everything to the constants and to later calls.
    ASCSIM_FN void take_tiling(const TCubeTiling* tiling, const MatmulApiStaticTiling& constants) {
        using T = TCubeTiling;
        using C = MatmulApiStaticTiling;
        tiling_ = tiling != nullptr ? *tiling : T{.isBias = 1};
        const auto fix = [&](int32_t T::*field, int32_t C::*constant) {
            if (constants.*constant != -1) tiling_.*field = constants.*constant;
        };
#define ASCSIM_FIX(field) fix(&T::field, &C::field)
        ASCSIM_FIX(M), ASCSIM_FIX(N), ASCSIM_FIX(Ka), ASCSIM_FIX(Kb);
        ASCSIM_FIX(baseM), ASCSIM_FIX(baseN), ASCSIM_FIX(baseK), ASCSIM_FIX(iterateOrder);
        ASCSIM_FIX(depthA1), ASCSIM_FIX(depthB1), ASCSIM_FIX(stepM), ASCSIM_FIX(stepN), ASCSIM_FIX(stepKa),
            ASCSIM_FIX(stepKb);
        ASCSIM_FIX(dbL0A), ASCSIM_FIX(dbL0B), ASCSIM_FIX(dbL0C), ASCSIM_FIX(isBias);
        // A constant shape is often only an upper bound.
        if (tiling == nullptr) ASCSIM_FIX(singleCoreM), ASCSIM_FIX(singleCoreN), ASCSIM_FIX(singleCoreK);
#undef ASCSIM_FIX
        c_columns_ = 0;
        restart();
    }

    /// The next Iterate begins a product.
    ASCSIM_FN void restart() { walk_ = {}; }

    /// Ends the launch if the settings cannot make a product. `call` is the API call.
    ASCSIM_FN Job job(const char* call) const {
        const TCubeTiling& t = tiling_;
        if (t.baseM <= 0 || t.baseN <= 0 || t.baseK <= 0) {
            ascsim_complain(Complaint::BadParameter,
                            "pass a TCubeTiling to REGIST_MATMUL_OBJ or Init, and check that GetTiling succeeded",
                            "%s: the Matmul tiling's base block is %d x %d x %d", call, t.baseM, t.baseN, t.baseK);
        }
        const int64_t k_unit =
            given_.a.k_in_rows && given_.b.k_in_rows ? strip_of(given_.bits) : square_of(given_.bits);
        if ((t.baseM % kSide != 0 && t.baseM < t.singleCoreM) || (t.baseN % kSide != 0 && t.baseN < t.singleCoreN) ||
            (t.baseK % k_unit != 0 && t.baseK < t.singleCoreK)) {
            ascsim_complain(
                Complaint::BadParameter, "",
                "%s: the Matmul tiling's base block is %d x %d x %d, but must be a multiple of 16 x 16 x %ld", call,
                t.baseM, t.baseN, t.baseK, k_unit);
        }
        if (t.singleCoreM < 0 || t.singleCoreN < 0 || t.singleCoreK <= 0) {
            ascsim_complain(
                Complaint::BadParameter, "a core beyond the tiling's usedCoreNum has no share, and must not multiply",
                "%s: this core's product is %d x %d x %d (M, N, K)", call, t.singleCoreM, t.singleCoreN, t.singleCoreK);
        }
        Job job = given_;
        job.single = {t.singleCoreM, t.singleCoreN, t.singleCoreK};
        job.base = {t.baseM, t.baseN, t.baseK};
        job.n_first = t.iterateOrder == 1;
        job.doubled_c = t.dbL0C == 2;
        describe(job.a, whole(t.M, t.singleCoreM), whole(t.Ka, t.singleCoreK), t.stepM, t.stepKa, t.depthA1, t.dbL0A);
        describe(job.b, whole(t.N, t.singleCoreN), whole(t.Kb, t.singleCoreK), t.stepN, t.stepKb, t.depthB1, t.dbL0B);
        return job;
    }

    /// A matrix in UB holds this core's share alone.
    ASCSIM_FN Target target(const Tensor& tensor, uint8_t atomic, bool sequential) const {
        ascsim_api::require_range("Matmul", "enAtomic", atomic, 0, 3, ascsim_abi::Complaint::WrongResult);
        if (atomic > 3) atomic = 0;
        const bool shared = tensor.space == Space::Gm;
        return {tensor, sequential, atomic, whole(shared ? tiling_.M : 0, tiling_.singleCoreM),
                whole(c_columns_, whole(shared ? tiling_.N : 0, tiling_.singleCoreN))};
    }

    TCubeTiling tiling_;
    /// The fields of a Job that calls set.
    Job given_;
    Walk walk_;

private:
    static ASCSIM_FN int64_t whole(int64_t original, int64_t single) { return original > 0 ? original : single; }

    static ASCSIM_FN void describe(Factor& factor, int64_t outer, int64_t k, int64_t outer_step, int64_t k_step,
                                   int64_t depth, int64_t buffers) {
        factor.rows = factor.k_in_rows ? outer : k;
        factor.columns = factor.k_in_rows ? k : outer;
        factor.outer_step = most(outer_step, 1);
        factor.k_step = most(k_step, 1);
        factor.depth = most(depth, 1);
        factor.doubled = buffers != 1;
    }

    int64_t c_columns_ = 0;
    uint8_t sub_block_ = 0;
};

}  // namespace ascsim_matmul
