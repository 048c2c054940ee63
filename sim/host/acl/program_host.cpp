// Runs a program's host code, and carries its launches to the device.
#include "sim/host/acl/program_host.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "models/arch/lookup.h"
#include "sim/base/brief_name.h"
#include "sim/config/run_spec.h"
#include "sim/host/host_guard.h"
#include "sim/host/platform.h"
#include "sim/include/ascsim/host/cpu_twin.h"
#include "sim/include/vendor/acl/acl_base.h"
#include "sim/runtime/hooks.h"

namespace ascsim {
namespace {

ProgramHost* running_program = nullptr;

/// Between a launch's chevrons and the call of its entry.
thread_local std::optional<std::int64_t> pending_block_dim;
thread_local const void* pending_stream = nullptr;
thread_local Location pending_place;
thread_local ThreadLaunch pending_threads;
/// The CPU twin runs kernels on the host, where they can read its memory.
thread_local bool pending_launch_is_twin = false;
/// Kernels run on the thread that launched them.
thread_local bool thread_is_in_launch = false;

std::optional<std::size_t> workspace_parameter(const EntryOutline& entry, std::size_t from_end) {
    const std::size_t count = entry.parameters.size();
    for (std::size_t i = count; i-- > 0;) {
        const ParameterOutline& parameter = entry.parameters[i];
        const bool is_it = from_end != 0 ? i + from_end == count : parameter.is_system_workspace;
        if (is_it && parameter.is_pointer()) return i;
    }
    return std::nullopt;
}

/// False for null, and for a number that is only passed as a pointer.
bool is_mapped(const void* pointer) {
    const auto page = static_cast<std::uintptr_t>(getpagesize());
    unsigned char resident = 0;
    return mincore(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(pointer) / page * page), 1, &resident) == 0;
}

}  // namespace

ProgramHost::ProgramHost(HostedCode& program, const ChipSpec& chip, Device& device, Findings& findings,
                         ProgramOptions options)
    : program_(program), chip_(chip), device_(device), findings_(findings), options_(std::move(options)) {
    device.add_listener(*this);
    device.add_listener(races_);
}

ProgramHost::Access::Access() : host_(running_program) {
    if (host_ == nullptr)
        throw Error(Code::Unsupported, "ACL calls are supported only in a program with its own main()",
                    host_call_stack());
    lock_ = std::unique_lock(host_->mutex_);
    if (host_->accesses_++ == 0) host_->fence_.lift();
}

ProgramHost::Access::~Access() {
    if (--host_->accesses_ != 0) return;
    host_->races_.host_has_waited();
    host_->close_fence();
}

bool ProgramHost::shares_memory() const { return generation_of(chip_).features.shares_host_memory; }

std::optional<int> ProgramHost::run() {
    set_host_platform(chip_);
    running_program = this;
    watch_host_divisions([] {
        Access()->fail(ACL_SUCCESS,
                       {.code = Code::UndefinedResult,
                        .message = "host code has an integer division by zero, and continues with the result 0",
                        .hint = "an Arm host gives 0, and an x86 host crashes unless the quotient is never used",
                        .severity = Severity::Warning});
    });
    try {
        run_host_code(
            "the program", [&] { exit(program_.run_main(options_.arguments)); }, options_.timeout_seconds);
    } catch (const Error& error) {
        exit_code_.reset();
        const bool crashed = error.diagnostic.code == Code::KernelCrash;
        findings_.add_fatal(crashed ? explain_fenced_access(error.diagnostic) : error.diagnostic);
    }
    fence_.lift();
    return exit_code_;
}

void ProgramHost::exit(int code) {
    // An exit handler may call exit() itself.
    if (!std::exchange(exit_code_, code)) program_.finalise();
    leave_host_code();
}

void ProgramHost::stop(Diagnostic diagnostic) {
    std::ranges::copy(host_call_stack(), std::back_inserter(diagnostic.locations));
    findings_.add_fatal(std::move(diagnostic));
    leave_host_code();
}

int ProgramHost::fail(int error, Diagnostic diagnostic) {
    if (error != ACL_SUCCESS) {
        acl_.last_error = error;
        acl_.last_message = diagnostic.message;
    }
    std::ranges::copy(host_call_stack(), std::back_inserter(diagnostic.locations));
    findings_.add(std::move(diagnostic));
    return error;
}

int ProgramHost::refuse(int error, std::string message) {
    return fail(error, {.code = Code::BadParameter, .message = std::move(message), .severity = Severity::Warning});
}

void ProgramHost::read_back(Range bytes) {
    const Allocation* source = memory().find(bytes.begin);
    if (!options_.read_back || source == nullptr) return;
    // Finding the line is slow, and only a report of uninitialised bytes names it.
    options_.read_back(*source, bytes, memory().storage().any_uninit(bytes) ? calling_place() : Location{});
}

