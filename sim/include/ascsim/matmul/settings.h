// The part of the Matmul object that remembers what the kernel has set, and makes a Job of it.
#pragma once

#include "ascsim/matmul/dispatcher.h"
#include "ascsim/matmul/tiling_check.h"

namespace ascsim_matmul {

class Settings {
public:
    ASCSIM_FN void SetOrgShape(int orgM, int orgN, int orgK) { SetOrgShape(orgM, orgN, orgK, orgK); }
    ASCSIM_FN void SetOrgShape(int orgM, int orgN, int orgKa, int orgKb, int orgKc = 0) {
        adopt_tiling();
        const bool same = orgM == tiling_.M && orgN == tiling_.N && orgKa == tiling_.Ka && orgKb == tiling_.Kb;
        hold_enabled(rules::kMatmulEnableOrgShape, "SetOrgShape", config().enableSetOrgShape || same);
        drop_unsent();
        tiling_.M = orgM;
        tiling_.N = orgN;
        tiling_.Ka = orgKa;
        tiling_.Kb = orgKb;
        c_columns_ = orgKc;
    }
    ASCSIM_FN void SetSingleShape(int singleM, int singleN, int singleK) {
        set_share("SetSingleShape", singleM, singleN, singleK);
    }
    ASCSIM_FN void SetTail(int tailM = -1, int tailN = -1, int tailK = -1) {
        set_share("SetTail", tailM, tailN, tailK);
    }

    ASCSIM_FN void DisableBias() {
        given_.bias = {};
        unsent_ &= ~kBias;
        dropped_ &= ~kBias;
    }
    ASCSIM_FN void ClearBias() { DisableBias(); }
    ASCSIM_FN void SetQuantScalar(uint64_t quantScalar) {
        hold_enabled(rules::kMatmulEnableQuant, "SetQuantScalar", config().enableQuantVector);
        given_.quantisation = Quantisation::Scalar;
        given_.scale = quantScalar;
    }
    ASCSIM_FN void SetUserDefInfo(uint64_t tilingPtr) {
        hold_enabled(rules::kMatmulEnableData, "SetUserDefInfo", config().enableSetDefineData);
        drop_unsent();
        given_.user_info = tilingPtr;
    }
    ASCSIM_FN void SetSelfDefineData(uint64_t dataPtr) {
        hold_enabled(rules::kMatmulEnableData, "SetSelfDefineData", config().enableSetDefineData);
        given_.user_data = dataPtr;
    }
    /// For a pointer, or the UserDefDataType of the kernel's policy.
    template <typename T, typename = std::enable_if_t<std::is_class_v<T> || std::is_pointer_v<T>>>
    ASCSIM_FN void SetSelfDefineData(T dataPtr) {
        if (sizeof(T) > sizeof(uint64_t)) unsupported("Matmul's SetSelfDefineData of more than 8 bytes");
        SetSelfDefineData(ascsim_api::bits_of(dataPtr));
    }
    ASCSIM_FN void SetSparseIndex(const GlobalTensor<uint8_t>& indexGlobal) {
        hold(rules::kMatmulSparseIndex, "SetSparseIndex", declared_->b.sparse);
        given_.b.indices = indexGlobal.raw;
    }
    using ScaleT = AscendC::fp8_e8m0_t;
    template <template <typename> class AnyTensor>
    ASCSIM_FN void SetTensorScaleA(const AnyTensor<ScaleT>& scales, bool isTransposeScaleA = false) {
        set_mx_scales(given_.a, dispatcher_.reachable(scales.raw, Staged::ScalesOfA), !isTransposeScaleA);
    }
    template <template <typename> class AnyTensor>
    ASCSIM_FN void SetTensorScaleB(const AnyTensor<ScaleT>& scales, bool isTransposeScaleB = true) {
        set_mx_scales(given_.b, dispatcher_.reachable(scales.raw, Staged::ScalesOfB), isTransposeScaleB);
    }
    template <bool isTurnOnDebug = true>
    ASCSIM_LACKING MatrixOffset GetOffsetC();
    ASCSIM_FN void SetLocalWorkspace(const LocalTensor<uint8_t>& tmpBuffer) { given_.workspace = tmpBuffer.raw; }
    ASCSIM_FN void SetSubBlockIdx(uint8_t subBlockIdx) { sub_block_ = subBlockIdx; }
    ASCSIM_FN uint8_t GetSubBlockIdx() const { return sub_block_; }

protected:
    ASCSIM_FN explicit Settings(const Declared& declared) : declared_(&declared) {
        given_.bits = declared.a.bits;
        given_.a = {.fractal = declared.a.format == CubeFormat::NZ, .k_in_rows = true};
        given_.b = {.fractal = declared.b.format == CubeFormat::NZ, .sparse = declared.b.sparse};
        given_.a.scales.fractal = declared.a.scale_format == CubeFormat::NZ;
        given_.b.scales.fractal = declared.b.scale_format == CubeFormat::NZ;
    }

