#include "models/core/scheduler.h"

#include <bit>

namespace ascsim {

void Scheduler::attach(Pipe pipe, Scheduled& unit) {
    units_[index_of(pipe)] = &unit;
    if (pipe != Pipe::Scalar) pipes_.push_back(&unit);
}

void Scheduler::reset_units() const {
    for (Scheduled* unit : units_) {
        if (unit != nullptr) unit->reset();
    }
}

void Scheduler::settle() {
    while (active_ != 0 && !machine_.stopped) {
        // The scalar unit has the lowest bit, and goes last: the more room it finds, the longer its thread runs.
        const auto next = static_cast<std::size_t>(std::bit_width(active_) - 1);
        active_ &= ~(1U << next);
        units_[next]->advance();
    }
}

bool Scheduler::retire_first() {
    if (next_end_ == kNever) return false;
    Scheduled* const* first = pipes_.data();
    while ((*first)->next_end() != next_end_) ++first;
    (*first)->retire_next();
    Cycles next = kNever;
    for (const Scheduled* unit : pipes_) next = std::min(next, unit->next_end());
    next_end_ = next;
    return true;
}

Cycles Scheduler::next_wake() const {
    Cycles first = (active_ & ~(1U << index_of(Pipe::Scalar))) != 0 ? Cycles(0) : kNever;
    for (const Scheduled* unit : pipes_) first = std::min(first, unit->next_wake());
    return first;
}

}  // namespace ascsim
