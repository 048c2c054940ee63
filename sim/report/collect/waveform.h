// Writes each pipe's activity, the depth of its queue and each flag as a value change dump (VCD, IEEE 1364).
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/report/collect/change_log.h"
#include "sim/runtime/runtime_listener.h"

namespace ascsim {

class AtomicFile;

class Waveform final : public RuntimeListener {
public:
    Waveform(const ChipSpec& chip, const std::filesystem::path& file);

    void launch_started(const LaunchStart& event) override;
    void block_started(const BlockEvent& event) override;
    void block_finished(const BlockEvent& event) override;
    void issued(CoreId core, const Command& command) override;
    void dispatched(const Step& step) override;
    void scalar_stalled(const ScalarStall& stall) override;

    /// Writes the file. Throws Error if it cannot.
    void finish();

private:
    /// Every signal is a counter. One of a single bit shows whether that is above zero.
    struct Signal {
        std::string name;
        int bits = 1;
        /// The sum of all its changes so far.
        std::int64_t total = 0;
    };
    struct Core {
        std::array<std::uint32_t, kPipeCount> busy{};
        std::array<std::uint32_t, kPipeCount> queue{};
        std::map<Flag, std::uint32_t> flags;
    };

    std::uint32_t add_signal(std::string name, int bits);
    std::uint32_t signal_of(Core& core, Flag flag);
    void change(std::uint32_t signal, Cycles time, std::int64_t by);
    void write_definitions(AtomicFile& out) const;
    void write_changes(AtomicFile& out);

    const ChipSpec& chip_;
    std::filesystem::path file_;
    ChangeLog changes_;
    std::vector<Signal> signals_;
    std::map<CoreId, Core> cores_;
    /// When the first launch started.
    std::optional<Cycles> origin_;
};

}  // namespace ascsim