Location ProgramHost::calling_place() {
    const std::vector<Location> stack = host_call_stack();
    return stack.empty() ? Location{} : stack.front();
}

std::string ProgramHost::calling_line() {
    const std::vector<Location> stack = host_call_stack();
    if (stack.empty()) return "an unknown line";
    return fmt::format("{}:{}", std::filesystem::path(stack[0].file).filename().string(), stack[0].line);
}

int ProgramHost::check_stream(std::string_view call, const void* stream) {
    if (stream == nullptr || acl_.streams.contains(stream)) return ACL_SUCCESS;
    return refuse(ACL_ERROR_RT_PARAM_INVALID,
                  fmt::format("{} is given a stream that was destroyed or never created", call));
}

int ProgramHost::check_context(std::string_view call) {
    if (acl_.has_device) return ACL_SUCCESS;
    return fail(ACL_ERROR_RT_CONTEXT_NULL, {.code = Code::BadParameter,
                                            .message = fmt::format("{} fails, because there is no context", call),
                                            .hint = "call aclrtSetDevice first",
                                            .severity = Severity::Warning});
}

void ProgramHost::configure_launch(std::int64_t block_dim, const void* stream) {
    if (block_dim < 1 || block_dim > kMaxBlockDim) {
        stop({Code::BadParameter,
              fmt::format("a kernel is launched with {} blocks, but the chip takes 1 to {}", block_dim, kMaxBlockDim)});
    }
    if (stream != nullptr && !acl_.streams.contains(stream)) {
        stop({Code::BadParameter, "a kernel is launched on a stream that was destroyed or never created",
              "the form is kernel<<<blocks, nullptr, stream>>>(...)"});
    }
    pending_block_dim = block_dim;
    pending_stream = stream;
    if (options_.finds_races) pending_place = calling_place();
}

void ProgramHost::launch_started(const LaunchStart& event) { launch_start_ = event.time; }

void ProgramHost::launch_finished(const LaunchEnd& event) {
    launch_duration_ = event.time + event.overhead - launch_start_;
}

void ProgramHost::submit_launch(const void* stream, StreamTask task) {
    // On the chip, launches do not share a workspace that the program has not given them.
    if (own_workspace_ != nullptr)
        task.touched.forget(memory().find(memory().storage().address_of(own_workspace_))->range);
    races_.check_on_stream(stream, task);
    streams_.schedule(stream, task.cores, launch_duration_);
    streams_.submit(stream, std::move(task));
}

/// An entry that names no workspace gets one of the simulator's, so that the library's calls work all the same.
void ProgramHost::give_workspace(Launch& launch, const EntryOutline& entry, std::vector<const void*>& values,
                                 std::byte*& user_part) {
    if (const std::optional<std::size_t> given = workspace_parameter(entry, options_.workspace_from_end)) {
        std::byte* const workspace = *static_cast<std::byte* const*>(values[*given]);
        launch.system_workspace = workspace;
        if (workspace != nullptr && options_.workspace_from_end != 0) {
            user_part = workspace + chip_.system_workspace.value;
            values[*given] = &user_part;
            launch.workspace_is_user_part = true;
        }
    }
    if (launch.system_workspace != nullptr) return;
    if (own_workspace_ == nullptr) {
        const Allocation* made =
            memory().allocate("the system workspace", AllocationRole::Scratch, chip_.system_workspace);
        if (made != nullptr) own_workspace_ = memory().storage().at(made->range.begin);
    }
    launch.system_workspace = own_workspace_;
}

/// A core cannot reach the host's memory. A load through such a pointer must fail here too, and not quietly work.
void ProgramHost::hide_host_memory(const EntryOutline& entry, std::vector<const void*>& values) {
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!entry.parameters[i].is_pointer()) continue;
        const void* const pointer = *static_cast<const void* const*>(values[i]);
        if (!memory().covers(memory().storage().address_of(pointer)) && is_mapped(pointer)) values[i] = &unreachable_;
    }
}

ProgramKernel ProgramHost::kernel_of(void (*entry)(), ProgramKernel::Invoker invoker) const {
    for (const auto& [handle, text] : acl_.texts.functions) {
        if (text->entry == entry) return text->program->kernel(entry, invoker);
    }
    return program_.kernel(entry, invoker);
}

