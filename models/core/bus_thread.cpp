#include "models/core/bus_thread.h"

#include <sysc/kernel/sc_dynamic_processes.h>

#include <string>
#include <utility>

namespace ascsim {

BusThread::BusThread(Unit& unit, Machine& machine) : unit_(unit), machine_(machine) {
    // Targets and listeners run on it.
    constexpr int kStackBytes = 1 << 20;
    sc_core::sc_spawn_options options;
    options.set_stack_size(kStackBytes);
    sc_core::sc_spawn([this] { serve(); }, (std::string(unit.basename()) + "_bus_thread").c_str(), &options);
}

void BusThread::start(Job job) {
    job_ = std::move(job);
    started_ = machine_.now;
    returned_ = kNever;
    job_given_.notify();
}

std::optional<Cycles> BusThread::answer() {
    if (returned_ <= machine_.now) return answered_;
    unit_.wake_at(returned_);
    return std::nullopt;
}

void BusThread::serve() {
    const auto period = static_cast<std::int64_t>(machine_.period);
    const auto steps = [](const sc_core::sc_time& time) { return static_cast<std::int64_t>(time.value()); };
    for (;;) {
        if (!job_) sc_core::wait(job_given_);
        const std::int64_t began = steps(sc_core::sc_time_stamp());
        try {
            const sc_core::sc_time delay = std::exchange(job_, nullptr)();
            answered_ = started_ + Cycles(divide_up(steps(sc_core::sc_time_stamp() + delay) - began, period));
        } catch (const sc_core::sc_unwind_exception&) {
            throw;
        } catch (...) {
            machine_.fail(std::current_exception());
            return sc_core::sc_pause();
        }
        returned_ = Cycles(steps(sc_core::sc_time_stamp()) / period + 1);
        unit_.wake_at(returned_);
    }
}

}  // namespace ascsim
