#include "sim/runtime/threads/thread_function.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/ops/catalogue.h"
#include "sim/runtime/guard.h"
#include "sim/runtime/interruption.h"

ascsim_abi::ThreadPlace ascsim_thread_place{};

namespace ascsim {
namespace {

/// Listeners run on it too.
constexpr std::size_t kThreadStackBytes = 384 << 10;
/// A warp that has had this many rounds in a row may be waiting for something, in a way that was not recognised.
constexpr int kMostRounds = 1 << 15;

Interruption thread_stopped_by;

ascsim_abi::Extent position_in(ascsim_abi::Extent extent, std::uint32_t rank) {
    if (rank < extent.x) return {rank, 0, 0};
    return {rank % extent.x, rank / extent.x % extent.y, rank / extent.x / extent.y};
}

}  // namespace

struct ThreadFunction::Carrier {
    Fiber fiber{[this] {
                    for (;;) running->carry(*this);
                },
                kThreadStackBytes};

    /// Those that no thread is using. They last as long as the process.
    static std::vector<Carrier*>& idle() {
        static auto& carriers = *new std::vector<Carrier*>;
        return carriers;
    }
};

void ThreadFunction::issue(Worker& worker, std::function<void()> code, std::array<std::uint32_t, 3> threads,
                           const char* name) {
    Issuer& issuer = worker.block().issuer;
    if (!issuer.core_spec().has(Pipe::Vector)) return;
    const double count = 1.0 * threads[0] * threads[1] * threads[2];
    if (count > kMostThreads) {
        throw Error(Code::TooManyThreads,
                    fmt::format("{} starts {} threads, but a block has at most {}", name, count, kMostThreads),
                    {issuer.here()}, "let each thread loop over several elements");
    }
    if (count == 0) return;
    worker.require_values();
    ThreadMemory& shared = worker.thread_memory();
    for (; shared.finished_functions > 0; --shared.finished_functions) shared.functions.pop_front();
    shared.functions.push_back(std::make_unique<ThreadFunction>(worker, std::move(code), threads));

    InstructionPool& pool = worker.state().board.instructions();
    Instruction& instruction = pool.draft() = {};
    instruction.operation = all_operations()[index_of(Opcode::RunThreads)];
    instruction.name = name;
    instruction.site = issuer.site();
    instruction.body = shared.functions.back().get();
    issuer.body({&pool.seal(), Bytes(0)});
}

ThreadFunction::ThreadFunction(Worker& worker, std::function<void()> code, std::array<std::uint32_t, 3> threads)
    : worker_(worker),
      state_(worker.state()),
      points_(state_.thread_points),
      shared_(worker.thread_memory()),
      code_(std::move(code)),
      pure_(state_.launch.threads.block.has_value()),
      block_(worker.block_number()),
      control_(worker.block().registers[Registers::Name::Control]),
      buffers_(worker.block().pipes.buffers_in(Space::Ub)) {
    const Registers& registers = worker.block().registers;
    const auto blocks =
        static_cast<std::uint32_t>(registers[Registers::Name::BlockNum] * registers[Registers::Name::SubBlockNum]);
    const auto grid = state_.launch.threads.grid.value_or(std::array<std::uint32_t, 3>{blocks, 1, 1});
    place_.threads = {threads[0], threads[1], threads[2]};
    place_.blocks = {grid[0], grid[1], grid[2]};
    place_.block = position_in(place_.blocks, static_cast<std::uint32_t>(registers[Registers::Name::BlockIdx]));
    for (const Buffer& buffer : buffers_) buffers_end_ = std::max(buffers_end_, buffer.range.end);
}

void ThreadFunction::begin() {
    threads_.resize(std::size_t{place_.threads.x} * place_.threads.y * place_.threads.z);
    outside_.site = command_->site;
    const ThreadCosts& costs = state_.spec.threads;
    const Bytes dynamic = std::max(state_.launch.threads.dynamic_ub.value_or(Bytes(0)), buffers_end_ - Address{0});
    const Bytes spare = shared_.limit() - shared_.static_size() - dynamic;
    shared_.cache.resize(std::min(costs.least_cache + std::max(spare, Bytes(0)), costs.most_cache));
    check_buffers();
    state_.announce(&RuntimeListener::threads_started, worker_.core(), *command_);
}

Body::Turn ThreadFunction::run(const Command& command, CoreState& state, DirectMemory& memory, Cycles now) {
    command_ = &command;
    core_state_ = &state;
    if (state_.outcome != LaunchOutcome::Completed) return {now + Cycles(1), true};
    const bool is_first = !timer_;
    if (is_first) {
        began_ = now;
        begin();
        timer_.emplace(state_.spec, shared_.cache, memory,
                       static_cast<int>(divide_up(std::ssize(threads_), kWarpSize)));
    }
    if (is_first || !timer_->has_phases()) {
        shared_.cache.resume(memory.storage(), is_first);
        run_threads();
        if (failure_) {
            state_.stop(*failure_);
            return {now + Cycles(1), true};
        }
        announce_footprint();
        const AddressSpace& space = state_.board.memory();
        if (!pure_ || ended_ < std::ssize(threads_)) {
            shared_.cache.pause(memory.storage(), [&](Address line) {
                const Allocation* allocation = space.find(line);
                return allocation != nullptr && allocation->role != AllocationRole::Input;
            });
        }
    }
    const Cycles until = timer_->play(now);
    const bool finished = !timer_->has_phases() && ended_ == std::ssize(threads_);
    if (finished) finish(until);
    return {until, finished};
}

void ThreadFunction::finish(Cycles end) {
    const Bytes dynamic = state_.launch.threads.dynamic_ub.value_or(Bytes(0));
    if (shared_.static_size() + dynamic > shared_.limit()) {
        state_.findings.add(Code::BufferOverflow, Severity::Error, command_->site, SiteId::None, [&] {
            return Diagnostic{
                .message = fmt::format("the kernel has {} bytes of static and {} of dynamic UB, but a kernel with "
                                       "threads may have {} in all: the rest is their data cache",
                                       shared_.static_size().value, dynamic.value, shared_.limit().value),
                .hint = "the chip refuses this launch; use less static or dynamic UB",
                .locations = {state_.sites.locate(site())}};
        });
    }
    state_.announce(
        &RuntimeListener::threads_finished,
        ThreadsFinished{worker_.core(), *command_, static_cast<int>(threads_.size()), static_cast<int>(bound_),
                        end - began_, timer_->totals(), timer_->lines(end - began_)});
    ++shared_.finished_functions;
}

/// Until all have ended, or until only other units or cores can let them go on.
void ThreadFunction::run_threads() {
    running = this;
    window_turn_ = ++points_.turns;
    ascsim_thread_place = place_;
    ascsim_block_idx = block_;
    ascsim_block_num = state_.launch.block_dim;
    if (sigsetjmp(way_out_, 1) != 0) {
        const Interruption& at = thread_stopped_by;
        const LoadedKernel& code = worker_.calls().code();
        const CodeAddress address{code.image, static_cast<std::uint32_t>(at.program_counter - code.base)};
        const SiteId place =
            worker_.calls().in_kernel(at.program_counter) ? state_.sites.intern({&address, 1}) : site();
        failure_ = at.signal == SIGALRM
                       ? Guard::timeout_diagnostic(worker_, place)
                       : explain_crash(who(), state_.spec.core_name(worker_.core()), at, state_.sites.frames(place));
    }
    for (SimtThread& thread : threads_) {
        if (thread.wait == Wait::Poll) thread.wait = Wait::Nothing;
    }
    while (!failure_) {
        for (warp_ = 0; warp_ * kWarpSize < std::ssize(threads_) && !failure_; ++warp_) run_warp();
        const bool goes_on = !failure_ && ended_ < std::ssize(threads_) && pass_barriers();
        timer_->end_phase(goes_on);
        if (!goes_on) break;
        ++phase_;
    }
    running = nullptr;
    // The memory of a round is not kept while the time passes.
    accesses_ = {};
}

std::span<ThreadFunction::SimtThread> ThreadFunction::lanes() {
    const auto first = static_cast<std::size_t>(warp_) * kWarpSize;
    return std::span(threads_).subspan(first, std::min<std::size_t>(kWarpSize, threads_.size() - first));
}

void ThreadFunction::run_warp() {
    const std::span<SimtThread> warp = lanes();
    const auto is_ready = [](const SimtThread& thread) { return thread.wait <= Wait::Nothing; };
    for (int round = 0; std::ranges::any_of(warp, is_ready); ++round) {
        if (round == kMostRounds) {
            for (SimtThread& thread : warp) thread.wait = is_ready(thread) ? Wait::Poll : thread.wait;
            return;
        }
        for (lane_ = 0; lane_ < std::ssize(warp) && !failure_; ++lane_) {
            if (is_ready(warp[static_cast<std::size_t>(lane_)])) run_lane();
        }
        if (!failure_ && Guard::timed_out()) failure_ = Guard::timeout_diagnostic(worker_, site());
        if (failure_) return;
        // Lanes that poll hold up their warp, as on the chip.
        const bool must_wait =
            std::ranges::any_of(warp, is_ready) || std::ranges::count(warp, Wait::Poll, &SimtThread::wait) != 0;
        const bool fenced = must_wait ? release_lock_holders() : meet_in_warp();
        end_round(fenced ? WarpRound::End::Fence : WarpRound::End::Other);
    }
}

void ThreadFunction::begin_turn(int lane) {
    lane_ = lane;
    const auto rank = static_cast<std::uint32_t>(warp_ * kWarpSize + lane);
    thread_ = &threads_[rank];
    thread_->wait = Wait::Nothing;
    ascsim_thread_place.rank = rank;
    ascsim_thread_place.thread = position_in(place_.threads, rank);
    lane_turn_ = ++points_.turns;
    logged_ = 0;
}

void ThreadFunction::run_lane() {
    begin_turn(lane_);
    Carrier* carrier = thread_->carrier;
    if (carrier == nullptr) {
        std::vector<Carrier*>& idle = Carrier::idle();
        if (idle.empty()) idle.push_back(new Carrier);
        carrier = idle.back();
        idle.pop_back();
    }
    carrier->fiber.resume();
}

/// Runs the current thread, and then the next lanes that have not started.
void ThreadFunction::carry(Carrier& carrier) {
    for (;;) {
        thread_->carrier = &carrier;
        code_();
        *thread_ = {.wait = Wait::Ended};
        ++ended_;
        if (lane_ + 1 == std::ssize(lanes()) || thread_[1].wait != Wait::Start) break;
        begin_turn(lane_ + 1);
    }
    Carrier::idle().push_back(&carrier);
    carrier.fiber.suspend();
}

void ThreadFunction::suspend(Wait wait) {
    thread_->wait = wait;
    thread_->carrier->fiber.suspend();
}

void ThreadFunction::stop(Diagnostic reason) {
    if (reason.locations.empty()) reason.locations.push_back(state_.sites.locate(site()));
    failure_ = std::move(reason);
    for (;;) suspend(Wait::Ended);
}

void ThreadFunction::interrupt(int signal, const Interruption& at) {
    const bool on_thread =
        thread_ != nullptr && thread_->carrier != nullptr && thread_->carrier->fiber.stack().holds(at.stack_pointer, 0);
    if (!worker_.calls().in_kernel(at.program_counter) && (signal == SIGALRM || !on_thread)) return;
    thread_stopped_by = at;
    siglongjmp(way_out_, 1);
}

SiteId ThreadFunction::site() const {
    if (thread_ != nullptr && thread_->call != nullptr) return thread_->call->site;
    return table_ != nullptr ? points_[last_step_].site : command_->site;
}

std::string ThreadFunction::who() const {
    return fmt::format("thread {} of block {}", ascsim_thread_place.rank, block_);
}

}  // namespace ascsim
