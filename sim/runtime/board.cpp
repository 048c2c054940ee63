#include "sim/runtime/board.h"

#include <cstdlib>

#include "models/chip.h"
#include "models/memory/global_memory.h"
#include "models/parallel/backlog.h"

/// SystemC's library refers to this. Programs here have a main() of their own.
extern "C" __attribute__((visibility("default"))) int sc_main(int /*argc*/, char** /*argv*/) { return EXIT_FAILURE; }

namespace ascsim {

struct Board::Modules {
    GlobalMemory memory;
    std::unique_ptr<Chip> chip;

    Modules(const ChipSpec& spec, bool values) : memory("memory", spec, values) {}
};

Board::Board(const ChipSpec& spec, bool values) : spec_(spec), values_(values) {
    // The finest there is, so that a chip file may have any number of cores at any clock.
    sc_core::sc_set_time_resolution(1, sc_core::SC_FS);
    sc_core::sc_report_handler::set_actions(sc_core::SC_INFO, sc_core::SC_DO_NOTHING);
    modules_ = std::make_unique<Modules>(spec, values);
    memory_ = &modules_->memory.contents();
}

Board::~Board() = default;

L2Cache& Board::l2() { return modules_->memory.l2(); }

void Board::assemble(const std::vector<CoreId>& cores) {
    if (modules_->chip) return;
    modules_->chip = std::make_unique<Chip>("chip", spec_, cores, values_);
    modules_->chip->memory.bind(modules_->memory.socket);
    modules_->chip->run_ahead();
}

void Board::assemble_every_core() { assemble(Chip::every_core(spec_)); }

Machine& Board::machine() { return modules_->chip->machine(); }

ScalarPort& Board::scalar(CoreId core) { return modules_->chip->scalar(core); }

void Board::run(const std::vector<CoreId>& cores, bool more_blocks_than_cores) {
    modules_->chip->begin_launch(cores, more_blocks_than_cores);
    const Backlog products;
    sc_core::sc_start();
    modules_->chip->end_launch();
}

}  // namespace ascsim
