#include "sim/runtime/device.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <set>
#include <utility>

#include "sim/base/process.h"
#include "sim/base/snapshot.h"
#include "sim/runtime/deadlock.h"
#include "sim/runtime/guard.h"
#include "sim/runtime/worker.h"

namespace ascsim {
namespace {

constexpr std::int64_t kMaxBlockDim = 65535;

/// It takes the place of a listener that is removed.
RuntimeListener deaf;

/// Sets the cores of each block and how many blocks run at once. Throws Error for a launch that the chip refuses.
void fit_to_chip(LaunchState& state) {
    const ChipSpec& spec = state.spec;
    const Launch& launch = state.launch;
    if (launch.block_dim < 1 || launch.block_dim > kMaxBlockDim) {
        throw Error(Code::BadParameter, fmt::format("{} is launched with {} blocks, but the chip takes 1 to {}",
                                                    launch.kernel, launch.block_dim, kMaxBlockDim));
    }
    state.type = spec.coupled() ? KernelType{} : launch.type;
    state.type.vector_cores = std::min(state.type.vector_cores, spec.vectors_per_group());
    const int places = spec.core(state.type.cube_cores > 0 ? CoreKind::Cube : CoreKind::Vector).count;
    state.blocks_at_once = std::min<std::int64_t>(places, launch.block_dim);
    if (!state.type.mixed() || launch.block_dim <= places) return;
    state.findings.add(
        {.code = Code::BadParameter,
         .message = fmt::format("the mixed kernel {} is launched with {} blocks, but this chip has {} groups of cube "
                                "and vector cores; ascsim runs the remaining blocks afterwards",
                                launch.kernel, launch.block_dim, places),
         .hint = "a mixed kernel's block_dim is the number of cube cores, not of vector cores",
         .severity = Severity::Warning});
}

std::vector<std::unique_ptr<Worker>> make_workers(LaunchState& state) {
    const int stride = state.type.mixed() ? state.spec.vectors_per_group() : 1;
    std::vector<std::unique_ptr<Worker>> workers;
    for (int place = 0; place < state.blocks_at_once; ++place) {
        for (int sub_block = 0; sub_block < state.type.vector_cores; ++sub_block) {
            const CoreId core = state.spec.core_id(CoreKind::Vector, place * stride + sub_block);
            workers.push_back(std::make_unique<Worker>(state, core, place, sub_block));
        }
    }
    for (int place = 0; place < state.blocks_at_once && state.type.cube_cores > 0; ++place) {
        workers.push_back(std::make_unique<Worker>(state, state.spec.core_id(CoreKind::Cube, place), place, 0));
    }
    return workers;
}

}  // namespace

struct Device::Parts {
    ChipSpec spec;
    DeviceOptions options;
    SiteTable& sites;
    Findings& findings;
    Board board{spec, options.values};
    std::vector<RuntimeListener*> listeners;
    std::function<void()> after_launch;
    std::vector<std::string> notes;
    std::set<std::string> launched;
    /// Until a launch is cut short.
    bool usable = true;
    bool is_copy = false;
    /// When the next launch can start.
    Cycles free_at{1};
    std::chrono::duration<double> time_spent{0};

    void simulate(LaunchState& state, const std::vector<CoreId>& cores);

