// The value change dump, and the log that sorts its changes.
#include "sim/report/collect/waveform.h"

#include "tests/support/catch.h"
#include "tests/support/folders.h"
#include "tests/support/test_chip.h"

namespace ascsim::test {

TEST_CASE("changes come back in the order of their times, from any number of runs", "[waveform]") {
    const Scratch scratch;
    ChangeLog log(scratch / "changes", GENERATE(as<std::size_t>{}, 1, 300, 1000, 5000));
    // 377 and 1000 share no factor, so every time comes once.
    for (std::uint32_t each = 0; each < 1000; ++each) log.add({Cycles(each * 377 % 1000), each, 1});
    std::int64_t next = 0;
    bool in_order = true;
    log.for_each_in_order([&](const CounterChange& change) {
        in_order = in_order && change.time.value == next && change.counter * 377 % 1000 == next;
        ++next;
    });
    CHECK(in_order);
    CHECK(next == 1000);
    CHECK(is_empty(scratch.path()));
}

TEST_CASE("a waveform shows a load, the flag after it and the wait in its queue", "[waveform]") {
    const Scratch scratch;
    const ChipSpec chip = round_chip();
    Waveform waveform(chip, scratch / "w.vcd");
    const CoreId core{};
    const Flag flag{Pipe::Mte2, Pipe::Vector, 1};
    const Command load{.pipe = Pipe::Mte2, .issued = Cycles(11)};
    const Command set{.kind = CommandKind::SetFlag, .pipe = Pipe::Mte2, .flag = flag, .issued = Cycles(12)};
    const Command wait{.kind = CommandKind::WaitFlag, .pipe = Pipe::Vector, .flag = flag, .issued = Cycles(13)};

    waveform.launch_started({Launch{}, {core}, Cycles(10)});
    waveform.block_started({core, 0, Cycles(10)});
    for (const Command& command : {load, set, wait}) waveform.issued(core, command);
    waveform.dispatched({core, load, Cycles(11), Cycles(50)});
    waveform.dispatched({core, set, Cycles(12), Cycles(50)});
    waveform.dispatched({core, wait, Cycles(13), Cycles(52)});
    waveform.scalar_stalled({core, Stall::Barrier, Pipe::Vector, SiteId::None, Cycles(14), Cycles(52)});
    waveform.block_finished({core, 0, Cycles(52)});
    waveform.finish();

    const std::string text = scratch.read("w.vcd");
    CHECK_THAT(text, ContainsSubstring("$scope module core0_veccore0 $end\n$var wire 1 A SCALAR_busy $end\n"
                                       "$var wire 1 B MTE2_busy $end\n$var integer 7 C MTE2_queue $end\n"));
    CHECK_THAT(text, ContainsSubstring("$var integer 7 E VECTOR_queue $end\n") &&
                         ContainsSubstring("$var wire 1 H flag_MTE2_V_1 $end\n"));
    // Two changes of one cycle may come in either order.
    CHECK_THAT(text, ContainsSubstring("$end\n1A\n#1000\n1B\n#3000\nb1 E\n#4000\n0A\n#40000\n"));
    CHECK_THAT(text, ContainsSubstring("0B\n1H\n#42000\n") || ContainsSubstring("1H\n0B\n#42000\n"));
    CHECK((text.ends_with("#42000\n0H\nb0 E\n") || text.ends_with("#42000\nb0 E\n0H\n")));
}

}  // namespace ascsim::test
