// Chips in someone else's simulation, on memories that they reach through their socket.
#include "models/memory/global_memory.h"
#include "models/ops/catalogue.h"
#include "models/program/chip_launch.h"
#include "sim/config/chip_file.h"
#include "tests/models/chip/embedded.h"
#include "tests/models/chip/plain_memory.h"
#include "tests/models/chip/protocol_checker.h"
#include "tests/support/catch.h"
#include "tests/support/test_chip.h"

namespace ascsim::test {
namespace {

using Json = nlohmann::json;
using Style = PlainMemory::Style;
constexpr std::int64_t kBase = PlainMemory::kBase;

std::vector<CoreId> first_cores(int count) {
    std::vector<CoreId> cores(count);
    for (int number = 0; number < count; ++number) cores[number] = static_cast<CoreId>(number);
    return cores;
}

void pass_flag(CoreProgram& core, Pipe from, Pipe to) {
    core.set_flag(from, to);
    core.wait_flag(from, to);
}

/// A chip behind a checker.
struct CheckedChip {
    Chip chip;
    ProtocolChecker checker;

    template <class Socket>
    CheckedChip(const std::string& name, const ChipSpec& spec, const std::vector<CoreId>& cores, Socket& memory,
                ProtocolChecker::Dmi dmi = ProtocolChecker::Dmi::Passes)
        : chip(name.c_str(), spec, cores), checker((name + "_checker").c_str(), dmi) {
        chip.memory.bind(checker.in);
        checker.out.bind(memory);
    }

