// Takes an object's requests to the cube: by a call if this core has one, and otherwise by mail.
#pragma once

#include "ascsim/matmul/schedule.h"

namespace ascsim_matmul {

/// Carries out a request for the cube core's own `object`.
using Executor = void (*)(void* object, const Request& request, uint32_t clients);

/// What an object may need staging space for.
enum class Staged : int32_t { A, B, Bias, Scales, ScalesOfA, ScalesOfB, C, Count };

/// Counts this core's objects that have needed any.
inline int32_t staging_users = 0;

class Dispatcher {
public:
    /// Whether this is a vector core that a cube core serves.
    ASCSIM_FN bool remote() const { return g_coreType == AscendC::AIV && object_ >= 0 && !dual_; }
    /// Whether both kinds of core make the object's calls, as under enableMixDualMaster.
    ASCSIM_FN bool dual() const { return dual_; }
    /// Whether the object's calls reach no cube.
    ASCSIM_FN bool idle() const { return g_coreType == AscendC::AIV && !remote(); }
    ASCSIM_FN void connect(int32_t object, bool dual) {
        object_ = object;
        dual_ = dual;
    }

    /// On a vector core with no cube core to serve it, nothing happens, as with any cube instruction.
    ASCSIM_FN void send(Request& request, Executor executor, void* object) {
        ascsim_library_call("Matmul");
        ascsim_note(
            "The Matmul object ran ascsim's own schedule of cube instructions, which follows the tiling. The time of a "
            "launch that uses the object comes from that schedule, and not from the vendor's.");
        if (request.reply == Reply::Deferred) ++owed_;
        if constexpr (g_coreType != AscendC::AIV) {
            request.job.owner = reinterpret_cast<int64_t>(this);
            if (dual_) AscendC::CrossCoreWaitFlag(kInputsReady);
            executor(object, request, 0);
            if (dual_ && request.reply != Reply::None) AscendC::CrossCoreSetFlag<2, PIPE_FIX>(result_ready());
        } else if (dual_) {
            AscendC::CrossCoreSetFlag<2, PIPE_MTE3>(kInputsReady);
            if (request.reply == Reply::Prompt) AscendC::CrossCoreWaitFlag(result_ready());
        } else if (remote()) {
            mail(request);
        }
    }

    ASCSIM_FN void ask_for(TCubeTiling& tiling) {
        Request request{.task = Task::SendTiling, .reply = Reply::Prompt, .keeps_hold = holding_, .tiling = &tiling};
        mail(request);
    }

    ASCSIM_FN void send_end(Executor executor, void* object) {
        Request request{.task = Task::End};
        if (remote()) return mail(request);
        executor(object, request, 0);
    }

    ASCSIM_FN void send_hf32(bool enabled, bool ties_away, bool joint) {
        Request request{.task = Task::SetHf32,
                        .joint = joint,
                        .keeps_hold = holding_,
                        .hf32 = enabled,
                        .hf32_ties_away = ties_away};
        if (remote()) return mail(request);
        set_hf32(request);
    }

    /// Counts a reply that is to come for one block.
    ASCSIM_FN void expect_block() { ++owed_; }
    ASCSIM_FN void await_deferred() {
        owed_ = most(owed_ - 1, 0);
        if (remote()) ascsim_mail_await(Request{.reply = Reply::Deferred, .object = object_}.channel());
        if (dual_ && g_coreType == AscendC::AIV) AscendC::CrossCoreWaitFlag(result_ready());
    }
    ASCSIM_FN void await_all_deferred() {
        while (owed_ > 0) await_deferred();
    }

    /// Frees the cube core for the other vector core, if it is holding a block for this one.
    ASCSIM_FN void release() {
        if (!holding_) return;
        Request request;
        mail(request);
    }

    ASCSIM_FN Tensor staging(Staged purpose, int64_t bytes) {
        if (first_staging_ == 0) first_staging_ = ++staging_users * static_cast<int32_t>(Staged::Count);
        const auto address =
            reinterpret_cast<int64_t>(ascsim_staging(first_staging_ + static_cast<int32_t>(purpose), bytes));
        return {address, address, bytes, 0, 0, Space::Gm, 0};
    }

