// The Matmul object's calls. Each turns into requests for the core that has the cube.
#pragma once

#include "ascsim/matmul/batch.h"
#include "ascsim/matmul/server.h"
#include "ascsim/matmul/settings.h"

namespace ascsim_matmul {

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE, const auto& MM_CFG, class MM_CB,
          MATMUL_POLICY_TEMPLATE_OF(MATMUL_POLICY), bool served>
class Object : public Settings {
public:
    using AType = A_TYPE;
    using BType = B_TYPE;
    using CType = C_TYPE;
    using BiasType = BIAS_TYPE;
    using CallBack = MM_CB;
    using SrcAT = typename A_TYPE::T;
    using SrcBT = typename B_TYPE::T;
    using SrcT = SrcAT;
    using DstT = typename C_TYPE::T;
    using BiasT = typename BIAS_TYPE::T;

    static constexpr MatmulConfig kConfig = AscendC::ToMatmulConfig(MM_CFG);
    /// Whether vector cores call it, and a cube core serves them.
    static constexpr bool kServed = served && ASCSIM_SPLIT_CORES;
    static constexpr bool kJoint = A_TYPE::ibShare && B_TYPE::ibShare;

    ASCSIM_FN Object() : Settings(Fixed::kDeclared) {}
    ASCSIM_FN ~Object() { settle(); }

    ASCSIM_FN void Init(const TCubeTiling* cubeTiling, AscendC::TPipe* /*tpipe*/ = nullptr) {
        if (const char* const missing = Fixed::missing_feature()) unsupported(missing);
        constexpr MatmulApiStaticTiling kConstants = constants_of(MM_CFG);
        take_tiling(cubeTiling, kConstants);
    }

    ASCSIM_FN void SetTensorA(const GlobalTensor<SrcAT>& gm, bool isTransposeA = false) { set_a(gm.raw, isTransposeA); }
    ASCSIM_FN void SetTensorB(const GlobalTensor<SrcBT>& gm, bool isTransposeB = false) { set_b(gm.raw, isTransposeB); }
    ASCSIM_FN void SetTensorA(const LocalTensor<SrcAT>& leftMatrix, bool isTransposeA = false) {
        set_a(dispatcher_.reachable(leftMatrix.raw, Staged::A), isTransposeA);
    }
    ASCSIM_FN void SetTensorB(const LocalTensor<SrcBT>& rightMatrix, bool isTransposeB = false) {
        set_b(dispatcher_.reachable(rightMatrix.raw, Staged::B), isTransposeB);
    }
    ASCSIM_FN void SetBias(const GlobalTensor<BiasT>& biasGlobal) { set_bias(biasGlobal.raw); }
    ASCSIM_FN void SetBias(const LocalTensor<BiasT>& inputBias) {
        set_bias(dispatcher_.reachable(inputBias.raw, Staged::Bias));
    }
    ASCSIM_FN void SetQuantVector(const GlobalTensor<uint64_t>& quantTensor) { set_scales(quantTensor.raw); }
    ASCSIM_FN void SetQuantVector(const LocalTensor<uint64_t>& quantTensor) {
        set_scales(dispatcher_.reachable(quantTensor.raw, Staged::Scales));
    }
    template <class T>
    ASCSIM_FN void SetWorkspace(const GlobalTensor<T>& addr) {
        workspace_ = addr.raw;
    }
    template <class T>
    ASCSIM_FN void SetWorkspace(__gm__ const T* addr, int /*size*/) {
        workspace_ = {reinterpret_cast<int64_t>(addr), reinterpret_cast<int64_t>(addr), 0, 0, 0, Space::Gm, 0};
    }
    ASCSIM_FN void SetBatchNum(int32_t batchA, int32_t batchB) {
        hold(rules::kMatmulBatchNumOnCube, "SetBatchNum", !dispatcher_.remote());
        batch_ = {batchA, batchB};
    }
    ASCSIM_FN void SetHF32(bool enableHF32 = false, int32_t transMode = 0) {
        hold_value(rules::kMatmulHf32Mode, "SetHF32", transMode);
        drop_unsent();
        dispatcher_.send_hf32(enableHF32, transMode == 1, kJoint);
    }

