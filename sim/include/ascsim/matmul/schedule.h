// Carries out a request with the cube's instructions. For each block of C it walks along K, one base block at a time:
// MTE2 loads the next piece into L1 while MTE1 fills one half of L0A and L0B, and the cube multiplies the other.
#pragma once

#include "ascsim/matmul/drain.h"
#include "ascsim/matmul/scale_feeder.h"

namespace ascsim_matmul {

/// Replies to each vector core whose bit is set.
ASCSIM_FN void send_reply(const Request& request, uint32_t clients, Pipe after) {
    for (int32_t client = 0; clients >> client != 0; ++client) {
        if ((clients >> client & 1U) != 0) ascsim_mail_reply(client, request.channel(), after);
    }
}

ASCSIM_FN void set_hf32(const Request& request) {
    if constexpr (ASCSIM_SPLIT_CORES && g_coreType != AscendC::AIV) {
        AscendC::SetHF32Mode(request.hf32);
        AscendC::SetHF32TransMode(request.hf32_ties_away);
    }
}

/// `Right` is the type of B, whose elements have as many bits as those of A.
template <typename Src, typename Dst, typename Bias, typename Right = Src>
class Schedule {
public:
    /// `clients` is zero if the kernel calls from this core.
    static ASCSIM_FN void run(const Request& request, const Options& options, uint32_t clients) {
        Schedule schedule(request, options);
        schedule.work(ascsim_abi::MatmulWork::Request);
        if (options.data_by_address && clients != 0) schedule.fetch_user_data();
        if (request.task == Task::Compute) {
            schedule.compute_one();
        } else if (request.task == Task::Deliver) {
            schedule.deliver_one();
        } else if (request.task == Task::All) {
            schedule.all(request.reply == Reply::DeferredEachBlock ? clients : 0);
        } else if (request.reply != Reply::None) {
            ascsim_order(Pipe::Mte2, Pipe::Fixpipe);
        }
        // After Compute a client needs to know only that its inputs have been read.
        if (request.reply == Reply::Prompt || request.reply == Reply::Deferred)
            send_reply(request, clients,
                       request.task != Task::Compute ? Pipe::Fixpipe
                       : request.job.l1_floor != 0   ? Pipe::Mte1
                                                     : Pipe::Mte2);
    }

private:
    using Sum = typename AscendC::GetMmDstType<Src>::Type;
    static constexpr int64_t kStrip = strip_of(kBits<Src>);
    static constexpr int64_t kSquare = square_of(kBits<Src>);
    static constexpr int64_t kBiasTableBytes = ascsim_api::kLimits.bias_table_bytes;

    ASCSIM_FN Schedule(const Request& request, const Options& options)
        : request_(request),
          job_(request.job),
          options_(options),
          a_(job_, job_.a, job_.single.m, options.a, cube_state.l1, cube_state.l1.a, cube_state.l1.a_shape),
          b_(job_, job_.b, job_.single.n, options.b, cube_state.l1, cube_state.l1.b, cube_state.l1.b_shape),
          a_scales_(job_, job_.a.scales, cube_state.l1, cube_state.l1.a_scales, cube_state.l1.a_scales_shape),
          b_scales_(job_, job_.b.scales, cube_state.l1, cube_state.l1.b_scales, cube_state.l1.b_scales_shape),
          drain_(job_, options) {}

    ASCSIM_FN bool scaled() const {
        return ascsim_api::kUnits.scale_buffers && job_.a.scales.tensor.space != Space::None;
    }

    ASCSIM_FN void work(ascsim_abi::MatmulWork kind) const { ascsim_matmul_work(kind, options_.constant_tiling); }

    /// A transposing load writes whole squares, so the cube computes those columns too.
    ASCSIM_FN int64_t columns_for_mmad(int64_t columns) const {
        return kSquare > kSide && !job_.b.k_in_rows ? padded(columns, kSquare)
                                                    : padded(columns, most(options_.strip, options_.column_unit));
    }
    ASCSIM_FN int64_t result_bytes() const {
        return padded(rows_for_mmad(job_, job_.base.m), kSide) * padded(columns_for_mmad(job_.base.n), kSide) *
               kAccumulatorBytes;
    }

    ASCSIM_FN void fetch_user_data() const {
        const Tile& tile = request_.tile;
        const bool begins =
            request_.task == Task::All || (request_.task == Task::Compute && tile.m + tile.n + tile.k_begin == 0);
        if (begins && job_.user_data != 0) ascsim_flush_cache(reinterpret_cast<const void*>(job_.user_data));
    }

    ASCSIM_FN void prepare() const { cube_state.l1.arrange(job_, options_); }