    /// The cube reads no UB, so an input from there goes through GM.
    ASCSIM_FN Tensor reachable(const Tensor& input, Staged purpose) {
        if (input.space == Space::L1 && remote() && !kReachesUb)
            unsupported("a Matmul input in TSCM that a vector core supplies");
        fills_l1_ = fills_l1_ || input.space == Space::L1;
        if (input.space != Space::Ub || (g_coreType == AscendC::AIV && !remote())) return input;
        hold(rules::kMatmulInputInUb, "Matmul", g_coreType != AscendC::AIC);
        // The last contents may still be wanted.
        if (remote() && unanswered_) {
            Request request{.reply = Reply::Prompt, .keeps_hold = holding_};
            mail(request);
        }
        if (!remote()) ascsim_order(Pipe::Mte2, Pipe::Mte3);
        const Window all{0, 1, padded(input.size, kBlockBytes)};
        const Tensor staged = staging(purpose, all.length);
        ascsim_order(Pipe::Vector, Pipe::Mte3);
        ascsim_barrier(Pipe::Mte3);
        copy_window<uint8_t>(staged, all, input, all);
        ascsim_order(Pipe::Mte3, Pipe::Vector);
        ascsim_order(Pipe::Mte3, Pipe::Mte2);
        return staged;
    }

    /// A tensor in this core's UB, as the cube core names it. The next request leaves once the core has done with it.
    ASCSIM_FN Tensor offered(Tensor ub, bool halved) {
        ascsim_order(Pipe::Vector, Pipe::Mte3);
        ascsim_order(Pipe::Mte2, Pipe::Mte3);
        ub.space =
            halved || ascsim_get_register(ascsim_abi::Register::SubBlockIdx) == 0 ? Space::FirstUb : Space::SecondUb;
        return ub;
    }

    /// Copies a result from GM, where the cube core has put it, into UB.
    template <typename T>
    ASCSIM_FN void collect(const Tensor& ub, const Window& to, const Tensor& gm, const Window& from, bool sync) {
        // A VECIN queue orders its buffers against MTE2 by itself, and lets this copy overlap the vector unit's work.
        if (ub.position != static_cast<uint8_t>(TPosition::VECIN) || sync) {
            ascsim_order(Pipe::Vector, Pipe::Mte2);
            ascsim_order(Pipe::Mte3, Pipe::Mte2);
        }
        const bool dense = to.pitch == to.length && from.pitch == from.length;
        const int64_t bytes = to.rows * to.length;
        copy_window<T>(ub, dense ? Window{to.offset, 1, bytes} : to, gm, dense ? Window{from.offset, 1, bytes} : from);
        if (sync) ascsim_order(Pipe::Mte2, Pipe::Vector);
        reads_result();
    }
    /// The same for rows of `length` bytes that zeros fill up to whole blocks, with `gap` blocks after each.
    template <typename T>
    ASCSIM_FN void collect_padded(const LocalTensor<T>& ub, const Tensor& gm, const Window& from, uint32_t gap,
                                  bool sync) {
        ascsim_order(Pipe::Vector, Pipe::Mte2);
        ascsim_order(Pipe::Mte3, Pipe::Mte2);
        const auto zeros = static_cast<uint8_t>((padded(from.length, kBlockBytes) - from.length) / sizeof(T));
        AscendC::DataCopyPad(
            ub, typed<GlobalTensor<T>>(gm),
            AscendC::DataCopyExtParams(static_cast<uint16_t>(from.rows), static_cast<uint32_t>(from.length),
                                       static_cast<uint32_t>(from.pitch - from.length), gap, 0),
            AscendC::DataCopyPadExtParams<T>(true, 0, zeros, T{}));
        if (sync) ascsim_order(Pipe::Mte2, Pipe::Vector);
        reads_result();
    }
    /// The next request must not overwrite a result that MTE2 is still reading.
    ASCSIM_FN void reads_result() { reading_ = true; }

private:
    /// The cross-core flags of a dual object are the vendor's, so a kernel that uses them too goes wrong here as well.
    static constexpr uint16_t kInputsReady = 9;
    ASCSIM_FN uint16_t result_ready() const { return static_cast<uint16_t>(object_); }

    ASCSIM_FN void mail(Request& request) {
        request.object = object_;
        if (fills_l1_ || (reading_ && request.task != Task::Compute)) {
            ascsim_order(Pipe::Mte2, Pipe::Mte3);
            reading_ = false;
        }
        holding_ = holds_cube(request);
        unanswered_ = request.reply != Reply::Prompt;
        ascsim_mail_request(&request, sizeof(request));
        if (request.reply == Reply::Prompt) ascsim_mail_await(request.channel());
    }

    int32_t object_ = -1;
    int32_t first_staging_ = 0;
    int64_t owed_ = 0;
    bool dual_ = false;
    bool holding_ = false;
    bool unanswered_ = false;
    bool reading_ = false;
    /// Whether an input is in TSCM, which MTE2 may be filling.
    bool fills_l1_ = false;
};

}  // namespace ascsim_matmul