    ASCSIM_FN void SetTensorA(SrcAT) { unsupported("Matmul's SetTensorA of a scalar"); }
    ASCSIM_FN void SetTensorB(SrcBT) { unsupported("Matmul's SetTensorB of a scalar"); }
    ASCSIM_FN void SetAntiQuantScalar(SrcT, SrcT) { unsupported("Matmul's SetAntiQuantScalar"); }
    ASCSIM_FN void SetAntiQuantVector(const LocalTensor<SrcT>&, const LocalTensor<SrcT>&) {
        unsupported("Matmul's SetAntiQuantVector");
    }

    template <bool sync = true>
    ASCSIM_FN bool Iterate(bool enPartialSum = false) {
        asynchronous_ = !sync;
        hold(rules::kMatmulWorkspaceFirst, "Iterate",
             sync || kReachesUb || !dispatcher_.remote() || workspace_.space != Space::None);
        if (!walk_.started())
            ahead_ =
                !sync && !enPartialSum && dispatcher_.remote() && workspace_.space != Space::None && Fixed::kResultInUb;
        return ahead_ ? run_ahead() : compute_next(enPartialSum, {});
    }
    template <bool sync = true, typename T>
    ASCSIM_FN bool Iterate(bool enPartialSum, const LocalTensor<T>& localCmatrix) {
        if (dispatcher_.remote()) unsupported("Matmul's Iterate into a CO1 tensor of a vector core");
        hold(rules::kMatmulOwnL0c, "Iterate", C_TYPE::pos == TPosition::CO1 && C_TYPE::format == CubeFormat::NZ);
        return compute_next(enPartialSum, localCmatrix.raw);
    }

    template <bool sync = true>
    ASCSIM_FN void GetTensorC(const GlobalTensor<DstT>& gm, uint8_t enAtomic = 0, bool enSequentialWrite = false) {
        if (ahead_) unsupported("Matmul's GetTensorC into GM after an asynchronous Iterate into a workspace");
        take_tile();
        deliver(target(gm.raw, enAtomic, enSequentialWrite));
    }
    template <bool sync = true, bool doPad = false>
    ASCSIM_FN void GetTensorC(const LocalTensor<DstT>& co2Local, uint8_t enAtomic = 0, bool enSequentialWrite = false,
                              uint32_t height = 0, uint32_t width = 0, uint32_t srcGap = 0, uint32_t dstGap = 0) {
        if constexpr (doPad && g_coreType == AscendC::AIV) {
            if (dispatcher_.remote())
                return get_padded(co2Local, height, width, srcGap, asynchronous_ ? dstGap : 0, sync);
        } else if constexpr (doPad && !ASCSIM_SPLIT_CORES) {
            unsupported("Matmul's GetTensorC with doPad on a chip with coupled cores");
        }
        Target wanted =
            local_target(co2Local.raw, enAtomic, enSequentialWrite || (asynchronous_ && dispatcher_.remote()));
        if (kHalved && !wanted.sequential)
            unsupported("a Matmul result that is split in two without enSequentialWrite");
        if (writes_ub() && !ahead_) wanted.tensor = dispatcher_.offered(wanted.tensor, kHalved);
        if (!dispatcher_.remote() || (writes_ub() && !ahead_)) return take_tile(), deliver(wanted);
        const Target staged{GetTensorC().raw, true};
        dispatcher_.template collect<DstT>(co2Local.raw, window_of(wanted, tile_, kOptions), staged.tensor,
                                           window_of(staged, tile_, kOptions), sync);
    }
    template <bool sync = true>
    ASCSIM_FN void GetTensorC(const GlobalTensor<DstT>& gm, const LocalTensor<DstT>& co2Local, uint8_t enAtomic = 0,
                              bool enSequentialWrite = false) {
        GetTensorC<sync>(gm, enAtomic, enSequentialWrite);
        const Target wanted = local_target(co2Local.raw, 0, enSequentialWrite || asynchronous_);
        if (!dispatcher_.remote()) return deliver(wanted);
        dispatcher_.template collect<DstT>(co2Local.raw, window_of(wanted, tile_, kOptions), gm.raw,
                                           window_of(target(gm.raw, 0, enSequentialWrite), tile_, kOptions), sync);
    }
    /// The next block, where it lies in GM.
    template <bool sync = true>
    ASCSIM_FN GlobalTensor<DstT> GetTensorC(uint8_t /*enAtomic*/ = 0, bool /*enSequentialWrite*/ = false) {
        const Tensor block = ahead_ ? await_block() : stage_block();
        dispatcher_.reads_result();
        return typed<GlobalTensor<DstT>>(block);
    }
    ASCSIM_FN void AsyncGetTensorC(const LocalTensor<DstT>& c) {
        only_on_atlas_a2("AsyncGetTensorC"), GetTensorC<false>(c);
    }
    ASCSIM_FN void WaitGetTensorC() { only_on_atlas_a2("WaitGetTensorC"), ascsim_order(Pipe::Mte2, Pipe::Vector); }

