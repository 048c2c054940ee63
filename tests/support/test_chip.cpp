#include "tests/support/test_chip.h"

#include <algorithm>
#include <deque>
#include <sstream>
#include <stdexcept>

#include "models/program/fiber.h"
#include "sim/base/process.h"
#include "sim/runtime/board.h"

namespace ascsim::test {
namespace {

constexpr int kShownBytes = 256;
constexpr Cycles kOrigin{1};

Rate bytes_per_cycle(std::int64_t bytes) { return {bytes * Rate::kScale}; }

struct SpanLog : Listener {
    std::ostringstream text;

    void retired(const Step& step) override {
        text << index_of(step.command.pipe) << ' ' << (step.start - kOrigin).value << ' ' << (step.end - kOrigin).value
             << ' ';
    }
};

struct TestThread : Thread {
    Fiber fiber;

    explicit TestThread(std::function<void()> body) : fiber(std::move(body)) {}
    void resume() override { fiber.resume(); }
    void suspend() override { fiber.suspend(); }
};

std::string simulate_to_text(const ChipSpec& spec, int core_count, const std::function<void(Program&)>& body) {
    // Never destroyed: the process ends with the simulation.
    Board& board = *new Board(spec, true);
    board.assemble_every_core();
    SpanLog log;
    board.machine().listeners.push_back(&log);
    const Address global = board.memory().allocate("data", AllocationRole::Scratch, Bytes(1 << 20))->range.begin;
    std::byte* bytes = board.memory().storage().at(global);
    for (int each = 0; each < kShownBytes; ++each) bytes[each] = static_cast<std::byte>(each);

    std::deque<TestThread> threads;
    std::vector<CoreId> cores;
    std::vector<std::int64_t> ends;
    for (int number = 0; number < core_count; ++number) {
        const CoreId core = cores.emplace_back(static_cast<CoreId>(number));
        board.scalar(core).start(threads.emplace_back([&, core, number] {
            Program program({spec, core, board.scalar(core), board.instructions()}, global);
            program.scalar().begin_block(number);
            body(program);
            program.scalar().end_block();
            ends.push_back((program.scalar().time() - kOrigin).value);
        }),
                                 kOrigin);
    }
    board.run(cores);

    std::ostringstream text;
    text << (ends.size() == cores.size() ? *std::max_element(ends.begin(), ends.end()) : -1) << ' ';
    for (int each = 0; each < kShownBytes; ++each) text << static_cast<int>(bytes[each]) << ' ';
    return text.str() + log.text.str();
}

}  // namespace

ChipSpec round_chip() {
    ChipSpec spec{
        .name = "round", .npu_arch = 2201, .clock_mhz = 1000, .event_ids = 8, .cross_core_latency = Cycles(20)};
    CoreSpec& core = spec.cores[index_of(CoreKind::Vector)];
    core.count = 4;
    for (const Pipe pipe : {Pipe::Mte2, Pipe::Vector, Pipe::Mte3}) core.queue_depth[index_of(pipe)] = 64;
    core.capacity[index_of(Space::Ub)] = Bytes(256 << 10);
    core.data_cache = Bytes(1 << 10);
    spec.scalar = {.instruction = Cycles(1), .flag = Cycles(1), .library_access = Cycles(5), .cache_miss = Cycles(200)};
    spec.vector_costs["copy"] = {Cycles(10), Cycles(1), Cycles(1)};
    spec.vector_pipe.issue_interval = Cycles(1000);

    GlobalMemorySpec& memory = spec.memory;
    memory.capacity = memory.l2_capacity = Bytes(16 << 20);
    memory.granule = memory.sector = memory.write_back_cost = Bytes(128);
    memory.l2_rate = memory.hbm_rate = memory.same_address_rate = bytes_per_cycle(1 << 20);
    memory.miss_rate = bytes_per_cycle(32);
    memory.load = {Cycles(1), Cycles(100), bytes_per_cycle(32), false, 4 * Rate::kScale};
    memory.store = {Cycles(1), Cycles(50), bytes_per_cycle(32), false, 4 * Rate::kScale};
    return spec;
}

void Program::load(std::int64_t to, std::int64_t from, std::int64_t bytes, CachePolicy cache) {
    core_.copy(in_ub(to), {.space = Space::Gm, .dtype = DType::Uint8, .cache = cache, .address = global(from)}, bytes);
}

void Program::store(std::int64_t to, std::int64_t from, std::int64_t bytes) {
    core_.copy(in_gm(global(to).value), in_ub(from), bytes);
}

void Program::compute(std::int64_t to, std::int64_t from, std::int64_t bytes) {
    core_.copy(in_ub(to), in_ub(from), bytes);
}

std::ostream& operator<<(std::ostream& out, const Span& span) {
    return out << name_of(span.pipe) << ' ' << span.start << ".." << span.end;
}

Timeline run_on(const ChipSpec& spec, int cores, const std::function<void(Program&)>& body) {
    const ProcessResult child = run_forked([&] { return simulate_to_text(spec, cores, body); });
    if (!child.ok()) throw std::runtime_error("the simulation ended abnormally");
    std::istringstream text(child.output);
    Timeline timeline{.memory = std::vector<int>(kShownBytes)};
    text >> timeline.end;
    for (int& byte : timeline.memory) text >> byte;
    int pipe = 0;
    for (Span span; text >> pipe >> span.start >> span.end;)
        timeline.spans.push_back({static_cast<Pipe>(pipe), span.start, span.end});
    return timeline;
}

}  // namespace ascsim::test