    template <class Predicate>
    void remove_listeners_if(const Predicate& chosen) {
        // An event is on its way through these lists, so they keep their lengths.
        std::ranges::replace_if(listeners, chosen, &deaf);
        std::ranges::replace_if(board.machine().listeners, chosen, &deaf);
    }
};

Device::Device(const ChipSpec& chip, const DeviceOptions& options, SiteTable& sites, Findings& findings)
    : parts_(new Parts{chip, options, sites, findings}) {}

// SystemC cannot take modules apart after a simulation that was cut short, and the process is about to end.
Device::~Device() { static_cast<void>(parts_.release()); }

void Device::add_listener(RuntimeListener& listener) { parts_->listeners.push_back(&listener); }

void Device::remove_listener(const RuntimeListener& listener) {
    parts_->remove_listeners_if([&](const Listener* each) { return each == &listener; });
}

void Device::after_each_launch(std::function<void()> then) { parts_->after_launch = std::move(then); }

AddressSpace& Device::memory() { return parts_->board.memory(); }

Board& Device::board() { return parts_->board; }

void Device::expect_any_launches() { parts_->board.assemble_every_core(); }

void Device::become_copy(const RuntimeListener& only) {
    parts_->remove_listeners_if([&](const Listener* each) { return each != &only; });
    parts_->is_copy = true;
}

const std::vector<std::string>& Device::notes() const { return parts_->notes; }

void Device::Parts::simulate(LaunchState& state, const std::vector<CoreId>& cores) {
    constexpr double kMoment = 1e-3;
    const auto began = std::chrono::steady_clock::now();
    const double seconds =
        options.timeout_seconds > 0 ? std::max(options.timeout_seconds - time_spent.count(), kMoment) : 0;
    try {
        Guard::run([&] { board.run(cores, state.launch.block_dim > state.blocks_at_once); }, seconds);
    } catch (const Fault& fault) {
        if (state.outcome == LaunchOutcome::Completed) state.stop(state.describe(fault, SiteId::None));
    } catch (...) {
        if (is_copy) Snapshot::give_up();
        throw;
    }
    time_spent += std::chrono::steady_clock::now() - began;
}

LaunchOutcome Device::launch(const Launch& launch) {
    Parts& parts = *parts_;
    if (!parts.usable) return LaunchOutcome::Stopped;
    LaunchState state{launch,      parts.spec,     parts.options,   parts.board,
                      parts.sites, parts.findings, parts.listeners, parts.notes};
    try {
        fit_to_chip(state);
    } catch (const Error& error) {
        state.stop(error.diagnostic);
        return state.outcome;
    }

    state.cold = parts.launched.insert(launch.kernel).second;
    const std::vector<std::unique_ptr<Worker>> workers = make_workers(state);
    std::vector<CoreId> cores;
    cores.reserve(workers.size());
    for (const auto& worker : workers) cores.push_back(worker->core());
    parts.board.assemble(cores);
    parts.board.machine().listeners.assign(parts.listeners.begin(), parts.listeners.end());
    for (const auto& worker : workers) parts.board.scalar(worker->core()).start(*worker, parts.free_at);
    parts.findings.begin_launch();
    state.announce(&RuntimeListener::launch_started, LaunchStart{launch, cores, parts.free_at});
    parts.simulate(state, cores);
    if (state.outcome == LaunchOutcome::Completed && !std::ranges::all_of(workers, &Worker::finished)) {
        state.stop(explain_deadlock(state, workers));
        announce_hung_waits(state, workers);
    }
    state.report_provisional();
    parts.usable = state.outcome == LaunchOutcome::Completed;
    if (state.outcome != LaunchOutcome::NeedsValues) state.flush_printed();

    Cycles end = parts.free_at;
    for (const CoreId core : cores) end = std::max(end, parts.board.scalar(core).time());
    if (state.outcome != LaunchOutcome::Completed) end = std::max(end, parts.board.machine().now);
    const LaunchCosts& costs = parts.spec.launch;
    const Cycles overhead = costs.fixed + costs.per_block * state.blocks_at_once +
                            (state.cold && state.used_vector_unit ? costs.first_function : Cycles(0));
    state.announce(&RuntimeListener::launch_finished, LaunchEnd{state.outcome, end, overhead});
    parts.findings.end_launch();
    if (parts.after_launch) parts.after_launch();
    for (const auto& [owner, ranges] : state.mail.staging) {
        for (const Range range : ranges) memory().release(range.begin);
    }
    for (const auto& [image, range] : state.constants) memory().release(range.begin);
    parts.free_at = std::max(end + overhead, parts.board.machine().now + Cycles(1));
    return state.outcome;
}

void Device::warm_up(const Launch& launch) {
    // In a child, which takes the launch's values, findings and faults with it. The real launch will meet those again.
    std::fflush(stdout);
    const ProcessResult rehearsal = run_forked([&] {
        parts_->listeners.clear();
        parts_->after_launch = nullptr;
        if (std::freopen("/dev/null", "w", stdout) == nullptr) return std::string();
        this->launch(launch);
        const std::vector<L2Cache::Entry> entries = parts_->board.l2().contents();
        return std::string(reinterpret_cast<const char*>(entries.data()), entries.size() * sizeof(L2Cache::Entry));
    });
    if (!rehearsal.ok()) throw std::runtime_error("the launch that warms the caches ended abnormally");
    std::vector<L2Cache::Entry> entries(rehearsal.output.size() / sizeof(L2Cache::Entry));
    if (!entries.empty()) std::memcpy(entries.data(), rehearsal.output.data(), entries.size() * sizeof(L2Cache::Entry));
    parts_->board.l2().restore(entries);
    parts_->launched.insert(launch.kernel);
}

}  // namespace ascsim