    template <bool sync = true>
    ASCSIM_FN void IterateAll(const GlobalTensor<DstT>& gm, uint8_t enAtomic = 0, bool enSequentialWrite = false,
                              bool waitIterateAll = false, bool fakeMsg = false) {
        const Reply reply = reply_for(sync, waitIterateAll);
        if (fakeMsg) return send({.reply = reply, .joint = kJoint});
        const Job job = new_job("IterateAll", ITERATE_MODE_ALL);
        // On the chip, a core that computes the product itself ignores the argument, and shipped kernels count on that.
        const bool heeds = dispatcher_.remote() || Fixed::kDeclared.buffers_33;
        Target to = target(gm.raw, enAtomic, enSequentialWrite && heeds);
        to.spaced = dispatcher_.remote();
        send({.task = Task::All, .reply = reply, .joint = kJoint, .job = job, .target = to});
    }
    template <bool sync = true>
    ASCSIM_FN void IterateAll(const LocalTensor<DstT>& ubCmatrix, uint8_t enAtomic = 0) {
        hold(rules::kMatmulWaitsForUb, "IterateAll", sync || kReachesUb || !dispatcher_.remote());
        const Job job = new_job("IterateAll", ITERATE_MODE_ALL);
        Target whole = local_target(ubCmatrix.raw, enAtomic, false);
        const Window window = window_of(whole, {0, 0, job.single.m, job.single.n}, kOptions);
        if (kHalved) unsupported("Matmul's IterateAll with a policy that splits its result");
        const bool staged = dispatcher_.remote() && !writes_ub();
        if (writes_ub()) whole.tensor = dispatcher_.offered(whole.tensor, false);
        if (staged) whole.tensor = dispatcher_.staging(Staged::C, window.rows * window.pitch);
        send({.task = Task::All, .reply = Reply::Prompt, .job = job, .target = whole});
        if (staged) dispatcher_.template collect<DstT>(ubCmatrix.raw, window, whole.tensor, window, true);
    }
    ASCSIM_FN void WaitIterateAll() { only_on_atlas_a2("WaitIterateAll"), dispatcher_.await_deferred(); }

