#include "models/program/chip_launch.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "models/program/fiber.h"

namespace ascsim {

class ChipLaunch::CoreThread final : public Thread {
public:
    explicit CoreThread(std::function<void()> body) : fiber_(std::move(body)) {}

    void resume() override { fiber_.resume(); }
    void suspend() override { fiber_.suspend(); }

private:
    Fiber fiber_;
};

ChipLaunch::ChipLaunch(Chip& chip, Body body)
    : chip_(chip),
      body_(std::move(body)),
      running_(chip.cores().size()),
      start_(sc_core::sc_time_stamp().value() / chip.period().value() + 1),
      end_(start_) {
    if (std::ranges::any_of(chip.cores(), [&](CoreId core) { return chip.scalar(core).busy(); }))
        throw std::logic_error(fmt::format("{} has not finished its last launch", chip.name()));
    chip.begin_launch(chip.cores());
    for (const CoreId core : chip.cores()) {
        threads_.push_back(std::make_unique<CoreThread>([this, core] { run(core); }));
        chip.scalar(core).start(*threads_.back(), start_);
    }
}

ChipLaunch::~ChipLaunch() = default;

void ChipLaunch::run(CoreId core) {
    ScalarPort& scalar = chip_.scalar(core);
    try {
        CoreProgram program(chip_.spec(), core, scalar, pool_);
        scalar.begin_block(static_cast<std::int64_t>(index_of(core)));
        body_(program);
        scalar.end_block();
        if (running_ == 1) chip_.end_launch();
    } catch (...) {
        return chip_.machine().fail(std::current_exception());
    }
    end_ = std::max(end_, scalar.time());
    if (--running_ == 0) finished_event_.notify(sc_core::SC_ZERO_TIME);
}

Cycles ChipLaunch::cycles() {
    if (finished()) return end_ - start_;
    if (chip_.machine().failure) std::rethrow_exception(chip_.machine().failure);
    const auto waits = [this](CoreId core) { return chip_.scalar(core).hang().has_value(); };
    const auto waiting = std::ranges::find_if(chip_.cores(), waits);
    std::string message = fmt::format("the launch on {} has not finished", chip_.name());
    if (waiting != chip_.cores().end())
        message += fmt::format(": {} waits for a flag or a pipe", chip_.spec().core_name(*waiting));
    throw std::runtime_error(message);
}

}  // namespace ascsim
