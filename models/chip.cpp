#include "models/chip.h"

#include <cstdlib>
#include <string>

#include "models/core/core.h"
#include "models/core/scalar.h"
#include "models/memory/global_memory.h"

/// SystemC's library refers to this. Programs here have a main() of their own.
extern "C" __attribute__((visibility("default"))) int sc_main(int /*argc*/, char** /*argv*/) { return EXIT_FAILURE; }

namespace ascsim {

struct Chip::Modules {
    Machine& machine;
    GlobalMemory memory;
    CrossCore cross_core;
    InstructionPool instructions;
    /// By CoreId. Null until it is asked for.
    std::vector<std::unique_ptr<Core>> cores;

    explicit Modules(Machine& shared)
        : machine(shared),
          memory("memory", machine),
          cross_core(machine, [this](CoreId id, Cycles time) { wake(id, time); }),
          cores(static_cast<std::size_t>(machine.spec.core_count())) {}

    Core& core(CoreId id) {
        std::unique_ptr<Core>& made = cores[index_of(id)];
        if (!made) {
            const std::string name = "core" + std::to_string(index_of(id));
            made = std::make_unique<Core>(name.c_str(), machine, id, memory, cross_core, instructions);
        }
        return *made;
    }

    void wake(CoreId id, Cycles time) const {
        if (const std::unique_ptr<Core>& sleeper = cores[index_of(id)]) sleeper->scalar().wake_at(time);
    }
};

Chip::Chip(const ChipSpec& spec, bool values) : machine_{spec, values} {
    sc_core::sc_set_time_resolution(1, sc_core::SC_FS);
    sc_core::sc_report_handler::set_actions(sc_core::SC_INFO, sc_core::SC_DO_NOTHING);
    modules_ = std::make_unique<Modules>(machine_);
}

Chip::~Chip() = default;

AddressSpace& Chip::memory() { return modules_->memory.contents(); }

L2Cache& Chip::l2() { return modules_->memory.l2(); }

InstructionPool& Chip::instructions() { return modules_->instructions; }

ScalarPort& Chip::scalar(CoreId core) { return modules_->core(core).scalar(); }

void Chip::assemble_every_core() {
    for (int number = 0; number < machine_.spec.core_count(); ++number) modules_->core(static_cast<CoreId>(number));
}

void Chip::run(const std::vector<CoreId>& cores, bool more_blocks_than_cores) {
    modules_->cross_core.begin_launch(cores, more_blocks_than_cores);
    sc_core::sc_start();
    if (machine_.failure) std::rethrow_exception(machine_.failure);
    if (machine_.stopped) return;
    // A core that hangs may have instructions that nothing came back for.
    for (const CoreId core : cores) modules_->core(core).retire_until(Unit::kNever);
    modules_->cross_core.check_leftovers();
}

}  // namespace ascsim