    template <bool sync = true, bool waitIterateBatch = false>
    ASCSIM_FN void IterateBatch(const GlobalTensor<DstT>& gm, uint32_t batchA, uint32_t batchB, bool enSequentialWrite,
                                uint32_t matrixStrideA = 0, uint32_t matrixStrideB = 0, uint32_t /*matrixStrideC*/ = 0,
                                bool enPartialSum = false, uint8_t enAtomic = 0) {
        if (enPartialSum) unsupported("Matmul's IterateBatch with enPartialSum");
        // A cube core's form comes here if its enPartialSum is written as 0. Its enAtomic is then in batchB.
        if (!served && batchA == 0)
            return IterateBatch(gm, false, static_cast<int>(batchB), enSequentialWrite, matrixStrideA, matrixStrideB);
        run_batch(ITERATE_MODE_BATCH, {batchA, batchB, matrixStrideA, matrixStrideB}, gm.raw, enSequentialWrite,
                  enAtomic, reply_for(sync, waitIterateBatch));
    }
    template <bool sync = true>
    ASCSIM_FN void IterateBatch(const LocalTensor<DstT>& ubCmatrix, uint32_t batchA, uint32_t batchB,
                                bool enSequentialWrite, uint32_t matrixStrideA = 0, uint32_t matrixStrideB = 0,
                                uint32_t /*matrixStrideC*/ = 0, bool enPartialSum = false, uint8_t enAtomic = 0) {
        hold(rules::kMatmulWaitsForUb, "IterateBatch", sync || !dispatcher_.remote());
        if (enPartialSum) unsupported("Matmul's IterateBatch with enPartialSum");
        const Batch batch{batchA, batchB, matrixStrideA, matrixStrideB};
        const Window all{0, 1, batch_bytes(batch)};
        const Tensor ub = local_target(ubCmatrix.raw, enAtomic, false).tensor;
        const Tensor place = dispatcher_.remote() ? dispatcher_.staging(Staged::C, all.length) : ub;
        run_batch(ITERATE_MODE_BATCH, batch, place, enSequentialWrite, 0, Reply::Prompt);
        if (dispatcher_.remote()) dispatcher_.template collect<DstT>(ub, all, place, all, true);
    }
    /// The form for a cube core, after SetBatchNum. Only a bool selects it.
    template <typename Flag, typename = std::enable_if_t<std::is_same_v<Flag, bool>>>
    ASCSIM_FN void IterateBatch(const GlobalTensor<DstT>& gm, Flag enPartialSum, int enAtomic, bool enSequentialWrite,
                                uint32_t matrixStrideA = 0, uint32_t matrixStrideB = 0,
                                uint32_t /*matrixStrideC*/ = 0) {
        if (enPartialSum) unsupported("Matmul's IterateBatch with enPartialSum");
        const Batch batch = batch_.a != 0 ? batch_ : batch_of_tiling();
        run_batch(ITERATE_MODE_BATCH, {batch.a, batch.b, matrixStrideA, matrixStrideB}, gm.raw, enSequentialWrite,
                  enAtomic, Reply::Prompt);
    }
    template <typename Flag, typename = std::enable_if_t<std::is_same_v<Flag, bool>>>
    ASCSIM_FN void IterateBatch(const LocalTensor<DstT>& ubCmatrix, Flag enPartialSum, int enAtomic,
                                bool enSequentialWrite, uint32_t matrixStrideA = 0, uint32_t matrixStrideB = 0,
                                uint32_t /*matrixStrideC*/ = 0) {
        const Batch batch = batch_.a != 0 ? batch_ : batch_of_tiling();
        IterateBatch<true>(ubCmatrix, batch.a, batch.b, enSequentialWrite, matrixStrideA, matrixStrideB, 0,
                           enPartialSum, enAtomic);
    }
    template <bool sync = true, bool waitIterateBatch = false>
    ASCSIM_FN void IterateNBatch(uint32_t batchLoop, uint32_t batchA, uint32_t batchB, bool enSequentialWrite,
                                 uint32_t matrixStrideA = 0, uint32_t matrixStrideB = 0, uint32_t /*matrixStrideC*/ = 0,
                                 bool enPartialSum = false, uint8_t enAtomic = 0) {
        if (enPartialSum) unsupported("Matmul's IterateNBatch with enPartialSum");
        only_on_atlas_a2("IterateNBatch");
        hold(rules::kMatmulRounds, "IterateNBatch", takes_rounds(Fixed::kDeclared));
        hold(rules::kMatmulRoundsWorkspace, "IterateNBatch", workspace_.space != Space::None);
        dispatcher_.await_all_deferred();
        collected_bytes_ = 0;
        for (uint32_t round = 0; round < batchLoop; ++round) {
            const Reply reply = !sync && !waitIterateBatch ? Reply::Deferred
                                : round + 1 == batchLoop   ? reply_for(sync, true)
                                                           : Reply::None;
            run_batch(ITERATE_MODE_N_BATCH, {batchA, batchB, matrixStrideA, matrixStrideB, round}, workspace_,
                      enSequentialWrite, enAtomic, reply);
        }
    }
    template <bool sync = true>
    ASCSIM_FN GlobalTensor<DstT> GetBatchTensorC(uint32_t batchA, uint32_t batchB, bool /*enSequentialWrite*/ = false) {
        only_on_atlas_a2("GetBatchTensorC");
        dispatcher_.await_deferred();
        dispatcher_.reads_result();
        return typed<GlobalTensor<DstT>>(take_from_workspace(batch_bytes({batchA, batchB})));
    }
    template <bool sync = true>
    ASCSIM_FN void GetBatchTensorC(const LocalTensor<DstT>& c, uint32_t batchA, uint32_t batchB,
                                   bool /*enSequentialWrite*/ = false) {
        const Window all{0, 1, batch_bytes({batchA, batchB})};
        dispatcher_.template collect<DstT>(c.raw, all, GetBatchTensorC(batchA, batchB).raw, all, true);
    }
    template <bool sync = true, typename... Arguments>
    ASCSIM_FN auto GetBatchC(const Arguments&... arguments) {
        return GetBatchTensorC<sync>(arguments...);
    }
    ASCSIM_FN void WaitIterateBatch() { only_on_atlas_a2("WaitIterateBatch"), dispatcher_.await_deferred(); }

