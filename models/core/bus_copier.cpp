#include "models/core/bus_copier.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "models/isa/fault.h"
#include "models/memory/clock.h"

namespace ascsim {
namespace {

template <class Visitor>
void for_each_gm_run(const Instruction& instruction, Visitor&& visit) {
    for (const Access& access : instruction.footprint) {
        if (access.space == Space::Gm) access.for_each_run(visit);
    }
}

AccessMode gm_mode(const Instruction& instruction) {
    return std::ranges::find(instruction.footprint, Space::Gm, &Access::space)->mode;
}

std::size_t byte_count(Range run) { return static_cast<std::size_t>(run.size().value); }

}  // namespace

BusCopier::BusCopier(Unit& engine, Machine& machine, MemoryIf& memory, const PortSpec& port, CoreState& state,
                     Execute execute)
    : machine_(machine), memory_(memory), port_(port), state_(state), execute_(execute), thread_(engine, machine) {}

std::optional<Cycles> BusCopier::send(const Command& command) {
    if (!started_) {
        started_ = machine_.now;
        copy_shifted(sending_, *command.instruction, command.gm_shift);
        thread_.start([this] {
            try {
                return transfer();
            } catch (Fault& fault) {
                fault.site = sending_.site;
                throw;
            }
        });
    }
    const std::optional<Cycles> answer = thread_.answer();
    if (!answer) return std::nullopt;
    answered_ = *answer;
    return std::exchange(started_, std::nullopt);
}

template <class Place>
sc_core::sc_time BusCopier::send_bursts(tlm::tlm_command command, const sc_core::sc_time& from, const Place& place) {
    const sc_core::sc_time period = sc_core::sc_time::from_value(machine_.period);
    const Bytes granule = machine_.spec.memory.granule;
    sc_core::sc_time last = from;
    time_ = {};
    for_each_gm_run(sending_, [&](Range run) {
        const Cycles before = time_.own;
        time_.requests += divide_up(run.end.value, granule.value) - run.begin.value / granule.value;
        time_.own = port_.rate.time(granule * time_.requests);
        const sc_core::sc_time& now = sc_core::sc_time_stamp();
        sc_core::sc_time delay = std::max(from + time_of(before, period), now) - now;
        memory_.transport(command, run.begin, {place(run), byte_count(run)}, delay);
        last = std::max(last, sc_core::sc_time_stamp() + delay + time_of(time_.own - before, period));
    });
    return last;
}

sc_core::sc_time BusCopier::transfer() {
    const AccessMode mode = gm_mode(sending_);
    sc_core::sc_time time = sc_core::sc_time_stamp();
    if (mode == AccessMode::Read) {
        std::vector<std::byte> bytes;
        time = send_bursts(tlm::TLM_READ_COMMAND, time, [&](Range run) {
            bytes.resize(bytes.size() + byte_count(run));
            return bytes.data() + bytes.size() - byte_count(run);
        });
        loaded_.push_back(std::move(bytes));
        return time - sc_core::sc_time_stamp();
    }
    const auto place = [this](Range run) { return in_window(run); };
    open_window(sending_);
    if (mode == AccessMode::Atomic) {
        memory_.atomic_lock().lock();
        time = send_bursts(tlm::TLM_READ_COMMAND, sc_core::sc_time_stamp(), place);
    }
    execute_in_window(sending_);
    time = send_bursts(tlm::TLM_WRITE_COMMAND, time, place);
    if (mode == AccessMode::Atomic) memory_.atomic_lock().unlock();
    return time - sc_core::sc_time_stamp();
}

void BusCopier::land(const Instruction& instruction) {
    if (gm_mode(instruction) != AccessMode::Read) return;
    open_window(instruction);
    const std::byte* next = loaded_.front().data();
    for_each_gm_run(instruction, [&](Range run) {
        std::memcpy(in_window(run), next, byte_count(run));
        next += byte_count(run);
    });
    loaded_.pop_front();
    execute_in_window(instruction);
}

void BusCopier::open_window(const Instruction& instruction) {
    Range hull = std::ranges::find(instruction.footprint, Space::Gm, &Access::space)->hull();
    for (const Access& access : instruction.footprint) {
        if (access.space == Space::Gm)
            hull = {std::min(hull.begin, access.hull().begin), std::max(hull.end, access.hull().end)};
    }
    // Addresses keep their place within a block.
    window_shift_ = Address{hull.begin.value % kBlockBytes} - hull.begin;
    if (!window_ || window_->extent().end < hull.end + window_shift_)
        window_.emplace(Bytes(round_up((hull.end + window_shift_).value, Mapping::kGrain.value)), false);
}

void BusCopier::execute_in_window(const Instruction& instruction) {
    copy_shifted(windowed_, instruction, window_shift_);
    Storage*& global = state_.memories[index_of(Space::Gm)];
    global = &*window_;
    execute_(windowed_, state_);
    global = nullptr;
}

}  // namespace ascsim
