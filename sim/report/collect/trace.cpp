#include "sim/report/collect/trace.h"

#include <algorithm>

#include "sim/report/collect/core_trace.h"
#include "sim/report/collect/trace_file.h"

namespace ascsim {

Trace::Trace(const ChipSpec& chip, SiteTable& sites, const std::filesystem::path& path, std::int64_t cap)
    : chip_(chip),
      cap_(cap),
      file_(std::make_unique<TraceFile>(path, chip.clock_mhz, sites)),
      cores_(chip.core_count()) {}

Trace::~Trace() = default;

TraceTotals Trace::finish() { return file_->close(cut_at_); }

CoreTrace& Trace::core_of(CoreId id) {
    std::unique_ptr<CoreTrace>& core = cores_[index_of(id)];
    if (!core) core = std::make_unique<CoreTrace>(*file_, chip_, id);
    return *core;
}

bool Trace::admits(Cycles time) {
    if (file_->totals().events < cap_) return true;
    cut_at_ = std::min(cut_at_.value_or(time), time);
    return false;
}

void Trace::launch_finished(const LaunchEnd& event) {
    for (const auto& core : cores_) {
        if (core && core->running()) core->end_block(cut_at_.value_or(event.time), false);
    }
}

void Trace::block_started(const BlockEvent& event) {
    if (admits(event.time)) core_of(event.core).begin_block(event.time);
}

void Trace::block_finished(const BlockEvent& event) {
    if (admits(event.time)) core_of(event.core).end_block(event.time, true);
}

void Trace::buffer_declared(CoreId core, const Buffer& buffer, Cycles time) {
    if (!admits(time)) return;
    core_of(core).counters().declare(buffer, time);
    core_of(core).slots().declare(buffer);
}

void Trace::buffer_released(CoreId core, const Buffer& buffer, Cycles time) {
    if (admits(time)) core_of(core).counters().release(buffer, time);
}

void Trace::threads_finished(const ThreadsFinished& event) {
    if (!cut_at_) core_of(event.core).expect(event);
}

void Trace::dispatched(const Step& step) {
    // A wait is announced at its end, so its start, which may lie far back, does not count as missing.
    if (admits(step.command.kind == CommandKind::Instruction ? step.start : step.end)) core_of(step.core).add(step);
}

void Trace::cross_core_signalled(CoreId target, CoreId setter, const Command& set, bool last) {
    if (last && !cut_at_) core_of(target).signal(core_of(setter), set);
}

void Trace::scalar_stalled(const ScalarStall& stall) {
    if (admits(stall.end)) core_of(stall.core).add(stall);
}

}  // namespace ascsim
