#include "sim/report/collect/waveform.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "sim/base/files.h"
#include "sim/report/waveform_mark.h"

namespace ascsim {
namespace {

/// The format names a signal by a word of printable characters. Letters alone cannot be taken for its keywords.
std::string vcd_code(std::uint32_t signal) {
    constexpr std::uint32_t kLetters = 26;
    std::string code(1, static_cast<char>('A' + signal % kLetters));
    while ((signal /= kLetters) > 0) code += static_cast<char>('A' + signal % kLetters);
    return code;
}

std::string vcd_value(std::uint32_t signal, int bits, std::int64_t value) {
    return bits == 1 ? fmt::format("{}{}\n", value, vcd_code(signal))
                     : fmt::format("b{:b} {}\n", value, vcd_code(signal));
}

}  // namespace

Waveform::Waveform(const ChipSpec& chip, const std::filesystem::path& file)
    : chip_(chip), file_(file), changes_(file.string() + ".changes") {}

std::uint32_t Waveform::add_signal(std::string name, int bits) {
    signals_.push_back({std::move(name), bits});
    return static_cast<std::uint32_t>(signals_.size() - 1);
}

std::uint32_t Waveform::signal_of(Core& core, Flag flag) {
    const auto [known, is_new] = core.flags.try_emplace(flag.key());
    if (is_new && flag.is_mutex()) {
        known->second = add_signal(fmt::format("mutex_{}_unlocked", flag.id - Flag::kFirstMutexId), 1);
    } else if (is_new) {
        const std::string id = flag.id == Flag::kInternalId ? "auto" : std::to_string(flag.id);
        known->second = add_signal(fmt::format("flag_{}_{}", event_name(flag.from, flag.to), id), 1);
    }
    return known->second;
}

void Waveform::change(std::uint32_t signal, Cycles time, std::int64_t by) {
    if (by == 0) return;
    signals_[signal].total += by;
    changes_.add({time - *origin_, signal, static_cast<std::int32_t>(by)});
}

void Waveform::launch_started(const LaunchStart& event) {
    if (!origin_) origin_ = event.time;
    for (const CoreId id : event.cores) {
        const auto [core, is_new] = cores_.try_emplace(id);
        const CoreSpec& spec = chip_.core(chip_.kind_of(id));
        for (const Pipe pipe : kPipes) {
            if (!is_new || !spec.has(pipe)) continue;
            core->second.busy[index_of(pipe)] = add_signal(fmt::format("{}_busy", name_of(pipe)), 1);
            if (pipe == Pipe::Scalar) continue;
            const auto depth = static_cast<unsigned>(spec.queue_depth[index_of(pipe)]);
            core->second.queue[index_of(pipe)] =
                add_signal(fmt::format("{}_queue", name_of(pipe)), static_cast<int>(std::bit_width(depth)));
        }
    }
}

void Waveform::block_started(const BlockEvent& event) {
    const Core& core = cores_.at(event.core);
    change(core.busy[index_of(Pipe::Scalar)], event.time, 1);
    // A block starts with no flag set.
    for (const auto& [flag, signal] : core.flags) change(signal, event.time, -signals_[signal].total);
}

void Waveform::block_finished(const BlockEvent& event) {
    change(cores_.at(event.core).busy[index_of(Pipe::Scalar)], event.time, -1);
}

void Waveform::scalar_stalled(const ScalarStall& stall) {
    const std::uint32_t busy = cores_.at(stall.core).busy[index_of(Pipe::Scalar)];
    change(busy, stall.start, -1);
    change(busy, stall.end, 1);
}

void Waveform::issued(CoreId core, const Command& command) {
    if (command.pipe != Pipe::Scalar) change(cores_.at(core).queue[index_of(command.pipe)], command.issued, 1);
}

void Waveform::dispatched(const Step& step) {
    const Command& command = step.command;
    Core& core = cores_.at(step.core);
    if (command.kind == CommandKind::SetFlag) change(signal_of(core, command.flag), step.end, 1);
    if (command.kind == CommandKind::WaitFlag) change(signal_of(core, command.flag), step.end, -1);
    if (command.pipe == Pipe::Scalar) return;

    const bool holds_its_pipe = command.kind == CommandKind::WaitFlag || command.kind == CommandKind::Barrier;
    change(core.queue[index_of(command.pipe)], holds_its_pipe ? step.end : step.start, -1);
    if (command.kind != CommandKind::Instruction) return;
    change(core.busy[index_of(command.pipe)], step.start, 1);
    change(core.busy[index_of(command.pipe)], step.end, -1);
}

void Waveform::write_definitions(AtomicFile& out) const {
    const auto define = [&](std::uint32_t signal) {
        const Signal& defined = signals_[signal];
        out.write(fmt::format("$var {} {} {} {} $end\n", defined.bits == 1 ? "wire" : "integer", defined.bits,
                              vcd_code(signal), defined.name));
    };
    out.write(
        fmt::format("{}{} $end\n$comment A cycle is 1/{} us. $end\n$timescale 1ps $end\n$scope module chip $end\n",
                    kWaveformMark, ASCSIM_VERSION, chip_.clock_mhz));
    for (const auto& [id, core] : cores_) {
        std::string name = chip_.core_name(id);
        std::ranges::replace(name, '.', '_');
        out.write(fmt::format("$scope module {} $end\n", name));
        for (const Pipe pipe : kPipes) {
            if (!chip_.core(chip_.kind_of(id)).has(pipe)) continue;
            define(core.busy[index_of(pipe)]);
            if (pipe != Pipe::Scalar) define(core.queue[index_of(pipe)]);
        }
        for (const auto& [flag, signal] : core.flags) define(signal);
        out.write("$upscope $end\n");
    }
    out.write("$upscope $end\n$enddefinitions $end\n#0\n$dumpvars\n");
    for (std::uint32_t signal = 0; signal < signals_.size(); ++signal)
        out.write(vcd_value(signal, signals_[signal].bits, 0));
    out.write("$end\n");
}

void Waveform::write_changes(AtomicFile& out) {
    constexpr std::int64_t kPicosecondsPerMicrosecond = 1'000'000;
    std::vector<std::int64_t> counts(signals_.size());
    std::vector<std::int64_t> shown(signals_.size());
    std::vector<std::uint32_t> touched;
    Cycles now;
    // The changes of one cycle come in no order, so only their sum means anything.
    const auto end_cycle = [&] {
        bool has_time = now == Cycles(0);
        for (const std::uint32_t signal : touched) {
            const int bits = signals_[signal].bits;
            const std::int64_t value = bits == 1 ? std::int64_t{counts[signal] > 0} : counts[signal];
            if (std::exchange(shown[signal], value) == value) continue;
            if (!std::exchange(has_time, true))
                out.write(fmt::format("#{}\n", now.value * kPicosecondsPerMicrosecond / chip_.clock_mhz));
            out.write(vcd_value(signal, bits, value));
        }
        touched.clear();
    };
    changes_.for_each_in_order([&](const CounterChange& each) {
        if (each.time != now) end_cycle();
        now = each.time;
        counts[each.counter] += each.by;
        touched.push_back(each.counter);
    });
    end_cycle();
}

void Waveform::finish() {
    AtomicFile out(file_);
    write_definitions(out);
    write_changes(out);
    out.commit();
}

}  // namespace ascsim