    Json result(ChipLaunch& launch) const {
        return {{"cycles", launch.cycles().value},
                {"transactions", checker.transactions},
                {"violations", checker.violations}};
    }
};

constexpr std::int64_t kTile = 256;
constexpr std::int64_t kTiles = 6;
constexpr std::int64_t kWords = 2 * kTiles * kTile;

/// On two cores, the words at `to` become twice those at `from`.
ChipLaunch::Body doubling(std::int64_t to, std::int64_t from) {
    return [=](CoreProgram& core) {
        for (std::int64_t tile = 0; tile < kTiles; ++tile) {
            const std::int64_t offset = (static_cast<int>(core.core()) * kTiles + tile) * kTile * 4;
            const Operand buffer = in_ub(tile * kTile * 4, DType::Int32);
            core.copy(buffer, in_gm(from + offset, DType::Int32), kTile * 4);
            pass_flag(core, Pipe::Mte2, Pipe::Vector);
            core.compute(Opcode::Add, {buffer, buffer, buffer}, kTile);
            pass_flag(core, Pipe::Vector, Pipe::Mte3);
            core.copy(in_gm(to + offset, DType::Int32), buffer, kTile * 4);
        }
    };
}

/// Runs `body` on a chip with a plain memory, whose word i starts as i. "words" has the first of them afterwards.
Json on_plain_memory(const ChipSpec& spec, const std::vector<CoreId>& cores, Style style, const ChipLaunch::Body& body,
                     const std::function<void(PlainMemory&)>& prepare = nullptr) {
    return simulated([&] {
        constexpr std::int64_t kShown = 1024;
        PlainMemory memory("memory", 100, style);
        for (std::int32_t word = 0; word < kShown; ++word) memory.put(4L * word, word);
        if (prepare) prepare(memory);
        CheckedChip top("chip", spec, cores, memory.socket);
        ChipLaunch launch(top.chip, body);
        sc_core::sc_start();
        Json result = top.result(launch);
        if (!result["violations"].empty()) throw std::runtime_error(result["violations"].dump());
        for (std::int64_t word = 0; word < kShown; ++word)
            result["words"].push_back(memory.get<std::int32_t>(4 * word));
        return result;
    });
}

TEST_CASE("two chips share a plain memory, and a slower one gives a longer time and the same values", "[socket]") {
    const Style style = GENERATE(Style::Annotates, Style::Waits);
    const auto run = [&](double latency_ns) {
        return simulated([&] {
            PlainMemory memory("memory", latency_ns, style);
            for (std::int32_t word = 0; word < 2 * kWords; ++word) memory.put(4L * word, word);
            // Their clocks differ.
            CheckedChip first("first", load_chip("910B1"), first_cores(2), memory.socket);
            CheckedChip second("second", load_chip("910B4"), first_cores(2), memory.socket);
            ChipLaunch low(first.chip, doubling(kBase + 8 * kWords, kBase));
            ChipLaunch high(second.chip, doubling(kBase + 12 * kWords, kBase + 4 * kWords));
            sc_core::sc_start();
            int right = 0;
            for (std::int32_t word = 0; word < 2 * kWords; ++word)
                right += static_cast<int>(memory.get<std::int32_t>(8 * kWords + 4L * word) == 2 * word);
            return Json{{"right", right}, {"first", first.result(low)}, {"second", second.result(high)}};
        });
    };
    const Json fast = run(50);
    const Json slow = run(500);
    INFO(fast << slow);
    for (const Json& each : {fast, slow}) {
        CHECK(each.at("right") == 2 * kWords);
        for (const char* chip : {"first", "second"}) {
            CHECK(each.at(chip).at("violations").empty());
            CHECK(each.at(chip).at("transactions") == 4 * kTiles);
        }
    }
    // At least one load and one store follow each other, and each takes 450 ns more, at 1.65 GHz or faster.
    for (const char* chip : {"first", "second"})
        CHECK(slow.at(chip).at("cycles").get<int>() - fast.at(chip).at("cycles").get<int>() >= 1480);
}

TEST_CASE("annotated delays overlap, and a target that waits holds the engine", "[socket]") {
    const auto two_loads = [](CoreProgram& core) {
        core.copy(in_ub(0), in_gm(kBase), 256);
        core.copy(in_ub(256), in_gm(kBase + 256), 256);
    };
    // The first is issued in cycle 1. Each streams for 8 cycles, and the memory takes 100.
    CHECK(on_plain_memory(round_chip(), first_cores(1), Style::Annotates, two_loads).at("cycles") == 1 + 8 + 8 + 100);
    // The second starts in the cycle after the first call has returned.
    CHECK(on_plain_memory(round_chip(), first_cores(1), Style::Waits, two_loads).at("cycles") == 1 + 101 + 100 + 8);
}

TEST_CASE("a strided copy moves only its own bytes over the bus", "[socket]") {
    const Json run =
        on_plain_memory(round_chip(), first_cores(1), GENERATE(Style::Annotates, Style::Waits), [](CoreProgram& core) {
            const auto bursts = [&](const Operand& dst, std::int64_t dst_pitch, const Operand& src,
                                    std::int64_t src_pitch) {
                core.issue({.operation = &operation_of(Opcode::DataCopy),
                            .operands = {dst, src},
                            .parameters = CopyParameters{
                                .bursts = 3, .length = 32, .src_pitch = src_pitch, .dst_pitch = dst_pitch}});
            };
            bursts(in_ub(0), 32, in_gm(kBase + 4), 400);
            pass_flag(core, Pipe::Mte2, Pipe::Mte3);
            bursts(in_gm(kBase + 2000), 64, in_ub(0), 32);
        });
    INFO(run);
    CHECK(run.at("transactions") == 6);
    const Json& words = run.at("words");
    CHECK(Json{words[499], words[500], words[507], words[508], words[516], words[539], words[540]} ==
          Json{499, 1, 8, 508, 101, 208, 540});
}

TEST_CASE("a load that nothing waits for has not landed", "[socket]") {
    const Json run = on_plain_memory(round_chip(), first_cores(1), Style::Annotates, [](CoreProgram& core) {
        core.set_value<std::int32_t>(in_ub(4), -7);
        core.copy(in_ub(0), in_gm(kBase), 32);
        core.copy(in_gm(kBase + 64), in_ub(0), 32);
    });
    CHECK(run.at("words")[17] == -7);
}

TEST_CASE("atomic writes of several cores lose nothing on the bus", "[socket]") {
    const Json run =
        on_plain_memory(round_chip(), first_cores(4), GENERATE(Style::Annotates, Style::Waits), [](CoreProgram& core) {
            core.copy(in_ub(0), in_gm(kBase), 32);
            pass_flag(core, Pipe::Mte2, Pipe::Mte3);
            core.issue({.operation = &operation_of(Opcode::DataCopy),
                        .operands = {in_gm(kBase + 400, DType::Int32), in_ub(0, DType::Int32)},
                        .modes = {.atomic = AtomicMode::Add},
                        .parameters = CopyParameters{.bursts = 1, .length = 32}});
        });
    CHECK(run.at("words")[103] == 103 + 4 * 3);
}

TEST_CASE("the data cache fills and writes back its lines over the bus", "[socket]") {
    const Json run =
        on_plain_memory(round_chip(), first_cores(1), GENERATE(Style::Annotates, Style::Waits), [](CoreProgram& core) {
            core.set_value(in_gm(kBase + 8), 10 * core.get_value<std::int32_t>(in_gm(kBase + 20)));
        });
    INFO(run);
    CHECK(run.at("words")[2] == 50);
    CHECK(run.at("words")[3] == 3);
    CHECK(run.at("transactions") == 2);
    // Two accesses of 5 cycles, the barrier at the end, and twice the memory's 100. A call that waits takes 1 more.
    CHECK(run.at("cycles") >= 211);
    CHECK(run.at("cycles") <= 213);
}

TEST_CASE("a Fixpipe that trails its Mmad sends the finished product over the bus", "[socket]") {
    const ChipSpec spec = load_chip("910B1");
    const auto halves = [](PlainMemory& memory) {
        constexpr std::uint16_t kTwo = 0x4000;
        for (std::int64_t each = 0; each < 256; ++each) memory.put(8192 + 2 * each, kTwo);
    };
    const auto product = [](CoreProgram& core) {
        const Operand left{Space::L0A, DType::Half};
        const Operand right{Space::L0B, DType::Half};
        const Operand result{Space::L0C, DType::Float};
        for (const Operand& to : {left, right}) {
            core.issue({.operation = &operation_of(Opcode::Load2d),
                        .operands = {to, in_gm(kBase + 8192, DType::Half)},
                        .parameters = FractalParameters{.repeats = 1, .src_stride = 1}});
        }
        pass_flag(core, Pipe::Mte2, Pipe::Cube);
        core.issue({.operation = &operation_of(Opcode::Mmad),
                    .operands = {result, left, right},
                    .parameters = MmadParameters{.m = 16, .n = 16, .k = 16, .unit_flag = 3}});
        core.issue({.operation = &operation_of(Opcode::Fixpipe),
                    .operands = {in_gm(kBase, DType::Float), result},
                    .parameters = FixpipeParameters{
                        .n = 16, .m = 16, .src_stride = 16, .dst_stride = 32, .unit_flag = 3, .matrices = 1}});
    };
    const Json run = on_plain_memory(spec, {spec.core_id(CoreKind::Cube, 0)}, GENERATE(Style::Annotates, Style::Waits),
                                     product, halves);
    INFO(run.value("error", ""));
    constexpr std::int32_t kSixtyFour = 0x42800000;
    const Json& words = run.at("words");
    CHECK(Json{words[0], words[16], words[15 * 32 + 15]} == Json{kSixtyFour, 16, kSixtyFour});
}

TEST_CASE("our own memory gives the same values by direct access and by transactions", "[socket]") {
    const auto dmi = GENERATE(ProtocolChecker::Dmi::Passes, ProtocolChecker::Dmi::Refused);
    const Json run = simulated([&] {
        const ChipSpec spec = load_chip("910B1");
        GlobalMemory memory("memory", spec);
        const Address data =
            memory.contents().allocate("data", AllocationRole::Scratch, Bytes(8 * kWords))->range.begin;
        auto* words = reinterpret_cast<std::int32_t*>(memory.contents().storage().at(data));
        for (std::int32_t word = 0; word < kWords; ++word) words[word] = word;
        CheckedChip top("chip", spec, first_cores(2), memory.socket, dmi);
        ChipLaunch launch(top.chip, doubling(data.value + 4 * kWords, data.value));
        sc_core::sc_start();
        Json result = top.result(launch);
        result["last"] = words[2 * kWords - 1];
        return result;
    });
    INFO(run);
    CHECK(run.at("last") == 2 * (kWords - 1));
    CHECK(run.at("violations").empty());
    CHECK(run.at("transactions") == (dmi == ProtocolChecker::Dmi::Passes ? 0 : 4 * kTiles));
}

TEST_CASE("a thread can run one launch after another, on every core at a resolution of 1 ps", "[socket]") {
    const Json run = simulated([] {
        const ChipSpec spec = load_chip("910B1");
        PlainMemory memory("memory", 100);
        CheckedChip top("chip", spec, Chip::every_core(spec), memory.socket);
        sc_core::sc_spawn([&] {
            for (int round = 0; round < 3; ++round) {
                ChipLaunch launch(top.chip, [](CoreProgram& core) {
                    const Operand own = in_gm(kBase + 64L * static_cast<int>(core.core()));
                    core.set_value(own, core.get_value<std::int32_t>(own) + 1);
                });
                sc_core::wait(launch.finished_event());
            }
        });
        sc_core::sc_start();
        return Json{sc_core::sc_get_time_resolution().to_string(), memory.get<std::int32_t>(0),
                    memory.get<std::int32_t>(64L * 71)};
    });
    CHECK(run == Json{"1 ps", 3, 3});
}

TEST_CASE("what an embedded chip cannot do is an error that names the cause", "[socket]") {
    const auto error_of = [](const ChipLaunch::Body& body) {
        return on_plain_memory(round_chip(), first_cores(1), Style::Waits, body).value("error", "none");
    };
    CHECK(error_of([](CoreProgram& core) { core.copy(in_ub(0), in_gm(0x40), 32); }) ==
          "the memory returned TLM_ADDRESS_ERROR_RESPONSE for a read of 32 bytes at address 0x40");
    CHECK_THAT(error_of([](CoreProgram& core) { core.get_value<int>(in_gm(0)); }),
               ContainsSubstring("read of 64 bytes"));
    CHECK_THAT(error_of([](CoreProgram& core) { core.copy(in_ub(256 << 10), in_gm(kBase), 32); }),
               ContainsSubstring("outside UB"));
    CHECK_THAT(error_of([](CoreProgram& core) { core.barrier(Pipe::Cube); }), ContainsSubstring("has no CUBE pipe"));
    CHECK_THAT(error_of([](CoreProgram& core) { core.wait_flag(Pipe::Mte2, Pipe::Vector); }),
               ContainsSubstring("has not finished: core0.veccore0 waits"));
    const Json coarse = simulated([] {
        sc_core::sc_set_time_resolution(1, sc_core::SC_NS);
        const Chip chip("chip", round_chip(), first_cores(1));
        return Json::object();
    });
    CHECK_THAT(coarse.value("error", "none"),
               ContainsSubstring("1 ns is too coarse: a cycle of round has 1 steps and needs 4"));
}

}  // namespace
}  // namespace ascsim::test