    ASCSIM_FN void End() {
        if (Fixed::kHasModules && !(kJoint && dispatcher_.remote())) dispatcher_.send_end(&execute, this);
        dispatcher_.release();
        settle();
        restart();
    }

    // For REGIST_MATMUL_OBJ.
    ASCSIM_FN Dispatcher& dispatcher() { return dispatcher_; }
    ASCSIM_FN void* handle() { return this; }
    static ASCSIM_FN void execute(void* object, const Request& request, uint32_t clients) {
        Object& self = *static_cast<Object*>(object);
        if (request.task == Task::SendTiling)
            return *request.tiling = self.tiling_, send_reply(request, clients, Pipe::Mte2);
        self.server_.carry_out(request, clients, clients != 0 || self.dispatcher_.dual());
    }

private:
    using OwnModules = Modules<MM_CFG, A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CB, MATMUL_POLICY>;
    using Fixed = Traits<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG, MM_CB,
                         MATMUL_POLICY<MM_CFG, OwnModules, A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE>>;
    static constexpr Options kOptions = Fixed::kOptions;
    /// Whether the two vector cores ask for each block together, and each gets half of it.
    static constexpr bool kHalved = kOptions.halves != Halves::None;

    static ASCSIM_FN void settle() {
        if constexpr (g_coreType != AscendC::AIV) cube_state.settle();
    }

    ASCSIM_FN void send(Request request) { dispatcher_.send(request, &execute, this); }

    ASCSIM_FN bool compute_next(bool accumulate, const Tensor& own_l0c) {
        const Job current = walk_.started() ? job("Iterate") : new_job("Iterate", ITERATE_MODE_NORMAL);
        const Tile tile = walk_.next(current, kOptions);
        computed_ = tile.rows != 0;
        if (!computed_) return dispatcher_.release(), restart(), false;
        hold(rules::kMatmulJointOnlyAll, "Iterate", !kJoint || kHalved || !dispatcher_.remote());
        hold(rules::kMatmulPartialSum, "Iterate", !accumulate || own_l0c.space != Space::None || tile.m + tile.n == 0);
        tile_ = tile;
        send({.task = Task::Compute,
              .reply = reply_for(!asynchronous_, false),
              .joint = kHalved,
              .accumulate = accumulate,
              .job = current,
              .tile = tile,
              .target = {own_l0c}});
        return true;
    }

    /// One asynchronous Iterate stands for all of a product's.
    ASCSIM_FN void take_tile() {
        hold_enabled(rules::kMatmulEnableGetTensorC, "GetTensorC", kConfig.enableGetTensorC);
        if (!computed_ && asynchronous_ && walk_.started()) {
            compute_next(false, {});
            if (Walk(walk_).next(job("GetTensorC"), kOptions).rows == 0) restart();
        } else if (!computed_ && tile_.rows != 0 && !asynchronous_) {
            return;
        }
        hold(rules::kMatmulBlockLeft, "GetTensorC", computed_);
        computed_ = false;
    }

    ASCSIM_FN void deliver(const Target& to) {
        const Job now = job("GetTensorC");
        send(
            {.task = Task::Deliver, .reply = Reply::Prompt, .joint = kHalved, .job = now, .tile = tile_, .target = to});
    }