    /// The enable fields of MatmulConfig leave code out of the cube core's server, so only a vector core's calls miss
    /// it.
    ASCSIM_FN void hold_enabled(const ascsim::CallRule& rule, const char* call, bool enabled) const {
        hold(rule, call, enabled || !dispatcher_.remote());
    }

    /// For a call that the vendor's object sends to the cube core at once, in the message that it was filling.
    ASCSIM_FN void drop_unsent() { dropped_ |= unsent_; }

    ASCSIM_FN void set_a(const Tensor& tensor, bool transposed) {
        if (!dispatcher_.idle()) {
            hold_transposition("SetTensorA", declared_->a, transposed);
            hold(rules::kMatmulInt4NotTransposed, "SetTensorA", !transposed || given_.bits != 4);
            hold(rules::kMatmulInt8NotTransposed, "SetTensorA", !transposed || given_.bits != 8);
        }
        set_factor(kA, given_.a, tensor, transposed == (declared_->a.format == CubeFormat::COLUMN_MAJOR));
    }
    ASCSIM_FN void set_b(const Tensor& tensor, bool transposed) {
        if (!dispatcher_.idle()) hold_transposition("SetTensorB", declared_->b, transposed);
        set_factor(kB, given_.b, tensor, transposed != (declared_->b.format == CubeFormat::COLUMN_MAJOR));
    }
    ASCSIM_FN void set_mx_scales(Factor& factor, const Tensor& tensor, bool k_in_rows) {
        if (!dispatcher_.idle()) hold_scale_order(&factor == &given_.b, *declared_, k_in_rows);
        factor.scales.tensor = tensor;
        factor.scales.k_in_rows = k_in_rows;
        restart();
    }
    ASCSIM_FN void set_bias(const Tensor& tensor) {
        if (dispatcher_.idle() || !hold(rules::kMatmulEnableBias, "SetBias", config().enableSetBias)) return;
        adopt_tiling();
        // Only a bias that goes through L1 needs the tiling to have made room for it.
        hold(lenient_if(!ASCSIM_SPLIT_CORES, rules::kMatmulTilingHasBias), "SetBias", tiling_.isBias != 0, "it is 0");
        if (tiling_.isBias != 0 || !ASCSIM_SPLIT_CORES) given_.bias = tensor;
        given_.serial = ++products;
        note_set(kBias, true);
    }
    ASCSIM_FN void set_scales(const Tensor& tensor) {
        hold_enabled(rules::kMatmulEnableQuant, "SetQuantVector", config().enableQuantVector);
        given_.quantisation = Quantisation::Vector;
        given_.scales = tensor;
        given_.serial = ++products;
    }