    ASCSIM_FN void compute_one() {
        prepare();
        if (request_.target.tensor.space != Space::None)
            return multiply({request_.target.tensor}, request_.tile, {}, request_.accumulate);
        Result* result = request_.accumulate ? cube_state.result_of(job_.owner) : nullptr;
        if (result == nullptr) result = &cube_state.place_result(job_, result_bytes(), false);
        result->unit_flag = module_takes_unit_flag();
        cube_state.drained.await(result->drained);
        result->wanted = true;
        multiply(*result, request_.tile, {}, request_.accumulate);
    }

    ASCSIM_FN void deliver_one() {
        Result* const result = cube_state.result_of(job_.owner);
        if (!hold(rules::kMatmulBlockKept, "GetTensorC", result != nullptr)) return;
        order_writes();
        deliver(*result, request_.tile, request_.target);
    }

    ASCSIM_FN void all(uint32_t clients_of_each_block) {
        prepare();
        order_writes();
        Target target = request_.target;
        Walk walk;
        for (Tile tile = walk.next(job_, options_); tile.rows != 0;) {
            const Tile next = walk.next(job_, options_);
            Result& result = cube_state.place_result(job_, result_bytes(), takes_unit_flag(tile));
            multiply(result, tile, next, false);
            deliver(result, tile, target);
            const Tile room = target.spaced ? Tile{0, 0, job_.base.m, job_.base.n} : tile;
            if (target.sequential) target.tensor = advanced(target.tensor, bytes_of(room, options_));
            send_reply(request_, clients_of_each_block, Pipe::Fixpipe);
            tile = next;
        }
        // A reply says that the inputs have been read too, of which unit flags tell nothing.
        if (options_.unit_flag) ascsim_order(Pipe::Cube, kDrainPipe);
    }

    /// A CopyCubeOut module cannot be told, so it goes by the configuration.
    ASCSIM_FN bool module_takes_unit_flag() const { return options_.store != nullptr && options_.unit_flag; }

    /// Fixpipe must empty exactly the fractals that Mmad has filled.
    ASCSIM_FN bool takes_unit_flag(const Tile& tile) const {
        if (options_.store != nullptr) return module_takes_unit_flag();
        return ASCSIM_SPLIT_CORES && options_.unit_flag && (options_.strip == 0 || options_.strip == kSide) &&
               tile.rows % kSide == 0 && rows_for_mmad(job_, tile.rows) == tile.rows && tile.columns % kSquare == 0;
    }

    /// Two calls may write the same bytes.
    static ASCSIM_FN void order_writes() { ascsim_barrier(ASCSIM_SPLIT_CORES ? Pipe::Fixpipe : Pipe::Mte3); }

    ASCSIM_FN void deliver(Result& result, const Tile& tile, const Target& target) {
        if (!result.unit_flag) ascsim_order(Pipe::Cube, kDrainPipe);
        drain_.write(result, tile, target);
        result.drained = cube_state.drained.mark();
        result.wanted = false;
    }

    /// `next` is the block that follows at once, if any does.
    ASCSIM_FN void multiply(const Result& result, const Tile& tile, const Tile& next, bool accumulate) {
        reset_modules(tile);
        const bool biased = ASCSIM_SPLIT_CORES && job_.bias.space != Space::None && !accumulate && tile.k_begin == 0;
        for (int64_t k = tile.k_begin; k < tile.k_end; k += job_.base.k) {
            work(ascsim_abi::MatmulWork::Step);
            const bool first = k == tile.k_begin;
            const int64_t ks = least(job_.base.k, tile.k_end - k);
            Slot* const bias = first && biased ? fetch_bias(tile) : nullptr;
            const bool new_a = a_.move_to(tile.m, k);
            const bool new_b = b_.move_to(tile.n, k);
            if (scaled()) a_scales_.move_to(tile.m, tile.rows, k), b_scales_.move_to(tile.n, tile.columns, k);
            if (new_a) work(ascsim_abi::MatmulWork::Piece);
            if (new_a) a_.look_ahead(tile.k_end, next.rows != 0 ? next.m : -1, next.k_begin);
            if (new_b) work(ascsim_abi::MatmulWork::Piece);
            if (new_b) b_.look_ahead(tile.k_end, next.rows != 0 ? next.n : -1, next.k_begin);

            const Tensor table = first && biased ? load_bias(bias, tile) : Tensor{};
            const Tensor left = load_a(tile, k, ks);
            const Tensor right = load_b(tile, k, ks);
            if (bias != nullptr || leaves_slot(k + ks, tile.k_end)) {
                const Fence::Mark used = cube_state.l1.freed.mark();
                a_.used_until(used);
                b_.used_until(used);
                if (scaled()) a_scales_.used_until(used), b_scales_.used_until(used);
                if (bias != nullptr) bias->last_use = used;
            }
            ascsim_order(Pipe::Mte1, Pipe::Cube);
            mmad(result, left, right, table, tile, k, first && !accumulate);
            a_.release();
            b_.release();
        }
    }

