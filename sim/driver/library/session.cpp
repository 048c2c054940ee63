#include "sim/driver/library/session.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <ctime>
#include <tuple>
#include <utility>

#include "sim/base/text.h"
#include "sim/config/chip_file.h"
#include "sim/driver/built_program.h"
#include "sim/driver/program_run.h"
#include "sim/host/host_guard.h"

namespace ascsim {
namespace {

LibrarySession* session_of_process = nullptr;

/// Turns a byte on the lifeline, or its end, into the signal with which the device's time limit stops a launch. That
/// repeats, since the launch may not have begun.
class Lifeline {
public:
    Lifeline() {
        sigevent event{};
        event.sigev_notify = SIGEV_SIGNAL;
        event.sigev_signo = SIGALRM;
        timer_create(CLOCK_MONOTONIC, &event, &timer);
        std::signal(SIGALRM, [](int) {});
        std::signal(SIGIO, [](int) { repeat_every(kNanoseconds); });
        fcntl(kDeviceLifeline, F_SETOWN, getpid());
        fcntl(kDeviceLifeline, F_SETFL, O_ASYNC | O_NONBLOCK);
    }

    /// Forgets what was meant for earlier calls. False if the caller has gone.
    static bool holds() {
        repeat_every(0);
        char byte = 0;
        ssize_t count = 1;
        while (count > 0) count = read(kDeviceLifeline, &byte, 1);
        return count < 0 && errno == EAGAIN;
    }

private:
    static constexpr long kNanoseconds = 20'000'000;

    static void repeat_every(long nanoseconds) {
        const itimerspec times{{0, nanoseconds}, {0, nanoseconds}};
        timer_settime(timer, 0, &times, nullptr);
    }

    static inline timer_t timer{};
};

bool touches_memory(std::string_view function) {
    return function.starts_with("aclrtMemcpy") || function.starts_with("aclrtMemset") ||
           function == "ascsim_device_launch" || function == "ascsim_device_prepare" ||
           function == "ascsim_aclnn_launch";
}

/// Every parameter is an integer or a pointer. On x86-64 and AArch64 each of those takes one register or one slot of
/// the stack, and a function does not notice further ones.
std::uint64_t call_by_name(DeviceCall& call) {
    std::array<std::uint64_t, 12> words{};
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        DeviceArgument& argument = call.arguments[i];
        if (argument.kind == DeviceArgument::Kind::ReturnedBuffer) argument.bytes.resize(argument.word);
        words.at(i) = argument.kind == DeviceArgument::Kind::Word
                          ? argument.word
                          : reinterpret_cast<std::uintptr_t>(argument.bytes.data());
    }
    void* const function = dlsym(RTLD_DEFAULT, call.function.c_str());
    if (function == nullptr) throw Error(Code::Unsupported, fmt::format("a library cannot call {}", call.function));
    return std::apply(
        [&](auto... each) { return reinterpret_cast<std::uint64_t (*)(decltype(each)...)>(function)(each...); }, words);
}

}  // namespace

AnnouncedLibrary::AnnouncedLibrary(std::string_view bytes)
    : contents(library_contents(bytes).value_or(LibraryContents{})) {
    const RunRequest none{.file = client_library(), .program = Program{{client_library()}}};
    const RunRequest request = with_chip_of_environment(bytes.empty() ? none : kept_request(contents.program));
    program = request.program.value();
    settings = request.load();
    chip = load_chip(settings);
    device_key = chip.name;
    for (const Override& change : request.overrides) {
        if (change.key.starts_with("chip.") || change.key.starts_with("suppress"))
            device_key += fmt::format("\n{}={}", change.key, change.value);
    }
}

bool AnnouncedLibrary::can_join(const AnnouncedLibrary& leader) const {
    return device_key == leader.device_key && (program.projects.empty() || program.projects == leader.program.projects);
}

UnpackedValues::UnpackedValues(std::string_view packed, const void* absent) : absent_(absent) {
    Archive{packed}(values_);
    for (const std::vector<char>& value : values_)
        addresses_.push_back(value.empty() ? static_cast<const void*>(&absent_) : value.data());
    addresses_.push_back(nullptr);
}

LibrarySession& running_session() { return *session_of_process; }

LibrarySession::LibrarySession(Handover& state, const AnnouncedLibrary& leader, const ProgramOperators& operators,
                               const RunOptions& options)
    : state_(state), leader_(leader), operators_(operators), options_(options) {
    session_of_process = this;
}

LibrarySession::~LibrarySession() { session_of_process = nullptr; }

int LibrarySession::run_main(std::vector<std::string> /*arguments*/) {
    const Lifeline lifeline;
    placed_.emplace(ProgramHost::Access()->memory());
    for (;;) {
        std::optional<DeviceCall> call = std::exchange(state_.pending, std::nullopt);
        if (!call) call = receive_message<DeviceCall>(kDeviceChannel);
        if (!call || !Lifeline::holds()) return 0;
        if (call->function == kFinishCall) {
            state_.pending = std::move(call);
            return 0;
        }
        state_.cut_short = true;
        DeviceAnswer given = answer(*call);
        state_.cut_short = false;
        std::fflush(stdout);
        send_message(kDeviceChannel, given);
    }
}