/// A graph keeps a copy of the arguments, as they are at the capture.
bool ProgramHost::capture_launch(void (*entry)(), ProgramKernel::Invoker invoker, std::int64_t block_dim,
                                 const std::vector<const void*>& values) {
    if (acl_.graphs.empty()) return false;
    const ProgramKernel kernel = kernel_of(entry, invoker);
    std::vector<std::vector<std::byte>> copies;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const auto* value = static_cast<const std::byte*>(values[i]);
        copies.emplace_back(value, value + kernel.entry().parameters[i].layout.size);
    }
    return capture(*this, pending_stream, kernel.name(),
                   [=, this, place = pending_place, threads = pending_threads](void* stream) {
                       std::vector<const void*> arguments(copies.size() + 1);
                       std::ranges::transform(copies, arguments.begin(), [](const auto& copy) { return copy.data(); });
                       configure_launch(block_dim, stream);
                       pending_place = place;
                       pending_threads = threads;
                       launch(entry, invoker, arguments.data());
                       return ACL_SUCCESS;
                   });
}

void ProgramHost::launch(void (*entry)(), ProgramKernel::Invoker invoker, const void* arguments) {
    ProgramKernel kernel = kernel_of(entry, invoker);
    const std::optional<std::int64_t> block_dim = std::exchange(pending_block_dim, std::nullopt);
    if (!block_dim) {
        stop({Code::BadParameter, fmt::format("the kernel {} is called like a function", kernel.name()),
              "launch it with <<<blocks, nullptr, stream>>> or ICPU_RUN_KF"});
    }
    std::vector<const void*> values;
    for (const auto* value = static_cast<const void* const*>(arguments); *value != nullptr; ++value)
        values.push_back(*value);
    const bool captured = capture_launch(entry, invoker, *block_dim, values);
    const ThreadLaunch threads = std::exchange(pending_threads, {});
    if (captured) return;
    if (kernel.entry().pure_simt && !threads.block) {
        stop({Code::BadParameter, fmt::format("{} is a SIMT kernel, and its launch gives no threads", kernel.name()),
              "the form is kernel<<<blocks, threads, dynamic UB bytes, stream>>>(...)"});
    }

    Launch launch{kernel.name(), *block_dim, kernel.entry().type, &kernel, values.data()};
    launch.type_deduced = !kernel.entry().type_declared;
    if (kernel_mode_ && launch.type.mixed() && std::exchange(launch.type_deduced, false)) launch.type = *kernel_mode_;
    std::byte* user_part = nullptr;
    const bool is_twin = std::exchange(pending_launch_is_twin, false);
    if (!is_twin) hide_host_memory(kernel.entry(), values);
    give_workspace(launch, kernel.entry(), values, user_part);
    launch.auto_sync = options_.auto_sync;
    launch.threads = threads;
    run_on_stream(launch, kernel.entry().batch_mode);
    if (is_twin) streams_.host_waits_for_all();
}

void ProgramHost::run_on_stream(const Launch& launch, bool batch_mode) {
    pending_block_dim.reset();
    thread_is_in_launch = true;
    const LaunchOutcome outcome = [&] {
        const DeviceTime waiting;
        return device_.launch(launch);
    }();
    thread_is_in_launch = false;
    if (outcome != LaunchOutcome::Completed) leave_host_code();
    submit_launch(pending_stream,
                  races_.finished_launch("the kernel " + brief_name(launch.kernel), pending_place, batch_mode));
}

}  // namespace ascsim

using ascsim::ProgramHost;

uint64_t ascsim_tiling_key = 0;

bool ascsim_in_host_code() { return !ascsim::thread_is_in_launch; }

void ascsim_configure_launch(int64_t block_dim, void* stream) {
    ProgramHost::Access()->configure_launch(block_dim, stream);
}

void ascsim_configure_threads(const uint32_t* extents, int64_t dynamic_ub) {
    ascsim::pending_threads = {.dynamic_ub = ascsim::Bytes(dynamic_ub)};
    if (extents == nullptr) return;
    ascsim::pending_threads.grid = {extents[0], extents[1], extents[2]};
    ascsim::pending_threads.block = {extents[3], extents[4], extents[5]};
}

void ascsim_configure_twin_launch(int64_t block_dim) {
    ascsim_configure_launch(block_dim, nullptr);
    ascsim::pending_launch_is_twin = true;
}

void ascsim_launch(ascsim_glue::AnyFunction entry, ascsim_glue::Invoker invoker, const void* arguments) {
    ProgramHost::Access()->launch(entry, invoker, arguments);
}

void ascsim_set_kernel_mode(int cube_cores, int vector_cores) {
    const ascsim::KernelType type{cube_cores, vector_cores};
    ProgramHost::Access()->set_kernel_mode(cube_cores + vector_cores > 0 ? std::optional(type) : std::nullopt);
}

/// The linker sends a program's calls of exit() here, so that the reports still get written.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[noreturn]] ASCSIM_EXPORT void __wrap_exit(int code) {
    if (ascsim::thread_is_in_launch)
        ascsim_complain(ascsim_abi::Complaint::Assertion, "", "the kernel called exit(%d)", code);
    ascsim::running_program->exit(code);
}
