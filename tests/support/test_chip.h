// A chip with round numbers, and a way to run short sequences on it by hand.
//
// A command takes the scalar unit 1 cycle and a flag arrives at once. A copy streams 32 bytes a cycle, in granules of
// 128, and lands 100 cycles later for a load or 50 for a store. A vector instruction takes 10 cycles and 1 for each
// repeat.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "models/program/core_program.h"

namespace ascsim::test {

ChipSpec round_chip();

/// What a test's program can do on its core. UB and GM addresses are byte offsets.
class Program {
public:
    Program(const CoreProgram& core, Address global) : core_(core), global_(global) {}

    int core() const { return static_cast<int>(core_.core()); }
    ScalarPort& scalar() const { return core_.scalar(); }
    Address global(std::int64_t offset) const { return global_ + Bytes(offset); }

    /// Prepares an instruction, and issues it.
    void issue(const Instruction& wanted) { core_.issue(wanted); }
    void load(std::int64_t to, std::int64_t from, std::int64_t bytes, CachePolicy cache = CachePolicy::Normal);
    void store(std::int64_t to, std::int64_t from, std::int64_t bytes);
    /// A copy within UB, on the vector pipe.
    void compute(std::int64_t to, std::int64_t from, std::int64_t bytes);
    void set(Pipe from, Pipe to, int id = 0) { core_.set_flag(from, to, id); }
    void wait(Pipe from, Pipe to, int id = 0) { core_.wait_flag(from, to, id); }
    void order(Pipe from, Pipe to, int id = 0) {
        set(from, to, id);
        wait(from, to, id);
    }
    void barrier(Pipe pipe) { core_.barrier(pipe); }

private:
    CoreProgram core_;
    Address global_;
};

struct Span {
    Pipe pipe = Pipe::Scalar;
    std::int64_t start = 0;
    std::int64_t end = 0;

    bool operator==(const Span&) const = default;
};
std::ostream& operator<<(std::ostream& out, const Span& span);

struct Timeline {
    /// The instructions of all cores in the order in which they end, timed from the blocks' start.
    std::vector<Span> spans;
    /// When the last block ended, or -1 if one hangs.
    std::int64_t end = 0;
    /// The first bytes of GM afterwards. Byte i held i at the start.
    std::vector<int> memory;
};

/// Runs `body` on each of `cores` vector cores, in a process of its own.
Timeline run_on(const ChipSpec& spec, int cores, const std::function<void(Program&)>& body);

}  // namespace ascsim::test