DeviceAnswer LibrarySession::answer(DeviceCall& call) {
    const ProgramHost::Access host;
    call_ = &call;
    if (touches_memory(call.function)) placed().read_from_caller();
    DeviceAnswer given{.word = call_by_name(call), .completed = true, .error = new_error(*host)};
    if (touches_memory(call.function)) placed().write_to_caller();

    for (DeviceArgument& argument : call.arguments) {
        if (argument.kind == DeviceArgument::Kind::ReturnedBuffer) given.buffers.push_back(std::move(argument.bytes));
    }
    if (call.returns_text) given.buffers.emplace_back(given.word == 0 ? "" : reinterpret_cast<const char*>(given.word));
    const Storage& storage = host->memory().storage();
    given.memory_begin = reinterpret_cast<std::uintptr_t>(storage.at(Address{0}));
    given.memory_size = static_cast<std::uint64_t>(storage.extent().size().value);
    return given;
}

std::string LibrarySession::new_error(ProgramHost& host) {
    const std::vector<Diagnostic>& all = host.findings().all();
    seen_.resize(all.size());
    std::string first;
    bool is_stray_access = false;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (std::exchange(seen_[i], all[i].count) == all[i].count || all[i].severity != Severity::Error) continue;
        if (first.empty()) first = fmt::format("error[{}]: {}", name_of(all[i].code), all[i].message);
        is_stray_access = is_stray_access || all[i].code == Code::GmOutOfBounds || all[i].code == Code::KernelCrash;
    }
    const std::optional<Diagnostic> cause = std::exchange(stray_pointers_, std::nullopt);
    if (!cause || !is_stray_access) return first;
    host.findings().add(*cause);
    return new_error(host);
}

void LibrarySession::end(ProgramHost& host) {
    new_error(host);
    state_.acl = put_away(host);
}

void LibrarySession::load(std::uint64_t number, std::string_view bytes) {
    state_.libraries.resize(std::max<std::size_t>(state_.libraries.size(), number));
    state_.libraries[number - 1] = bytes;
    admit(number);
}

AnnouncedLibrary& LibrarySession::admit(std::uint64_t number) {
    if (number == 0 || number > state_.libraries.size() || state_.libraries[number - 1].empty())
        throw Error(Code::InvalidInput, "the device does not know this library", {}, "build it again");
    AnnouncedLibrary& library = libraries_.try_emplace(number, state_.libraries[number - 1]).first->second;
    if (library.can_join(leader_)) return library;
    state_.leader = number;
    state_.pending = *call_;
    state_.cut_short = false;
    leave_host_code();
}

void LibrarySession::choose_kernel(std::span<ParameterForm> forms, std::uint64_t library, std::uint64_t entry,
                                   std::uint64_t invoker) {
    chosen_ = &admit(library);
    if (!chosen_->code) {
        const BuildOptions build = program_build(chosen_->program, chosen_->settings, options_, operators_);
        chosen_->workspace_from_end = program_options(chosen_->program, build, options_).workspace_from_end;
        chosen_->code = std::make_unique<CompiledProgram>(program_libraries(chosen_->program, build, chosen_->chip));
    }
    const auto function_at = [&](std::uint64_t offset) {
        const LibraryContents& contents = chosen_->contents;
        const std::ptrdiff_t index = std::ranges::find(contents.offsets, offset) - contents.offsets.begin();
        const std::string& name = contents.functions.at(static_cast<std::size_t>(index));
        return chosen_->code->function(
            name, std::count(contents.functions.begin(), contents.functions.begin() + index, name));
    };
    entry_ = reinterpret_cast<void (*)()>(function_at(entry));
    invoker_ = reinterpret_cast<ProgramKernel::Invoker>(function_at(invoker));
    const ProgramKernel chosen = kernel(entry_, invoker_);
    for (std::size_t i = 0; i < forms.size(); ++i) {
        const ParameterOutline& parameter = chosen.entry().parameters.at(i);
        forms[i] = {parameter.is_pointer() ? ParameterForm::Kind::Pointer : ParameterForm::Kind::Value,
                    static_cast<std::uint32_t>(parameter.is_pointer() ? sizeof(void*) : parameter.layout.size)};
    }
}

ProgramKernel LibrarySession::kernel(void (*entry)(), ProgramKernel::Invoker invoker) const {
    return chosen_->code->kernel(entry, invoker);
}

void LibrarySession::launch(std::string_view values) {
    const ProgramHost::Access host;
    const ProgramKernel chosen = kernel(entry_, invoker_);
    const EntryOutline& entry = chosen.entry();
    for (const Diagnostic& refusal : entry.refusals) host->findings().add(refusal);
    UnpackedValues arguments(values, host->memory().storage().at(host->memory().nowhere()));
    std::vector<std::string> strays;
    for (std::size_t i = 0; i < entry.parameters.size(); ++i) {
        if (arguments.is_absent(i)) strays.push_back("'" + entry.parameters[i].name + "'");
    }
    if (!strays.empty()) {
        stray_pointers_ = {Code::GmOutOfBounds,
                           fmt::format("{} is given the caller's own memory for {}, which a core cannot access",
                                       chosen.name(), join(strays)),
                           "pass memory from aclrtMalloc, or in Python an array from ascsim.to_device",
                           {entry.location}};
    }
    host->options().auto_sync = chosen_->settings.auto_sync;
    host->options().workspace_from_end = chosen_->workspace_from_end;
    host->launch(entry_, invoker_, arguments.addresses().data());
}

void LibrarySession::choose_operator(std::span<ParameterForm> forms, std::uint64_t library, std::size_t interface) {
    admit(library);
    for (std::size_t i = 0; i < forms.size(); ++i) {
        const AclnnParameter& parameter = operators_.interfaces().at(interface).parameters.at(i);
        const auto is = [&](AttributeType type) { return !parameter.object && parameter.attribute.kind == type; };
        forms[i] = {is(AttributeType::String) ? ParameterForm::Kind::Text : ParameterForm::Kind::Value,
                    is(AttributeType::Bool) ? 1U : 8U};
    }
}

}  // namespace ascsim