    /// A null tiling leaves everything to the constants and to later calls.
    ASCSIM_FN void take_tiling(const TCubeTiling* tiling, const MatmulApiStaticTiling& constants) {
        using T = TCubeTiling;
        using C = MatmulApiStaticTiling;
        const T before = tiling_;
        tiling_ = tiling != nullptr ? *tiling : T{.isBias = 1};
        const auto fix = [&](int32_t T::*field, int32_t C::*constant) {
            if (constants.*constant != -1) tiling_.*field = constants.*constant;
        };
#define ASCSIM_FIX(field) fix(&T::field, &C::field)
        ASCSIM_FIX(M), ASCSIM_FIX(N), ASCSIM_FIX(Ka), ASCSIM_FIX(Kb);
        ASCSIM_FIX(baseM), ASCSIM_FIX(baseN), ASCSIM_FIX(baseK), ASCSIM_FIX(iterateOrder);
        ASCSIM_FIX(depthA1), ASCSIM_FIX(depthB1), ASCSIM_FIX(stepM), ASCSIM_FIX(stepN), ASCSIM_FIX(stepKa),
            ASCSIM_FIX(stepKb);
        ASCSIM_FIX(dbL0A), ASCSIM_FIX(dbL0B), ASCSIM_FIX(dbL0C), ASCSIM_FIX(isBias), ASCSIM_FIX(mxTypePara);
        // A constant shape is often only an upper bound.
        if (tiling == nullptr) ASCSIM_FIX(singleCoreM), ASCSIM_FIX(singleCoreN), ASCSIM_FIX(singleCoreK);
#undef ASCSIM_FIX
        hold_enabled(rules::kMatmulEnableInit, "Init",
                     config().enableInit || __builtin_memcmp(&before, &tiling_, sizeof(T)) == 0);
        c_columns_ = 0;
        has_tiling_ = tiling != nullptr || constants.singleCoreM != -1;
        restart();
    }

    /// A vector core that has registered no tiling works with that of the cube core which serves it.
    ASCSIM_FN void adopt_tiling() {
        if (has_tiling_ || !dispatcher_.remote()) return;
        dispatcher_.ask_for(tiling_);
        has_tiling_ = true;
    }

    /// The next Iterate begins a product.
    ASCSIM_FN void restart() { walk_ = {}; }

    /// Ends the launch if the settings cannot make a product. `call` is the API call.
    ASCSIM_FN Job job(const char* call) const {
        const TCubeTiling& t = tiling_;
        hold(rules::kMatmulBasePositive, call, t.baseM > 0 && t.baseN > 0 && t.baseK > 0, "they are %d x %d x %d",
             t.baseM, t.baseN, t.baseK);
        const int64_t k_unit =
            declared_->a.scaled
                ? kTermsOfPair
                : (given_.a.k_in_rows && given_.b.k_in_rows ? strip_of(given_.bits) : square_of(given_.bits)) *
                      (given_.b.sparse ? kSparseShare : 1);
        const auto fits = [](int64_t base, int64_t unit, int64_t single) { return base % unit == 0 || base >= single; };
        hold(rules::kMatmulBaseInFractals, call,
             fits(t.baseM, kSide, t.singleCoreM) && fits(t.baseN, kSide, t.singleCoreN) &&
                 fits(t.baseK, k_unit, t.singleCoreK),
             "%d x %d x %d is not a multiple of 16 x 16 x %ld", t.baseM, t.baseN, t.baseK, k_unit);
        hold(rules::kMatmulShare, call, t.singleCoreM >= 0 && t.singleCoreN >= 0 && t.singleCoreK > 0,
             "they are %d, %d and %d", t.singleCoreM, t.singleCoreN, t.singleCoreK);
        Job job = given_;
        job.single = {t.singleCoreM, t.singleCoreN, t.singleCoreK};
        job.base = {t.baseM, t.baseN, t.baseK};
        job.n_first = t.iterateOrder == 1;
        job.doubled_c = t.dbL0C == 2;
        describe(job.a, whole(t.M, t.singleCoreM), whole(t.Ka, t.singleCoreK), t.stepM, t.stepKa, t.depthA1, t.dbL0A);
        describe(job.b, whole(t.N, t.singleCoreN), whole(t.Kb, t.singleCoreK), t.stepN, t.stepKb, t.depthB1, t.dbL0B);
        if (job.b.sparse) job.b.columns = pieces(job.b.columns, kSparseShare);
        if constexpr (kReachesUb) {
            describe_local(job.a, declared_->a, t.singleCoreM, t.mxTypePara);
            describe_local(job.b, declared_->b, t.singleCoreN, t.mxTypePara >> 8);
            Tensor spare = {};
            if (dispatcher_.remote()) ascsim_spare_buffer(Space::L1, &spare);
            job.l1_floor = spare.address;
        }
        return job;
    }

