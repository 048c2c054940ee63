// Starts one session after another for a library's caller, and publishes their results.
#include <fcntl.h>
#include <fmt/core.h>

#include <csignal>
#include <limits>
#include <utility>

#include "sim/driver/isolation.h"
#include "sim/driver/library/session.h"
#include "sim/driver/library_device.h"
#include "sim/driver/pipeline/testbench.h"
#include "sim/driver/program_run.h"
#include "sim/driver/reported_run.h"
#include "sim/report/launch_store.h"

namespace ascsim {
namespace {

struct EndedSession {
    RunResult result;
    /// It has the trace.
    std::unique_ptr<TemporaryFolder> folder = std::make_unique<TemporaryFolder>();
};

class DeviceServer {
public:
    DeviceServer(std::filesystem::path out, std::function<void(const RunResult&)> show)
        : out_(std::move(out)), show_(std::move(show)) {}

    void serve() {
        while (!lost_) {
            if (!state_.pending) state_.pending = receive_message<DeviceCall>(kDeviceChannel);
            if (!state_.pending) return;
            if (state_.pending->function == kFinishCall) {
                finish(*std::exchange(state_.pending, std::nullopt));
                continue;
            }
            EndedSession ended;
            ended.result = guarded([&] { return run_session(ended.folder->path()); });
            DeviceAnswer answer{.error = last_error_in(ended.result)};
            conclude(std::move(ended));
            if (std::exchange(state_.cut_short, false) && !lost_) send_message(kDeviceChannel, answer);
        }
    }

private:
    static std::string last_error_in(const RunResult& result) {
        std::string text = "the simulation has failed";
        for (const Diagnostic& each : result.diagnostics) {
            if (each.severity == Severity::Error) text = fmt::format("error[{}]: {}", name_of(each.code), each.message);
        }
        return text;
    }

    RunResult run_session(const std::filesystem::path& folder) {
        // This is what remains if the session cannot start.
        Handover given = state_;
        state_.pending.reset();
        state_.leader = 0;
        state_.cut_short = true;

        const RunOptions options{.out = folder, .all_prints = true, .timeout_seconds = 0};
        const AnnouncedLibrary leader(given.leader == 0 ? "" : given.libraries[given.leader - 1]);
        const ProgramOperators operators(leader.program.sources, leader.program.projects, leader.settings, leader.chip,
                                         options);
        const auto store = std::make_shared<LaunchStore>(folder);
        const std::filesystem::path handed = folder / "handover";
        RunResult result = isolate(options, [&] {
            Testbench testbench(leader.chip, options, Subject::Program, leader.settings.suppress);
            testbench.store_launches_in(*store);
            testbench.device().expect_any_launches();
            ProgramOptions hosting;
            hosting.read_back = [&](const Allocation& source, Range bytes, const Location& call) {
                testbench.check_output({source.name, bytes, DType::None, call});
            };
            LibrarySession session(given, leader, operators, options);
            ProgramHost host(session, leader.chip, testbench.device(), testbench.findings(), std::move(hosting));
            if (given.acl) bring_back(*given.acl, host);
            host.run();
            session.end(host);
            write_atomically(handed, archived(given));

            RunResult finished = testbench.finish();
            std::ranges::copy(operators.notes(), std::back_inserter(finished.notes));
            add_overlap(finished, host.streams(), leader.chip);
            return finished;
        });
        result.launch_store = store;
        lost_ = !exists(handed);
        if (!lost_) state_ = unarchived<Handover>(read_own_file(handed, std::numeric_limits<std::int64_t>::max()));
        remove(handed);
        return result;
    }

    void conclude(EndedSession ended) {
        RunResult& result = ended.result;
        if (result.launches.empty() && result.diagnostics.empty() && result.status == Status::Ok) return;
        if (!out_.empty()) {
            const RunResult failure = guarded([&] {
                ++published_;
                publish_reports(published_ == 1 ? out_ : out_ / std::to_string(published_), result,
                                ended.folder->path());
                return RunResult{};
            });
            std::ranges::copy(failure.diagnostics, std::back_inserter(result.diagnostics));
            result.status = std::max(result.status, failure.status);
        }
        const bool is_taken =
            state_.pending && state_.pending->function == kFinishCall && !state_.pending->arguments.empty();
        const bool follows_failure = untaken_ && untaken_->result.status != Status::Ok;
        if (!is_taken || follows_failure) show_(result);
        if (!follows_failure) untaken_ = std::move(ended);
    }

    void finish(const DeviceCall& call) {
        DeviceAnswer answer{.word = untaken_ ? static_cast<std::uint64_t>(untaken_->result.status) : 0,
                            .completed = true};
        if (!call.arguments.empty()) {
            const std::string& name = call.arguments.front().bytes;
            give_result(name.substr(0, name.find('\0')));
        }
        send_message(kDeviceChannel, answer);
    }

    void give_result(const std::filesystem::path& folder) {
        const std::optional<EndedSession> ended = std::exchange(untaken_, std::nullopt);
        RunResult whole;
        if (ended) {
            whole = ended->result;
            whole.launches.clear();
            for_each_launch(ended->result, [&](const LaunchReport& launch) { whole.launches.push_back(launch); });
            copy(ended->folder->path(), folder);
        }
        write_atomically(folder / kKeptResult, encode_result(std::move(whole)));
    }

    std::filesystem::path out_;
    std::function<void(const RunResult&)> show_;
    Handover state_;
    /// A session has died, and its memory with it.
    bool lost_ = false;
    int published_ = 0;
    /// The first session that has failed since the caller last took a result, or else the latest.
    std::optional<EndedSession> untaken_;
};

}  // namespace

std::filesystem::path callers_runtime() { return client_library(); }

void serve_library_caller(const std::filesystem::path& out, const std::function<void(const RunResult&)>& show) {
    for (const int file : {kDeviceChannel, kDeviceLifeline, kDeviceMemoryFile}) {
        if (fcntl(file, F_SETFD, FD_CLOEXEC) != 0)
            throw Error(Code::InvalidInput, "only a library from `ascsim build --shared` starts this command");
    }
    // The caller's streams may close before the reports are written.
    std::signal(SIGPIPE, SIG_IGN);
    DeviceServer(out, show).serve();
}

}  // namespace ascsim
