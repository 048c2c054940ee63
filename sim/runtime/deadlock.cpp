#include "sim/runtime/deadlock.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/isa/mail_lines.h"

namespace ascsim {
namespace {

using Workers = std::vector<std::unique_ptr<Worker>>;

std::string flag_name(Flag flag) {
    if (flag.is_mutex()) return fmt::format("mutex {}", flag.id - Flag::kFirstMutexId);
    const std::string event = event_name(flag.from, flag.to);
    if (flag.id > Flag::kInternalId) return "a queue's " + event + " event";
    return flag.id == Flag::kInternalId ? "an automatic " + event + " flag" : fmt::format("{} id {}", event, flag.id);
}

std::string core_list(const ChipSpec& spec, const std::vector<CoreId>& cores) {
    constexpr std::size_t kNamed = 3;
    std::string text;
    for (std::size_t each = 0; each < std::min(cores.size(), kNamed); ++each)
        text.append(each == 0 ? "" : ", ").append(spec.core_name(cores[each]));
    return cores.size() > kNamed ? fmt::format("{} and {} more", text, cores.size() - kNamed) : text;
}

/// An instruction stands at the head of a stuck pipe only to wait for the unit flags of L0C.
bool waits_for_unit_flags(const Command& wait) { return wait.kind == CommandKind::Instruction; }

Pipe awaited_pipe(const Command& wait) {
    if (!waits_for_unit_flags(wait)) return wait.flag.from;
    return wait.pipe == Pipe::Cube ? Pipe::Fixpipe : Pipe::Cube;
}

/// Whether a wait's setter is itself held up by another wait, which is then the better place to look.
bool waits_for_stuck_pipe(const Hang& hang, const Command& wait) {
    return std::ranges::any_of(hang.pipes, [&](const Command& other) { return other.pipe == awaited_pipe(wait); });
}

std::string describe_wait(const Hang& hang, const Command& wait) {
    if (waits_for_unit_flags(wait)) {
        return fmt::format("{} on {} waits for {} with unitFlag 3 to {} its part of L0C", wait.instruction->name,
                           name_of(wait.pipe), wait.pipe == Pipe::Cube ? "a Fixpipe" : "an Mmad",
                           wait.pipe == Pipe::Cube ? "empty" : "fill");
    }
    return fmt::format("{} waits for {}, {}", name_of(wait.pipe), flag_name(wait.flag),
                       waits_for_stuck_pipe(hang, wait)
                           ? fmt::format("but {} is also blocked", name_of(wait.flag.from))
                           : fmt::format("but the kernel has issued no matching {} on {}",
                                         wait.flag.is_mutex() ? "Unlock" : "SetFlag", name_of(wait.flag.from)));
}

Diagnostic explain_local(const LaunchState& state, const Worker& worker, const Hang& hang) {
    std::vector<Command> waits = hang.pipes;
    if (hang.reason == Stall::Flag) waits.push_back(hang.scalar);
    // Causes before effects, then in program order.
    std::ranges::sort(waits, {},
                      [&](const Command& wait) { return std::pair(waits_for_stuck_pipe(hang, wait), wait.order); });

    Diagnostic diagnostic{Code::Deadlock, state.spec.core_name(worker.core()) + " hangs: "};
    for (const Command& wait : waits) {
        const bool first = diagnostic.locations.empty();
        if (first) diagnostic.message += describe_wait(hang, wait);
        diagnostic.locations.push_back(state.sites.locate(wait.site, first ? "" : describe_wait(hang, wait)));
    }
    if (waits.empty() && hang.lingering) {
        diagnostic.message +=
            fmt::format("the barrier cannot complete, because {} was set twice with no wait in between",
                        flag_name(*hang.lingering));
        diagnostic.hint = "wait for a flag before setting it again, or use another id";
        diagnostic.locations.push_back(state.sites.locate(hang.scalar.site));
        return diagnostic;
    }
    diagnostic.hint =
        "each WaitFlag needs a SetFlag of the same event and id; before a ping-pong loop, set the flags of both "
        "buffers";
    if (!waits.empty() && waits_for_unit_flags(waits.front())) {
        diagnostic.hint =
            "give the last Mmad of an accumulation unitFlag 3 and the earlier ones unitFlag 2, then read the whole "
            "result with unitFlag 3";
    }
    if (!waits.empty() && waits.front().flag.is_mutex())
        diagnostic.hint = "each Mutex::Lock needs an Unlock of the same id on the same pipe";
    if (hang.reason == Stall::QueueFull) {
        diagnostic.locations.push_back(state.sites.locate(
            hang.scalar.site, fmt::format("SCALAR waits here for room in {}'s queue", name_of(hang.scalar.pipe))));
    } else if (hang.reason != Stall::Flag) {
        diagnostic.locations.push_back(state.sites.locate(hang.scalar.site, "SCALAR waits here"));
    }
    return diagnostic;
}

std::string awaited(const Hang& hang, CoreKind kind) {
    const std::uint8_t id = hang.scalar.cross_core.id;
    if (!mail::is_line(id)) return counter_name(id, kind);
    return id == mail::kRequests ? "a request to the Matmul object" : "the Matmul object's reply";
}

Diagnostic explain_cross_core(const LaunchState& state, const Workers& workers, const Hang& hang) {
    std::vector<CoreId> waiting;
    std::vector<CoreId> left;
    Diagnostic diagnostic{Code::Deadlock,
                          "",
                          "every core, including idle ones, must reach each SyncAll, and each CrossCoreWaitFlag needs "
                          "matching CrossCoreSetFlag calls",
                          {state.sites.locate(hang.scalar.site)}};
    std::vector<SiteId> shown{hang.scalar.site};
    for (const auto& worker : workers) {
        const std::optional<Hang> other = state.board.scalar(worker->core()).hang();
        if (!other) {
            left.push_back(worker->core());
        } else if (other->scalar.site == hang.scalar.site) {
            waiting.push_back(worker->core());
        } else if (std::ranges::find(shown, other->scalar.site) == shown.end()) {
            shown.push_back(other->scalar.site);
            diagnostic.locations.push_back(state.sites.locate(
                other->scalar.site, fmt::format("{} waits here for {}", state.spec.core_name(worker->core()),
                                                awaited(*other, state.spec.kind_of(worker->core())))));
        }
    }
    diagnostic.message =
        fmt::format("{} {} forever for {}", core_list(state.spec, waiting), waiting.size() == 1 ? "waits" : "wait",
                    awaited(hang, state.spec.kind_of(waiting.front())));
    if (mail::is_line(hang.scalar.cross_core.id)) {
        diagnostic.hint =
            "every core of a group must reach REGIST_MATMUL_OBJ, and each wait needs a preceding asynchronous call "
            "that requests a reply";
    }
    if (state.launch.block_dim > state.blocks_at_once) {
        diagnostic.message +=
            fmt::format("; only {} of the {} blocks can run at once", state.blocks_at_once, state.launch.block_dim);
        diagnostic.hint = "a kernel that synchronises all cores must not have more blocks than the chip has cores";
    } else if (!left.empty()) {
        diagnostic.message +=
            fmt::format("; {} {} left the kernel", core_list(state.spec, left), left.size() == 1 ? "has" : "have");
    } else if (!hang.missing_setters.empty()) {
        diagnostic.message +=
            fmt::format("; the flag has not been set by {}", core_list(state.spec, hang.missing_setters));
    }
    return diagnostic;
}

}  // namespace

Diagnostic explain_deadlock(const LaunchState& state, const Workers& workers) {
    std::optional<Diagnostic> local;
    std::optional<Hang> first_hang;
    for (const auto& worker : workers) {
        const std::optional<Hang> hang = state.board.scalar(worker->core()).hang();
        if (!hang) continue;
        if (!first_hang) first_hang = hang;
        // A core that hangs on its own is the cause of whoever waits for it.
        if (hang->reason == Stall::CrossCore && hang->pipes.empty()) continue;
        if (local) {
            ++local->count;
        } else {
            local = explain_local(state, *worker, *hang);
        }
    }
    return local ? *local : explain_cross_core(state, workers, first_hang.value());
}

void announce_hung_waits(LaunchState& state, const Workers& workers) {
    for (const auto& worker : workers) {
        const CoreId core = worker->core();
        const std::optional<Hang> hang = state.board.scalar(core).hang();
        if (!hang) continue;
        state.announce(&RuntimeListener::wait_hung,
                       HungWait{core, Pipe::Scalar, hang->scalar.site, state.board.scalar(core).time()});
        for (const Command& wait : hang->pipes)
            state.announce(&RuntimeListener::wait_hung, HungWait{core, wait.pipe, wait.site, wait.issued});
    }
}

}  // namespace ascsim