    ASCSIM_FN bool leaves_slot(int64_t k, int64_t k_end) const {
        return a_.leaves_slot(k, k_end) || b_.leaves_slot(k, k_end) ||
               (scaled() && (a_scales_.leaves_slot(k, k_end) || b_scales_.leaves_slot(k, k_end)));
    }

    /// A module may drop what it holds once the walk has left it behind. That is one factor's row of base blocks at
    /// each step along the first direction, and the other's whole band when that direction starts again.
    ASCSIM_FN void reset_modules(const Tile& tile) const {
        if (tile.m + tile.n == 0 || tile.k_begin != 0) return;
        const Loader& walked = job_.n_first ? options_.b : options_.a;
        const Loader& banded = job_.n_first ? options_.a : options_.b;
        const int64_t across = job_.n_first ? tile.m / job_.base.m : tile.n / job_.base.n;
        if (across % (job_.n_first ? job_.a : job_.b).outer_step != 0) return;
        if (walked.reset != nullptr) walked.reset();
        if (banded.reset != nullptr && (job_.n_first ? tile.n : tile.m) == 0) banded.reset();
    }

    /// A float A that is transposed on the way comes in squares, so its K is padded to 16.
    ASCSIM_FN bool pads_k() const { return !kInNz && kStrip < kSide && !job_.a.k_in_rows; }

    ASCSIM_FN Tensor take_l0(PingPong& memory, TPosition position, const Factor& factor, int64_t base,
                             int64_t capacity) const {
        const int64_t unit = factor.k_in_rows ? kSide : kSquare;
        const int64_t k = factor.sparse ? pieces(job_.base.k, kSparseShare) : job_.base.k;
        const int64_t bytes = padded(base, unit) * padded(k, factor.k_in_rows ? kStrip : kSquare) * kBits<Src> / 8;
        const char* const name = position == TPosition::A2 ? "A" : "B";
        hold(rules::kMatmulBaseFits, "Matmul", bytes <= capacity,
             "a base block of %s takes %ld bytes of L0%s, which has %ld", name, bytes, name, capacity);
        return local(position, memory.take(cube_state.multiplied, capacity, factor.doubled && bytes * 2 <= capacity),
                     bytes);
    }

    ASCSIM_FN Tensor load_a(const Tile& tile, int64_t k, int64_t ks) {
        const Tensor left = take_l0(cube_state.l0a, TPosition::A2, job_.a, job_.base.m, AscendC::TOTAL_L0A_SIZE);
        const CubeSteps steps = kInNz ? CubeSteps{1, pieces(rows_for_mmad(job_, tile.rows), kSide)}
                                      : CubeSteps{padded(ks, pads_k() ? kSide : kStrip) / kStrip, 1};
        a_.load(left, steps, tile.m, tile.rows, k, ks);
        if (scaled()) a_scales_.load(left, tile.m, tile.rows, k, ks);
        return left;
    }

    ASCSIM_FN Tensor load_b(const Tile& tile, int64_t k, int64_t ks) {
        const Tensor right = take_l0(cube_state.l0b, TPosition::B2, job_.b, job_.base.n, AscendC::TOTAL_L0B_SIZE);
        b_.load(right, {1, pieces(columns_for_mmad(tile.columns), kSide)}, tile.n, tile.columns, k, ks);
        if (scaled()) b_scales_.load(right, tile.n, tile.columns, k, ks);
        return right;
    }

    /// Null for a bias that the kernel keeps in L1 itself.
    ASCSIM_FN Slot* fetch_bias(const Tile& tile) const {
        if (job_.bias.space == Space::L1) return nullptr;
        L1Cache& l1 = cube_state.l1;
        const PieceId piece{job_.owner, job_.serial, tile.n};
        if (Slot* const found = l1.bias.find(piece)) return found;
        Slot& slot = l1.bias.claim(piece, l1.freed);
        copy_as_fractals<Bias>(l1.bias.tensor(slot), advanced(job_.bias, tile.n * sizeof(Bias)),
                               {0, 1, tile.columns * int64_t{sizeof(Bias)}}, kBlockBytes);
        slot.loaded = l1.loaded.mark();
        return &slot;
    }