    /// GM may have changed since the last product, so nothing that L1 holds of that one counts.
    ASCSIM_FN Job new_job(const char* call, IterateMode kind) {
        restart();
        given_.serial = ++products;
        // Such a core may have no tiling.
        if (dispatcher_.idle() && !has_tiling_) return {.base = {kSide, kSide, kSide}};
        adopt_tiling();
        hold(rules::kMatmulFactorsFirst, call,
             (given_.a.tensor.space != Space::None || declared_->a.by_callback) &&
                 (given_.b.tensor.space != Space::None || declared_->b.by_callback));
        const Job made = job(call);
        if (dispatcher_.idle()) return made;
        hold(rules::kMatmulScalesFirst, call,
             !declared_->a.scaled ||
                 (made.a.scales.tensor.space != Space::None && made.b.scales.tensor.space != Space::None));
        hold(rules::kMatmulShapeFirst, call, dropped_ == 0 || !dispatcher_.remote(), "%s came before", first_dropped());
        unsent_ = dropped_ = 0;
        hold_declarations(call, kind, *declared_, dispatcher_.remote(), dispatcher_.dual());
        hold_scaled_depth(call, *declared_, made.single.k);
        hold(rules::kMatmulSparseIndex, call,
             !made.b.sparse || (made.b.k_in_rows && made.b.indices.space != Space::None));
        const TilingCheck check(call, *declared_, tiling_, made);
        check.hold_tiling(is_batch(kind));
        if (!is_batch(kind)) check.hold_matrices();
        return made;
    }

    ASCSIM_FN Target local_target(const Tensor& tensor, uint8_t atomic, bool sequential) const {
        if (tensor.space == Space::L1) {
            if (g_coreType != AscendC::AIC) unsupported("a Matmul result in TSCM that no cube core asks for");
            return target(tensor, 0, sequential);
        }
        hold(rules::kMatmulResultInUb, "Matmul", g_coreType != AscendC::AIC || kReachesUb);
        hold(rules::kMatmulAtomicInUb, "Matmul", atomic == 0, "it is %d", atomic);
        hold(rules::kMatmulOuterProductToGm, "Matmul", config().scheduleType != ScheduleType::OUTER_PRODUCT);
        return target(tensor, 0, sequential);
    }

    /// A matrix in UB holds this core's share alone.
    ASCSIM_FN Target target(const Tensor& tensor, uint8_t atomic, bool sequential) const {
        if (!hold_value(rules::kMatmulAtomic, "Matmul", atomic)) atomic = 0;
        const bool shared = tensor.space == Space::Gm;
        return {tensor,
                sequential,
                atomic,
                false,
                whole(shared ? tiling_.M : 0, tiling_.singleCoreM),
                whole(c_columns_, whole(shared ? tiling_.N : 0, tiling_.singleCoreN))};
    }

    /// Whether the cube core puts results straight into this core's UB.
    ASCSIM_FN bool writes_ub() const { return kReachesUb && dispatcher_.remote(); }

