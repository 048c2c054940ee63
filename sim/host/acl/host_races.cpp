// What ProgramHost says of work that nothing has waited for, and of host code that touches memory which is not its own.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/host/acl/program_host.h"
#include "sim/host/host_guard.h"

namespace ascsim {
namespace {

/// Each ACL call lifts the fence and closes it again, so it is limited to where a stray access usually comes first.
constexpr int kFencedCalls = 4096;
constexpr int kFencedAllocations = 32;
constexpr Bytes kFencedBytes{1 << 20};

const char* verb_of(AccessMode mode) { return mode == AccessMode::Read ? "reads" : "writes"; }

Location noted(Location place, std::string note) {
    place.note = std::move(note);
    return place;
}

}  // namespace

void ProgramHost::issued(CoreId /*core*/, const Command& command) {
    if (command.kind != CommandKind::Instruction || !options_.finds_races) return;
    for (const auto& each : command.instruction->footprint) {
        if (each.space != Space::Gm) continue;
        auto access = command.placed(each).simplified();
        // A read of whole blocks may be rounded up, and then only the first byte of its last block is sure to be used.
        if (!access.writes() && access.length.value % kBlockBytes == 0) access.length -= Bytes(kBlockBytes - 1);
        access.for_each_run([&](Range run) { launched_.add(access.mode, run); });
    }
}

void ProgramHost::scalar_accessed(const ScalarAccess& access) {
    if (access.space == Space::Gm && options_.finds_races) launched_.add(access.mode, access.range);
}

std::string ProgramHost::describe_bytes(Range bytes) {
    const Allocation* allocation = memory().find(bytes.begin);
    if (allocation == nullptr) return fmt::format("{} bytes of host memory", bytes.size().value);
    const Address base = allocation->range.begin;
    return fmt::format("bytes {} to {} of {}", (bytes.begin - base).value, (bytes.end - base).value - 1,
                       allocation->name);
}

void ProgramHost::check_order(StreamTask& task, const StreamProgress& awaited, const char* hint) {
    if (!options_.finds_races) return;
    for (StreamTask& earlier : streams_.pending()) {
        if (awaited.includes(earlier)) continue;
        const auto clash = task.touched.clash_with(earlier.touched);
        if (!clash) continue;
        findings_.add(
            {Code::HostRace,
             fmt::format("{} {} {} while {}, which {} them, may still be running", task.name, verb_of(clash->own),
                         describe_bytes(clash->bytes), earlier.name, verb_of(clash->other)),
             hint,
             {task.place, noted(earlier.place, "it is put on its stream here")}});
    }
}

void ProgramHost::do_at_once(StreamTask task) {
    if (streams_.pending().empty()) return;
    task.place = calling_place();
    check_order(task, streams_.host_progress(), "this call waits for no stream: call aclrtSynchronizeStream before it");
}

void ProgramHost::submit(const void* stream, StreamTask task) {
    check_order(task, streams_.progress_of(stream),
                "streams run side by side: use one, or order them with aclrtRecordEvent and aclrtStreamWaitEvent");
    streams_.submit(stream, std::move(task));
}

void ProgramHost::before_freeing(std::string_view call, Range bytes) {
    TouchedBytes freed;
    freed.add(AccessMode::Write, bytes);
    for (StreamTask& earlier : streams_.pending()) {
        if (options_.finds_races && freed.clash_with(earlier.touched)) {
            findings_.add({Code::HostRace,
                           fmt::format("{} frees memory that {} may still be using", call, earlier.name),
                           "freeing waits for no stream: call aclrtSynchronizeStream before it",
                           {calling_place(), noted(earlier.place, "it is put on its stream here")},
                           Severity::Warning});
        }
        earlier.touched.forget(bytes);
        if (earlier.result_pages.overlaps(bytes)) earlier.result_pages = {};
    }
}

void ProgramHost::close_fence() {
    for (const StreamTask& task : streams_.pending()) {
        if (options_.finds_races) fence_.close(task.result_pages);
    }
    if (fenced_calls_ == kFencedCalls || shares_memory()) return;
    ++fenced_calls_;
    auto block = acl_.device_blocks.begin();
    for (int count = 0; count < kFencedAllocations && block != acl_.device_blocks.end(); ++count, ++block)
        fence_.close({block->first, block->first + std::min(block->second, kFencedBytes)});
}

Diagnostic ProgramHost::explain_fenced_access(Diagnostic crash) {
    const Address address = memory().storage().address_of(reinterpret_cast<const void*>(host_fault_address()));
    if (const Allocation* allocation = memory().find(address)) {
        crash.message = fmt::format("host code touches byte {} of {}, which only the chip can reach",
                                    (address - allocation->range.begin).value, allocation->name);
        crash.hint = "copy the data with aclrtMemcpy";
    }
    for (const StreamTask& task : streams_.pending()) {
        if (!task.result_pages.contains({address, address + Bytes(1)})) continue;
        crash.code = Code::HostRace;
        crash.message = fmt::format("host code touches memory that {} may still be filling", task.name);
        crash.hint = "call aclrtSynchronizeStream first";
        crash.locations.push_back(noted(task.place, "it is put on its stream here"));
        break;
    }
    return crash;
}

}  // namespace ascsim
