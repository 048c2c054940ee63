#include "sim/host/acl/host_races.h"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "models/isa/rule_text.h"
#include "sim/base/access_words.h"
#include "sim/include/ascsim/rules/core_rules.h"

namespace ascsim {

HostRaces::HostRaces(const ChipSpec& chip, AddressSpace& memory, Streams& streams, Findings& findings, bool enabled)
    : chip_(chip), memory_(memory), streams_(streams), findings_(findings), enabled_(enabled) {
    // What a launch allocates for itself is freed before the launch is submitted.
    memory.on_release([this](Range bytes) { launch_.touched.forget(bytes); });
}

void HostRaces::launch_started(const LaunchStart& event) { launch_.cores = event.cores; }

void HostRaces::issued(CoreId /*core*/, const Command& command) {
    if (command.kind == CommandKind::CrossCoreSet && command.cross_core.mode == CrossCoreMode::AllOfKind)
        launch_.needs_all_cores = true;
    if (command.kind != CommandKind::Instruction || !enabled_) return;
    for (const auto& each : command.instruction->footprint) {
        if (each.space != Space::Gm) continue;
        auto access = command.placed(each).simplified();
        // A read of whole blocks may be rounded up, and then only the first byte of its last block is sure to be used.
        if (!access.writes() && access.length.value % kBlockBytes == 0) access.length -= Bytes(kBlockBytes - 1);
        access.for_each_run([&](Range run) { launch_.touched.add(access.mode, run); });
    }
}

void HostRaces::threads_touched(const ThreadFootprint& footprint) {
    for (const auto& access : footprint.part.footprint) {
        if (access.space == Space::Gm && enabled_) launch_.touched.add(access.mode, access.hull());
    }
}

void HostRaces::scalar_accessed(const ScalarAccess& access) {
    if (access.space == Space::Gm && enabled_) launch_.touched.add(access.mode, access.range);
}

StreamTask HostRaces::finished_launch(std::string name, Location place, bool batch_mode) {
    launch_.name = std::move(name);
    launch_.place = std::move(place);
    launch_.batch_mode = batch_mode;
    return std::exchange(launch_, {});
}

std::string HostRaces::describe_bytes(Range bytes) const {
    const Allocation* allocation = memory_.find(bytes.begin);
    if (allocation == nullptr) return fmt::format("{} bytes of host memory", bytes.size().value);
    const Address base = allocation->range.begin;
    return fmt::format("bytes {} to {} of {}", (bytes.begin - base).value, (bytes.end - base).value - 1,
                       allocation->name);
}

std::size_t HostRaces::hash_of(Range bytes) const {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(memory_.storage().at(bytes.begin)),
                                          static_cast<std::size_t>(bytes.size().value)});
}

void HostRaces::watch_source(Range bytes) {
    if (!enabled_) return;
    const StreamTask& copy = streams_.pending().back();
    sources_.push_back({copy.number, copy.place, bytes, hash_of(bytes)});
}

template <typename Predicate>
void HostRaces::stop_watching(Predicate chosen) {
    std::erase_if(sources_, [&](const Source& source) {
        if (!chosen(source)) return false;
        if (hash_of(source.bytes) != source.hash) {
            findings_.add(
                {Code::HostRace,
                 "host code changes the source of aclrtMemcpyAsync, which may still be reading it",
                 "call aclrtSynchronizeStream before the buffer is used again, or give each copy its own buffer",
                 {source.place}});
        }
        return true;
    });
}

void HostRaces::host_has_waited() {
    stop_watching([&](const Source& source) {
        return std::ranges::none_of(streams_.pending(),
                                    [&](const StreamTask& task) { return task.number == source.task; });
    });
}

void HostRaces::check_scheduling(const StreamTask& task, const StreamTask& earlier) {
    if (!task.needs_all_cores || !earlier.needs_all_cores || (task.batch_mode && earlier.batch_mode)) return;
    std::map<CoreKind, std::int64_t> left;
    for (std::int64_t core = 0; core < chip_.core_count(); ++core) ++left[chip_.kind_of(static_cast<CoreId>(core))];
    for (const StreamTask* launch : {&task, &earlier}) {
        for (const CoreId core : launch->cores) --left[chip_.kind_of(core)];
    }
    if (std::ranges::all_of(left, [](const auto& kind) { return kind.second >= 0; })) return;
    findings_.add({Code::BadParameter,
                   fmt::format("{} can deadlock with {}: {}", task.name, earlier.name,
                               statement_of(rules::kBatchSchedulingOnStreams)),
                   rules::kBatchSchedulingOnStreams.hint,
                   {task.place, earlier.submission()},
                   Severity::Warning});
}

void HostRaces::check_order(StreamTask& task, const StreamProgress& awaited, const char* hint) {
    if (!enabled_) return;
    stop_watching([&](const Source& source) { return task.touched.writes(source.bytes); });
    for (StreamTask& earlier : streams_.pending()) {
        if (awaited.includes(earlier)) continue;
        check_scheduling(task, earlier);
        const auto clash = task.touched.clash_with(earlier.touched);
        if (!clash) continue;
        findings_.add(
            {Code::HostRace,
             fmt::format("{} {} {} while {}, which {} them, may still be running", task.name, verb_of(clash->own),
                         describe_bytes(clash->bytes), earlier.name, verb_of(clash->other)),
             hint,
             {task.place, earlier.submission()}});
    }
}

void HostRaces::check_at_once(StreamTask& task) {
    check_order(task, streams_.host_progress(),
                "this call does not wait for any stream: call aclrtSynchronizeStream before it");
}

void HostRaces::check_on_stream(const void* stream, StreamTask& task) {
    check_order(
        task, streams_.progress_of(stream),
        "streams run concurrently: use one stream, or synchronise them with aclrtRecordEvent and aclrtStreamWaitEvent");
}

void HostRaces::before_freeing(std::string_view call, Range bytes, const Location& place) {
    stop_watching([&](const Source& source) { return source.bytes.overlaps(bytes); });
    TouchedBytes freed;
    freed.add(AccessMode::Write, bytes);
    for (StreamTask& earlier : streams_.pending()) {
        if (enabled_ && freed.clash_with(earlier.touched)) {
            findings_.add({Code::HostRace,
                           fmt::format("{} frees memory that {} may still be using", call, earlier.name),
                           "freeing memory does not wait for any stream: call aclrtSynchronizeStream before it",
                           {place, earlier.submission()},
                           Severity::Warning});
        }
        earlier.touched.forget(bytes);
        if (earlier.result_pages.overlaps(bytes)) earlier.result_pages = {};
    }
}

}  // namespace ascsim
