// One session of a library's device. It stands where a program's main() would, and makes the calls that the caller
// sends.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/compiler/shared_library.h"
#include "sim/driver/aclnn/program_operators.h"
#include "sim/driver/library/handover.h"
#include "sim/driver/request.h"

namespace ascsim {

/// A library, as its caller has announced it.
struct AnnouncedLibrary {
    /// Without any bytes, it has the default settings and no code. Throws Error.
    explicit AnnouncedLibrary(std::string_view bytes);

    /// Whether its launches can be part of a session that has the other's chip, suppressions and operators.
    bool can_join(const AnnouncedLibrary& leader) const;

    LibraryContents contents;
    Program program;
    RunSpec settings;
    ChipSpec chip;
    /// What the settings say of the chip and of suppressions.
    std::string device_key;
    /// From its first launch on.
    std::unique_ptr<CompiledProgram> code;
    std::size_t workspace_from_end = 0;
};

class LibrarySession final : public HostedCode {
public:
    LibrarySession(Handover& state, const AnnouncedLibrary& leader, const ProgramOperators& operators,
                   const RunOptions& options);
    ~LibrarySession() override;
    LibrarySession(const LibrarySession&) = delete;
    LibrarySession& operator=(const LibrarySession&) = delete;

    /// Returns when the caller has gone, or has sent a call that it leaves pending.
    int run_main(std::vector<std::string> arguments) override;
    void finalise() override {}
    ProgramKernel kernel(void (*entry)(), ProgramKernel::Invoker invoker) const override;
    /// After the last call, however that ended.
    void end(ProgramHost& host);

    // The caller reaches these through the functions ascsim_device_*.
    PlacedBlocks& placed() { return placed_.value(); }
    void load(std::uint64_t number, std::string_view bytes);
    void choose_kernel(std::span<ParameterForm> forms, std::uint64_t library, std::uint64_t entry,
                       std::uint64_t invoker);
    void launch(std::string_view values);
    void choose_operator(std::span<ParameterForm> forms, std::uint64_t library, std::size_t interface);

private:
    DeviceAnswer answer(DeviceCall& call);
    /// If the library needs a session of its own, this ends, and leaves the call to that.
    AnnouncedLibrary& admit(std::uint64_t number);
    /// The first that has not been seen, or has happened again.
    std::string new_error(ProgramHost& host);

    Handover& state_;
    const AnnouncedLibrary& leader_;
    const ProgramOperators& operators_;
    const RunOptions& options_;
    std::map<std::uint64_t, AnnouncedLibrary> libraries_;
    std::optional<PlacedBlocks> placed_;
    /// The call that is being made.
    DeviceCall* call_ = nullptr;

    AnnouncedLibrary* chosen_ = nullptr;
    void (*entry_)() = nullptr;
    ProgramKernel::Invoker invoker_ = nullptr;
    /// Explains an error of a launch that was given pointers to the caller's memory.
    std::optional<Diagnostic> stray_pointers_;
    /// The count of each finding when it was last looked at.
    std::vector<std::int64_t> seen_;
};

/// The session of this process.
LibrarySession& running_session();

/// The address of each value that the caller has packed, and then null. One that it has left out is `absent`.
class UnpackedValues {
public:
    UnpackedValues(std::string_view packed, const void* absent);

    bool is_absent(std::size_t index) const { return addresses_[index] == &absent_; }
    std::vector<const void*>& addresses() { return addresses_; }

private:
    const void* absent_;
    /// Aligned for any type.
    std::vector<std::vector<char>> values_;
    std::vector<const void*> addresses_;
};

}  // namespace ascsim