    static constexpr Reply reply_for(bool sync, bool waited_for) {
        return sync ? Reply::Prompt : waited_for ? Reply::Deferred : Reply::None;
    }

    static ASCSIM_FN void only_on_atlas_a2(const char* call) { hold(rules::kMatmulOnlyOnAtlasA2, call, false); }

    ASCSIM_FN Tensor take_from_workspace(int64_t bytes) {
        collected_bytes_ += bytes;
        return advanced(workspace_, collected_bytes_ - bytes);
    }

    TCubeTiling tiling_;
    /// The fields of a Job that calls set.
    Job given_;
    Walk walk_;
    Dispatcher dispatcher_;
    Tensor workspace_ = {};
    /// How much of the results in the workspace the kernel has taken.
    int64_t collected_bytes_ = 0;

private:
    /// What the vendor's object sends to the cube core only with the next product.
    enum Setting : uint32_t { kA = 1, kB = 2, kBias = 4, kShare = 8 };

    ASCSIM_FN const MatmulConfig& config() const { return declared_->config; }

    ASCSIM_FN void note_set(Setting setting, bool changes) {
        if (changes) unsent_ |= setting;
        dropped_ &= ~setting;
    }
    ASCSIM_FN const char* first_dropped() const {
        if ((dropped_ & kA) != 0) return "SetTensorA";
        if ((dropped_ & kB) != 0) return "SetTensorB";
        return (dropped_ & kBias) != 0 ? "SetBias" : "SetTail or SetSingleShape";
    }

    ASCSIM_FN void set_factor(Setting setting, Factor& factor, const Tensor& tensor, bool k_in_rows) {
        adopt_tiling();
        note_set(setting, tensor.address != factor.tensor.address || k_in_rows != factor.k_in_rows);
        factor.tensor = tensor;
        factor.k_in_rows = k_in_rows;
        restart();
    }

    /// A length of -1 stays as it is.
    ASCSIM_FN void set_share(const char* call, int m, int n, int k) {
        adopt_tiling();
        const auto set = [](int32_t& field, int value) {
            const bool changes = value != -1 && value != field;
            if (changes) field = value;
            return changes ? 1 : 0;
        };
        const bool changes =
            set(tiling_.singleCoreM, m) + set(tiling_.singleCoreN, n) + set(tiling_.singleCoreK, k) != 0;
        hold_enabled(rules::kMatmulEnableTail, call, config().enableSetTail || !changes);
        note_set(kShare, changes);
        restart();
    }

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

    /// What lies in a core's own memory is its share alone, with rows of whole blocks in UB.
    ASCSIM_FN void describe_local(Factor& factor, const Matrix& matrix, int64_t outer, int32_t scale_steps) const {
        const int64_t k = tiling_.singleCoreK;
        Scales& scales = factor.scales;
        const bool whole_scales = matrix.scale_space == Space::Gm;
        scales.outers = !whole_scales ? outer : factor.k_in_rows ? factor.rows : factor.columns;
        scales.pairs = pieces(!whole_scales ? k : factor.k_in_rows ? factor.columns : factor.rows, kTermsOfPair);
        scales.steps = most(scale_steps & 0x7f, 1);
        if (matrix.scale_space == Space::Ub && !scales.fractal) {
            int64_t& inner = scales.k_in_rows ? scales.pairs : scales.outers;
            inner = padded(inner, kBlockBytes / 2);
        }
        if (matrix.space != Space::Ub) return;
        factor.rows = factor.k_in_rows ? outer : k;
        factor.columns = padded(factor.k_in_rows ? k : outer, strip_of(matrix.bits));
    }

    const Declared* declared_;
    /// Sets of Setting: those made since the last product, and those of them that the vendor's object would have lost.
    uint32_t unsent_ = 0;
    uint32_t dropped_ = 0;
    int64_t c_columns_ = 0;
    uint8_t sub_block_ = 0;
    bool has_tiling_ = false;
};

}  // namespace ascsim_matmul