    ASCSIM_FN Tensor load_bias(const Slot* slot, const Tile& tile) const {
        constexpr int64_t kUnit = 64;
        const int64_t units = pieces(columns_for_mmad(tile.columns) * sizeof(Bias), kUnit);
        const int64_t bytes = units * kUnit / sizeof(Bias) * sizeof(Sum);
        hold(rules::kMatmulBaseFits, "Matmul", bytes <= kBiasTableBytes,
             "its bias takes %ld bytes, and the bias table has %ld", bytes, kBiasTableBytes);
        // MmadWithSparse takes no tensor for its bias, and reads the table from its start.
        const bool halved = bytes * 2 <= kBiasTableBytes && !job_.b.sparse;
        const Tensor table =
            local(TPosition::C2, cube_state.bias_table.take(cube_state.multiplied, kBiasTableBytes, halved), bytes);
        if (slot != nullptr) cube_state.l1.loaded.await(slot->loaded);
        const Tensor source =
            slot != nullptr ? cube_state.l1.bias.tensor(*slot) : advanced(job_.bias, tile.n * sizeof(Bias));
        if constexpr (ASCSIM_SPLIT_CORES &&
                      (std::is_same_v<Bias, Sum> ||
                       ((std::is_same_v<Bias, half> || (kInNz && std::is_same_v<Bias, bfloat16_t>)) &&
                        std::is_same_v<Sum, float>))) {
            AscendC::DataCopy(
                typed<LocalTensor<Sum>>(table), typed<LocalTensor<Bias>>(source),
                AscendC::DataCopyParams(1, static_cast<uint16_t>(units * kUnit / ascsim_api::kBiasBlock), 0, 0));
        } else {
            ascsim_api::not_on_this_chip("a Matmul bias of this type",
                                         "use float or half, or int32_t for integer matrices");
        }
        return table;
    }

    ASCSIM_FN void mmad(const Result& result, const Tensor& left, const Tensor& right, const Tensor& table,
                        const Tile& tile, int64_t k, bool fresh) const {
        // The chip orders two accumulations by itself only if they are at least this large.
        constexpr int64_t kSelfOrderingFractals = 10;
        AscendC::MmadParams params;
        params.m = static_cast<uint16_t>(rows_for_mmad(job_, tile.rows));
        params.n = static_cast<uint16_t>(columns_for_mmad(tile.columns));
        params.k = static_cast<uint16_t>(least(job_.base.k, tile.k_end - k));
        if (result.unit_flag) params.unitFlag = k + params.k == tile.k_end ? kFlipUnitFlag : kKeepUnitFlag;
        params.kDirectionAlign = pads_k();
        params.cmatrixInitVal = fresh && table.space == Space::None;
        const auto c = typed<LocalTensor<Sum>>(result.tensor);
        if (job_.b.sparse) {
            params.cmatrixSource = table.space != Space::None;
            multiply_sparse(c, left, right, params);
        } else {
            using ascsim_api::kDType, ascsim_api::Product;
            // The model stops at any k, which saves filling an MX factor up to a pair of scales.
            ascsim_api::issue_product(scaled() ? "MmadMx" : "Mmad",
                                      {{&c.raw, kDType<Sum>},
                                       {&left, kDType<Src>},
                                       {&right, kDType<Right>},
                                       {table.space == Space::None ? nullptr : &table, kDType<Sum>}},
                                      params, scaled() ? Product::Scaled : ascsim_api::kProductOf<Src>);
        }
        if (pieces(params.m, kSide) * pieces(params.n, kSide) < kSelfOrderingFractals) ascsim_barrier(Pipe::Cube);
        const Fence::Mark done = cube_state.multiplied.mark();
        cube_state.l0a.give_back(done);
        cube_state.l0b.give_back(done);
        if (table.space != Space::None) cube_state.bias_table.give_back(done);
    }

    static ASCSIM_FN void multiply_sparse(const LocalTensor<Sum>& c, const Tensor& left, const Tensor& right,
                                          const AscendC::MmadParams& params) {
        if constexpr (ASCSIM_SPLIT_CORES && std::is_same_v<Src, int8_t>)
            AscendC::MmadWithSparse(c, typed<LocalTensor<Src>>(left), typed<LocalTensor<Src>>(right), params);
    }

    const Request& request_;
    const Job& job_;
    const Options& options_;
    Feeder<Src> a_;
    Feeder<Src> b_;
    ScaleFeeder a_scales_;
    ScaleFeeder b_scales_;
    Drain<Sum, Dst, Bias> drain_;
};

}  // namespace ascsim_matmul