    ASCSIM_FN void get_padded(const LocalTensor<DstT>& ub, int64_t rows, int64_t columns, uint32_t src_gap,
                              uint32_t dst_gap, bool sync) {
        const Tensor block = GetTensorC().raw;
        if (columns != tile_.columns || src_gap != 0 || C_TYPE::format != CubeFormat::ND_ALIGN)
            unsupported("Matmul's GetTensorC with doPad, other than of a block's whole rows as ND_ALIGN,");
        const int64_t pitch = window_of({.sequential = true}, tile_, kOptions).pitch;
        dispatcher_.collect_padded(ub, block, {0, rows, columns * int64_t{sizeof(DstT)}, pitch}, dst_gap, sync);
    }

    ASCSIM_FN Tensor stage_block() {
        take_tile();
        const Tensor staged =
            dispatcher_.staging(Staged::C, bytes_of(Tile{0, 0, tiling_.baseM, tiling_.baseN}, kOptions));
        deliver({staged, true});
        return staged;
    }

    /// The first call has the cube core write every block into the workspace. Later ones only count.
    ASCSIM_FN bool run_ahead() {
        if (!walk_.started()) {
            dispatcher_.await_all_deferred();
            running_ = new_job("Iterate", ITERATE_MODE_NORMAL);
            collected_ = {};
            collected_bytes_ = 0;
            for (Walk walk; walk.next(running_, kOptions).rows != 0;) dispatcher_.expect_block();
            send({.task = Task::All, .reply = Reply::DeferredEachBlock, .job = running_, .target = {workspace_, true}});
        }
        if (walk_.next(running_, kOptions).rows != 0) return true;
        restart();
        return false;
    }

    ASCSIM_FN Tensor await_block() {
        tile_ = collected_.next(running_, kOptions);
        hold_enabled(rules::kMatmulEnableGetTensorC, "GetTensorC", kConfig.enableGetTensorC);
        hold(rules::kMatmulBlockLeft, "GetTensorC", tile_.rows != 0);
        // If the kernel is not counting with Iterate, its next one begins a product.
        if (Walk(collected_).next(running_, kOptions).rows == 0 && Walk(walk_).next(running_, kOptions).rows != 0)
            restart();
        dispatcher_.await_deferred();
        return take_from_workspace(bytes_of(tile_, kOptions));
    }

    ASCSIM_FN Batch batch_of_tiling() const {
        if (A_TYPE::layout == LayoutMode::NORMAL) return {tiling_.ALayoutInfoB, tiling_.BLayoutInfoB};
        return {tiling_.BatchNum, tiling_.BatchNum};
    }
    ASCSIM_FN int64_t batch_bytes(const Batch& batch) const {
        return batch.count() * bytes_of(Tile{0, 0, tiling_.singleCoreM, tiling_.singleCoreN}, kOptions);
    }

    ASCSIM_FN void run_batch(IterateMode kind, const Batch& batch, const Tensor& c, bool sequential, uint8_t atomic,
                             Reply reply) {
        const char* const call = kind == ITERATE_MODE_BATCH ? "IterateBatch" : "IterateNBatch";
        const Job all = new_job(call, kind);
        if (dispatcher_.idle()) return;
        hold_batch_declarations(call, Fixed::kDeclared, all.bias.space != Space::None, sequential);
        TilingCheck(call, Fixed::kDeclared, tiling_, all).hold_batch(batch.a, batch.b);
        const BatchPlan plan(tiling_, all, kOptions, batch,
                             {A_TYPE::layout, B_TYPE::layout, sequential ? LayoutMode::NORMAL : C_TYPE::layout});
        for (int64_t each = 0; each < batch.count(); ++each) {
            Request request{.task = Task::All,
                            .reply = each + 1 == batch.count() ? reply : Reply::None,
                            .job = all,
                            .target = target(c, atomic, false)};
            request.job.serial = ++products;
            plan.select(each, kConfig.isBiasBatch ? sizeof(BiasT) : 0, request);
            if (each == 0) TilingCheck(call, Fixed::kDeclared, tiling_, request.job).hold_matrices();
            send(request);
        }
    }

    Server<Fixed, OwnModules> server_;
    Batch batch_{0, 0};
    /// The block of the latest Iterate or GetTensorC, and whether it is still to be taken.
    Tile tile_;
    bool computed_ = false;
    bool asynchronous_ = false;
    /// Whether the cube core runs ahead, writing into the workspace; with what, and how far the kernel has followed.
    bool ahead_ = false;
    Job running_;
    Walk collected_;
};

}  // namespace ascsim_matmul
