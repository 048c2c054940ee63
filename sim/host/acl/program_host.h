// What a program's host code talks to: the device, and the state behind the ACL calls.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/compiler/program.h"
#include "sim/host/acl/graph.h"
#include "sim/host/acl/host_fence.h"
#include "sim/host/acl/host_races.h"
#include "sim/host/acl/streams.h"
#include "sim/host/acl/text_kernels.h"
#include "sim/runtime/device.h"

namespace ascsim {

struct ProgramOptions {
    /// argv, with the program's name first.
    std::vector<std::string> arguments;
    double timeout_seconds = 0;
    /// The vendor's HAVE_WORKSPACE and HAVE_TILING: which parameter, counted back from the last as 1, is the workspace
    /// whose system part a launch takes off. Zero for none.
    std::size_t workspace_from_end = 0;
    /// Hears of each copy from the device to the host that holds uninitialised data.
    std::function<void(const Allocation& source, Range bytes, const Location& call)> read_back;
    bool finds_races = true;
    bool auto_sync = true;
};

/// The handles that ACL has given out, and its last error.
struct AclState {
    bool initialised = false;
    std::int32_t device = 0;
    /// Whether there has been a context. Most calls fail until then.
    bool has_device = false;
    std::set<const void*> contexts;
    void* current_context = nullptr;
    std::set<const void*> streams;
    /// With what its stream had been given when each was recorded.
    std::map<const void*, std::optional<StreamProgress>> events;
    std::map<const void*, Graph> graphs;
    TextKernels texts;
    /// The size of each block from aclrtMalloc.
    std::map<Address, Bytes> device_blocks;
    /// From aclrtMallocHost.
    std::map<const std::byte*, std::unique_ptr<Mapping>> host_buffers;
    /// The latest handle, as a number. None is used twice.
    std::uintptr_t last_handle = std::uintptr_t{1} << 40;
    /// What aclrtSetSysParamOpt has set.
    std::map<int, std::int64_t> options;
    int last_error = 0;
    std::string last_message;

    void* new_handle() { return reinterpret_cast<void*>(last_handle += alignof(std::max_align_t)); }
};

class ProgramHost final : private RuntimeListener {
public:
    /// It must outlive the device's launches.
    ProgramHost(HostedCode& program, const ChipSpec& chip, Device& device, Findings& findings, ProgramOptions options);

    /// Runs the program to its end. What goes wrong goes to the findings. Call it once.
    /// Gives what main() returned or passed to exit(), or nothing if a diagnostic ended the program.
    std::optional<int> run();

    /// The running program's host, which no other of its threads can use until this is destroyed. The fence is
    /// lifted meanwhile.
    class Access {
    public:
        /// Throws Error if no program is running, as when an operator's tiling function calls ACL.
        Access();
        ~Access();
        Access(const Access&) = delete;
        Access& operator=(const Access&) = delete;
        ProgramHost* operator->() const { return host_; }
        ProgramHost& operator*() const { return *host_; }

    private:
        ProgramHost* host_;
        std::unique_lock<std::recursive_mutex> lock_;
    };

    const ChipSpec& chip() const { return chip_; }
    AddressSpace& memory() { return device_.memory(); }
    ProgramOptions& options() { return options_; }
    AclState& acl() { return acl_; }
    Findings& findings() { return findings_; }
    Streams& streams() { return streams_; }
    HostRaces& races() { return races_; }
    /// Whether host code may run on the chip's own processor, and so reach device memory.
    bool shares_memory() const;

    /// Reports a fault at its own places and the host code's line, and returns `error` for the ACL call to pass on.
    int fail(int error, Diagnostic diagnostic);
    /// The same for a call that the runtime only refuses, which harms nothing if the program goes on.
    int refuse(int error, std::string message);
    /// Ends the program with a fault at the host code's line.
    [[noreturn]] void stop(Diagnostic diagnostic);
    /// The program copies these bytes to the host, which makes them a result.
    void read_back(Range bytes);
    /// `add.asc:12`, for the line that has called.
    static std::string calling_line();
    static Location calling_place();

    /// Refuses a stream that is neither null, for the default one, nor alive.
    int check_stream(std::string_view call, const void* stream);
    /// Refuses a call that needs a context, if there is none.
    int check_context(std::string_view call);

    void configure_launch(std::int64_t block_dim, const void* stream);
    void set_kernel_mode(std::optional<KernelType> type) { kernel_mode_ = type; }
    void launch(void (*entry)(), ProgramKernel::Invoker invoker, const void* arguments);
    /// Runs a kernel on the stream that configure_launch has named. A launch that does not complete ends the program.
    void run_on_stream(const Launch& launch, bool batch_mode);
    [[noreturn]] void exit(int code);

private:
    void launch_started(const LaunchStart& event) override;
    void launch_finished(const LaunchEnd& event) override;
    ProgramKernel kernel_of(void (*entry)(), ProgramKernel::Invoker invoker) const;
    bool capture_launch(void (*entry)(), ProgramKernel::Invoker invoker, std::int64_t block_dim,
                        const std::vector<const void*>& values);
    void submit_launch(const void* stream, StreamTask task);
    void hide_host_memory(const EntryOutline& entry, std::vector<const void*>& values);
    void give_workspace(Launch& launch, const EntryOutline& entry, std::vector<const void*>& values,
                        std::byte*& user_part);

    // These are in host_fence.cpp.
    void close_fence();
    /// Says more of a crash of host code, if the fence caused it.
    Diagnostic explain_fenced_access(Diagnostic crash);

    HostedCode& program_;
    const ChipSpec& chip_;
    Device& device_;
    Findings& findings_;
    ProgramOptions options_;
    std::recursive_mutex mutex_;
    AclState acl_;
    std::optional<int> exit_code_;
    Streams streams_{chip_};
    HostRaces races_{chip_, memory(), streams_, findings_, options_.finds_races};
    HostFence fence_{memory().storage()};
    int accesses_ = 0;
    int fenced_calls_ = 0;
    /// Of the latest launch.
    Cycles launch_start_;
    Cycles launch_duration_;
    std::optional<KernelType> kernel_mode_;
    std::byte* own_workspace_ = nullptr;
    /// What a kernel gets in place of a pointer to the host's memory.
    std::byte* unreachable_ = memory().storage().at(memory().nowhere());
};

}  // namespace ascsim
