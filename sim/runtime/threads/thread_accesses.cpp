// The loads, stores and steps of threads. A lane's k-th pass of a point belongs to its warp's k-th instruction there.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "sim/runtime/threads/thread_function.h"

namespace ascsim {
namespace {

/// After this many accesses a thread lets the other lanes catch up, which bounds the memory of a round.
constexpr std::uint32_t kAccessesInRound = 1024;
/// A line that reads more separate runs of GM in one function is checked only against other threads.
constexpr std::size_t kMostReadRuns = 4096;
constexpr std::uint32_t kThreadStackLimit = 1152;
constexpr const char* kThreadName = "a thread";

void merge_runs(std::vector<Range>& runs) {
    std::ranges::sort(runs, {}, &Range::begin);
    std::size_t kept = 0;
    for (const Range run : runs) {
        if (kept > 0 && run.begin <= runs[kept - 1].end) {
            runs[kept - 1].end = std::max(runs[kept - 1].end, run.end);
        } else {
            runs[kept++] = run;
        }
    }
    runs.resize(kept);
}

AccessMode mode_of(const ThreadPoint& point) {
    return point.is_atomic() ? AccessMode::Atomic : point.writes() ? AccessMode::Write : AccessMode::Read;
}

bool holds_already(const void* place, const void* stored, std::uint64_t bytes) {
    if (stored == nullptr) return false;
    return bytes == 4 ? std::memcmp(place, stored, 4) == 0 : std::memcmp(place, stored, bytes) == 0;
}

/// The warp's instruction for this pass of a lane. A new one is added to the first `count` of `accesses`.
WarpAccess* warp_access_of(LivePoint& point, std::uint32_t pass, std::uint64_t bytes, std::vector<WarpAccess>& accesses,
                           std::size_t& count) {
    WarpAccess* warp = pass < point.most_passes ? &accesses[point.accesses[pass]] : nullptr;
    if (warp != nullptr && warp->space == point.space && warp->bytes == static_cast<std::int32_t>(bytes)) return warp;
    if (count == accesses.size()) accesses.emplace_back();
    if (pass >= point.most_passes) {
        point.accesses.resize(std::max<std::size_t>(point.accesses.size(), pass + 1));
        point.accesses[pass] = static_cast<std::uint32_t>(count);
        point.most_passes = pass + 1;
    }
    warp = &accesses[count++];
    warp->point = &point;
    warp->space = point.space;
    warp->bytes = static_cast<std::int32_t>(bytes);
    warp->count = 0;
    warp->unchanged = warp->signals = 0;
    return warp;
}

}  // namespace

std::uint64_t ThreadFunction::enter(const ThreadTable& table) {
    if (&table == table_) return first_point_;
    const LoadedKernel& code = worker_.calls().code();
    const CodeAddress place{code.image, static_cast<std::uint32_t>(std::bit_cast<std::uintptr_t>(&table) - code.base)};
    table_ = &table;
    last_step_ = first_point_ = points_.first_of(table, place, state_.spec.threads, state_.sites);
    if (table.bound == 0 || std::exchange(bound_, table.bound) != 0) return first_point_;

    const SiteId start = points_[first_point_].site;
    if (threads_.size() > bound_) {
        Diagnostic refusal{
            Code::TooManyThreads,
            fmt::format("the function is started with {} threads, but its launch bound is {}", threads_.size(), bound_),
            fmt::format("declare it with __launch_bounds__({}); the default bound is {}", threads_.size(),
                        kUsualThreadBound),
            {state_.sites.locate(start, pure_ ? "" : "the function")}};
        if (!pure_) refusal.locations.insert(refusal.locations.begin(), state_.sites.locate(command_->site));
        stop(refusal);
    }
    if (table.stack > kThreadStackLimit) {
        state_.findings.add(Code::BufferOverflow, Severity::Warning, start, SiteId::None, [&] {
            return Diagnostic{.message = fmt::format("each thread has {} bytes of arrays, and its stack has {} unless "
                                                     "acl.json sets simt_stack_size",
                                                     table.stack, kThreadStackLimit),
                              .hint = "keep large arrays in UB or GM",
                              .locations = {state_.sites.locate(start)}};
        });
    }
    return first_point_;
}

LivePoint& ThreadFunction::point_of_call(ThreadUse use) {
    LivePoint& call = thread_->call != nullptr ? *thread_->call : outside_;
    return call.use == use ? call : points_.stand_in(call, use, state_.spec.threads);
}

/// Gives the number of this pass, from zero.
inline std::uint32_t ThreadFunction::count_pass(LivePoint& point) {
    if (point.turn != lane_turn_) {
        point.turn = lane_turn_;
        point.passes = 0;
    }
    return point.passes++;
}

void ThreadFunction::step(std::uint64_t number) {
    LivePoint& point = points_[last_step_ = number];
    if (count_pass(point) < point.most_passes) return;
    if (point.most_passes++ == 0) steps_.push_back(number);
}

void ThreadFunction::charge(ThreadWork work) {
    LivePoint& call = thread_->call != nullptr ? *thread_->call : outside_;
    LivePoint& extra = points_.stand_in(call, ThreadUse::None, state_.spec.threads);
    extra.issue = state_.spec.threads.work[index_of(work)];
    // The warp pays once, however many of its lanes need it.
    const bool is_new_round = extra.window_turn != lane_turn_ - static_cast<std::uint64_t>(lane_);
    if (is_new_round) extra.most_passes = 0;
    extra.window_turn = lane_turn_ - static_cast<std::uint64_t>(lane_);
    if (count_pass(extra) < extra.most_passes) return;
    ++extra.most_passes;
    timer_->add_work(warp_, extra, 1);
}

Space ThreadFunction::space_of(const void* pointer) const {
    const Storage& ub = memory(Space::Ub);
    // Where UB has its 32 bits of addresses to itself, a pointer just outside it is still meant for UB.
    const bool alone = static_cast<std::uint32_t>(std::bit_cast<std::uintptr_t>(ub.at({0}))) == 0;
    const std::int64_t offset = ub.address_of(pointer).value;
    if (offset >= 0 && offset < (alone ? std::int64_t{UINT32_MAX} : ub.extent().end.value)) return Space::Ub;
    return state_.board.memory().covers(memory(Space::Gm).address_of(pointer)) ? Space::Gm : Space::None;
}

/// Finds the tensor of an access. False for the thread's own variables and for constants.
bool ThreadFunction::open_window(LivePoint& point, const void* pointer, const void* base, Operand& tensor) {
    tensor.space = space_of(pointer);
    if (tensor.space == Space::None) return false;
    const Storage& storage = memory(tensor.space);
    tensor.address = storage.address_of(pointer);
    const Address origin = space_of(base) == tensor.space ? storage.address_of(base) : tensor.address;
    point.is_input = point.all_valid = false;
    if (tensor.space == Space::Gm) {
        const Allocation* allocation = state_.board.memory().find(origin);
        if (allocation == nullptr) allocation = state_.board.memory().find(tensor.address);
        if (allocation != nullptr) {
            tensor.bounds = allocation->range;
            point.is_input = allocation->role == AllocationRole::Input || allocation->role == AllocationRole::Constant;
            // A copy engine may store uninitialised bytes in any other tensor.
            if (pure_ || point.is_input) {
                const auto [valid, is_new] = points_.valid.try_emplace(tensor.bounds.begin);
                if (is_new) valid->second = !storage.any_uninit(tensor.bounds);
                point.all_valid = valid->second;
            }
        }
    } else {
        const auto buffer = std::ranges::find_if(buffers_, [&](const Buffer& each) {
            return each.range.contains({origin, origin + Bytes(1)});
        });
        const ThreadMemory::Variable* variable = shared_.variable_at(origin);
        const Bytes declared = state_.launch.threads.dynamic_ub.value_or(shared_.limit() - shared_.static_size());
        tensor.bounds = {Address{0}, Address{0} + (pure_ || declared > Bytes(0) ? declared : shared_.limit())};
        if (variable != nullptr) tensor.bounds = variable->range;
        if (variable == nullptr && buffer != buffers_.end() && tensor.bounds.contains(buffer->range)) {
            tensor.bounds = buffer->range;
            tensor.buffer = buffer->id;
        }
    }
    point.window_turn = window_turn_;
    point.space = tensor.space;
    point.begin = std::bit_cast<std::uintptr_t>(storage.at(tensor.bounds.begin));
    point.size = static_cast<std::uintptr_t>(tensor.bounds.size().value);
    return true;
}

const void* ThreadFunction::read_stray(const LivePoint& point, const Operand& tensor, Range range) {
    Storage& storage = memory(tensor.space);
    stray_value_.assign(storage.at(range.begin), storage.at(range.end));
    const ScalarAccess access{worker_.core(), tensor.space, mode_of(point), range,   true,
                              false,          point.site,   began_,         storage, range.begin};
    state_.announce(&RuntimeListener::thread_strayed, StrayAccess{access, tensor, stray_value_.data()});
    return stray_value_.data();
}

/// Null for an access that reaches neither UB nor GM.
const void* ThreadFunction::access_slowly(LivePoint& point, const void* pointer, std::uint64_t bytes,
                                          const void* base) {
    Operand tensor;
    if (!open_window(point, pointer, base, tensor)) return nullptr;
    const Range range{tensor.address, tensor.address + Bytes(bytes)};
    const Storage& storage = memory(tensor.space);
    const bool is_global = tensor.space == Space::Gm;
    const Range reach = is_global ? AddressSpace::reach_of(tensor.bounds) : storage.extent();
    if (!reach.contains(range) || (is_global && tensor.bounds == Range{})) {
        const Allocation* allocation = is_global ? state_.board.memory().find(tensor.bounds.begin) : nullptr;
        const std::string name = allocation != nullptr ? fmt::format("'{}'", allocation->name) : "its array in UB";
        stop({is_global ? Code::GmOutOfBounds : Code::LocalOutOfBounds,
              fmt::format("{} {} {}", who(), point.writes() ? "writes" : "reads",
                          is_global && allocation == nullptr
                              ? "at an address that is in no GM allocation"
                              : fmt::format("byte {} of {}, which has {}", (range.begin - tensor.bounds.begin).value,
                                            name, tensor.bounds.size().value)),
              "check the index; an unsigned index may have wrapped around",
              {state_.sites.locate(point.site)}});
    }
    if (!is_global && tensor.buffer == BufferId::None && !tensor.bounds.contains(range)) {
        check_variable(point, range, tensor.bounds.begin);
        tensor.bounds = storage.extent();
    }
    const bool strays = !tensor.bounds.contains(range) || (point.is_input && point.writes()) ||
                        (point.reads() && storage.any_uninit(range));
    return strays ? read_stray(point, tensor, range) : pointer;
}

const void* ThreadFunction::meet_other_threads(LivePoint& point, const void* pointer, std::uint64_t bytes) {
    if (point.awaited && point.use == ThreadUse::Load) warn_of_plain_poll(point, space_of(pointer));
    if (!point.writes()) poll(point, pointer);
    // The lanes of a warp are in step on the chip, and code that uses volatile on UB counts on that.
    return point.is_volatile && space_of(pointer) == Space::Ub ? keep_in_step(point, pointer, bytes) : pointer;
}

const void* ThreadFunction::access(LivePoint& point, const void* pointer, std::uint64_t bytes, const void* base,
                                   const void* stored) {
    const void* bytes_read = pointer;
    if (logged_ >= kAccessesInRound) [[unlikely]]
        suspend(Wait::Nothing);
    if (point.is_volatile || point.awaited || point.use == ThreadUse::FreshLoad) [[unlikely]]
        bytes_read = meet_other_threads(point, pointer, bytes);
    const std::uintptr_t offset = std::bit_cast<std::uintptr_t>(pointer) - point.begin;
    const bool in_window = point.window_turn == window_turn_ && offset < point.size && bytes <= point.size - offset;
    const void* source = in_window ? pointer : access_slowly(point, pointer, bytes, base);
    if (source == nullptr || bytes == 0) return pointer;

    Storage& storage = memory(point.space);
    const Address address = storage.address_of(pointer);
    const Range range{address, address + Bytes(bytes)};
    const bool uninit = (!point.all_valid || !in_window) && storage.any_uninit(range);
    if (in_window && ((uninit && point.reads()) || (point.is_input && point.writes())))
        source = access_slowly(point, pointer, bytes, base);
    if ((address.value & point.low_bits) != 0) [[unlikely]]
        warn_of_alignment(point, address);
    if (shared_.cache.any_stale() && point.space == Space::Gm) [[unlikely]]
        check_cache(point, range);

    WarpAccess* warp = warp_access_of(point, count_pass(point), bytes, accesses_, access_count_);
    const auto slot = static_cast<std::size_t>(warp->count++);
    warp->lanes[slot] = static_cast<std::uint8_t>(lane_);
    warp->addresses[slot] = address;
    ++logged_;
    if (!point.writes()) return source == pointer ? bytes_read : source;
    if (uninit) storage.set_uninit(range, false);
    if (point.is_atomic()) return source;
    thread_->polls = 0;
    if (std::exchange(thread_->fenced, false)) warp->signals |= 1U << slot;
    if (!uninit && holds_already(pointer, stored, bytes)) warp->unchanged |= 1U << slot;
    return source;
}

void ThreadFunction::invalidate(const void* pointer) {
    warp_call(ascsim_abi::WarpCall::Ballot, 0, 0);
    if (pointer == nullptr) return shared_.cache.drop_all();
    shared_.cache.drop(memory(Space::Gm).address_of(pointer).value >> kThreadLineBits);
}

void ThreadFunction::end_round(WarpRound::End end) {
    for (const std::uint64_t number : steps_) {
        const std::uint32_t passes = std::exchange(points_[number].most_passes, 0);
        for (std::uint32_t each = 0; each < points_[number].followers; ++each)
            timer_->add_work(warp_, points_[number + each], passes);
    }
    steps_.clear();
    const std::span round(accesses_.data(), std::exchange(access_count_, 0));
    const bool is_heard = !round.empty() || end == WarpRound::End::Fence;
    if (is_heard) shared_.cache.now = ThreadCache::stamp_of(++points_.rounds, false);
    for (const WarpAccess& access : round) {
        if (access.point->awaited || access.point->use == ThreadUse::FreshLoad)
            shared_.cache.now = ThreadCache::stamp_of(points_.rounds, true);
        timer_->add_access(warp_, access);
        add_runs(access);
    }
    if (end == WarpRound::End::Fence) timer_->fence(warp_);
    if (is_heard)
        state_.announce(&RuntimeListener::warp_ran, WarpRound{worker_.core(), warp_, phase_, round, end, shared_});
}

void ThreadFunction::add_runs(const WarpAccess& access) {
    auto& point = static_cast<LivePoint&>(const_cast<ThreadPoint&>(*access.point));
    point.most_passes = 0;
    const bool is_global = access.space == Space::Gm;
    if (is_global ? point.is_input && !point.writes() : pure_) return;
    std::vector<Range>& runs = point.runs[is_global ? 0 : 1];
    if (is_global && !point.writes() && runs.size() >= kMostReadRuns) return;
    if (point.runs[0].empty() && point.runs[1].empty()) with_runs_.push_back(&point);
    for (const Address address : access.used()) {
        const Range bytes{address, address + Bytes(access.bytes)};
        if (!runs.empty() && runs.back().begin <= bytes.begin && bytes.begin <= runs.back().end) {
            runs.back().end = std::max(runs.back().end, bytes.end);
            continue;
        }
        // A loop that touches the same bytes again and again must not fill the memory.
        if (runs.size() == runs.capacity() && runs.size() >= kMostReadRuns / 2) {
            merge_runs(runs);
            runs.reserve(2 * runs.size());
        }
        runs.push_back(bytes);
    }
}

void ThreadFunction::announce_footprint() {
    Instruction part = *command_->instruction;
    part.name = kThreadName;
    for (LivePoint* point : std::exchange(with_runs_, {})) {
        part.site = point->site;
        part.footprint.clear();
        for (const Space space : {Space::Gm, Space::Ub}) {
            std::vector<Range>& runs = point->runs[space == Space::Gm ? 0 : 1];
            merge_runs(runs);
            for (const Range run : runs)
                part.footprint.push_back(
                    {.space = space, .mode = mode_of(*point), .address = run.begin, .length = run.size()});
            runs.clear();
        }
        // With fences, volatile and atomic words are how threads talk to the scalar unit while they run.
        const bool signals = has_fences_ && (point->is_volatile || point->is_atomic());
        state_.announce(&RuntimeListener::threads_touched,
                        ThreadFootprint{worker_.core(), *command_, part, !pure_ && !signals});
    }
}

}  // namespace ascsim
