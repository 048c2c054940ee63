#include "sim/driver/reported_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/base/inputs.h"
#include "sim/base/text.h"
#include "sim/driver/isolation.h"
#include "sim/driver/pipeline/open_watch.h"
#include "sim/driver/run_inputs.h"
#include "sim/driver/simulate.h"
#include "sim/report/folder/output_folder.h"
#include "sim/report/folder/unlisted_files.h"
#include "sim/report/formats/summary.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

using FileNames = std::vector<std::string>;

/// The summary comes last, since scripts wait for it.
const FileNames kReportFiles{kPrintsFile, kTraceFile, kHtmlFile, kBasicInfoFile, kPipeUtilizationFile, kSummaryFile};

/// A run in its folder. The tensors of earlier runs are removed only when it is certain that this run reads none of
/// them.
class RunFolder {
public:
    RunFolder(const fs::path& path, bool traces, const std::vector<const TensorSpec*>& saved = {})
        : folder_(path, "run") {
        for (const TensorSpec* tensor : saved) saves_.push_back(tensor->save);
        adopt_run_files(folder_, saved);
        folder_.remove(kReportFiles);
        for (const std::string& name : kReportFiles) {
            if (traces || name != kTraceFile) folder_.require_replaceable(name);
        }
    }

    RunOptions staged(RunOptions options) const {
        options.out = folder_.staging();
        return options;
    }

    /// `will_save` says whether this run means to write a name, and `may_read` whether it could read one unnoticed.
    template <class Saves, class MayRead>
    void clear_tensors(const Saves& will_save, const MayRead& may_read) {
        FileNames stale;
        for (const std::string& name : folder_.listed()) {
            if (is_input(folder_.path() / name)) folder_.keep(name);
            if (!may_read(name) && (will_save(name) || !folder_.is_kept(name))) stale.push_back(name);
        }
        folder_.remove(stale);
    }

    RunResult clear_tensors_before(const RunStep& step) {
        clear_tensors([&](const std::string& name) { return saves(name); }, [](const std::string&) { return false; });
        return guarded(step);
    }

    /// For a step that runs the user's own programs, which may open any file. They are seen to do so only if they
    /// get that far, which `ran_to_end` says. Otherwise only what this run saves is removed, unless `script` names it.
    RunResult clear_tensors_after(const RunStep& step, bool (*ran_to_end)(const RunResult&),
                                  std::string_view script = {}) {
        OpenWatch watch;
        for (const std::string& name : folder_.listed()) {
            if (!saves(name)) watch.add(folder_.path() / name);
        }
        RunResult result = guarded(step);
        const bool knows_all_inputs = watch.note_opened() && ran_to_end(result);
        clear_tensors([&](const std::string& name) { return saves(name); },
                      [&](const std::string& name) {
                          return !knows_all_inputs &&
                                 (!saves(name) || script.find(fs::path(name).filename().string()) != std::string::npos);
                      });
        return result;
    }

    void clear_own_names() { folder_.remove(saves_); }

    void require_room_for_tensors() const {
        for (const std::string& name : saves_) folder_.require_replaceable(name);
    }

    RunResult publish(RunResult result) {
        attempt(result, [&] { folder_.publish(saves_); });
        if (!attempt(result, [&] {
                write_reports(result, folder_.staging());
                folder_.publish(kReportFiles);
            })) {
            // The summary is small and may still fit. It must agree with the exit code, or be absent.
            guarded([&] {
                folder_.remove({kSummaryFile});
                write_atomically(folder_.staging() / kSummaryFile, summary_json(result));
                folder_.publish({kSummaryFile});
                return RunResult{};
            });
        }
        return result;
    }

private:
    bool saves(const std::string& name) const { return std::ranges::count(saves_, name) != 0; }

    template <class Step>
    bool attempt(RunResult& result, const Step& step) const {
        const RunResult failure = guarded([&] {
            step();
            return RunResult{};
        });
        std::ranges::copy(failure.diagnostics, std::back_inserter(result.diagnostics));
        std::ranges::copy(failure.notes, std::back_inserter(result.notes));
        result.status = std::max(result.status, failure.status);
        // Users know the files by their final names.
        const std::string staging = folder_.staging();
        for (Diagnostic& diagnostic : result.diagnostics) {
            if (const std::size_t at = diagnostic.message.find(staging); at != std::string::npos)
                diagnostic.message.replace(at, staging.size(), folder_.path().string());
        }
        return failure.status == Status::Ok;
    }

    OwnedFolder folder_;
    FileNames saves_;
};

/// What the text of a run file that does not load, and of its overrides, suggests about its tensors' files.
class BrokenRunFile {
public:
    explicit BrokenRunFile(const RunRequest& request) {
        std::string text;
        guarded([&] {
            if (fs::is_regular_file(request.file)) text = read_file(request.file);
            return RunResult{};
        });
        // In another encoding only the ASCII names can be found, and those of UTF-16 once its zero bytes are gone.
        reads_any_ = std::erase(text, '\0') > 0 || !is_utf8(text);
        for (const Override& change : request.overrides) text += fmt::format("\n{}: {}", change.key, change.value);
        for (const std::string& piece : pieces_of(text)) {
            const std::string key = to_lower(piece.substr(0, piece.find(':')));
            const auto has_key = [&](std::string_view name) { return key.find(name) != std::string::npos; };
            (has_key("save") && key.size() < piece.size() ? saved_ : others_) += piece + "\n";
            const bool computes_name = (has_key("file") || has_key("expect")) && piece.find('$') != std::string::npos;
            reads_any_ = reads_any_ || computes_name || has_key("reference");
        }
    }

    bool saves(const std::string& name) const { return names(saved_, name); }
    bool may_read(const std::string& name) const { return names(others_, name) || (reads_any_ && !saves(name)); }

private:
    /// Each has one key at most, with its value.
    static std::vector<std::string> pieces_of(std::string text) {
        std::ranges::replace_if(
            text, [](char c) { return c == ',' || c == '{' || c == '}'; }, '\n');
        return split(text, '\n');
    }
    static bool names(const std::string& text, const fs::path& file) {
        return text.find(file.filename().string()) != std::string::npos;
    }

    std::string saved_;
    std::string others_;
    bool reads_any_ = false;
};

/// With the modules beside it that it imports. Nothing if there may be more to it.
std::optional<std::string> script_text(const fs::path& script) {
    try {
        std::string text = read_file(script);
        for (const fs::directory_entry& entry : fs::directory_iterator(script.parent_path())) {
            if (text.find("import " + entry.path().stem().string()) == std::string::npos &&
                text.find("from " + entry.path().stem().string()) == std::string::npos)
                continue;
            if (entry.is_directory()) return std::nullopt;
            if (entry.path().extension() == ".py") text += read_file(entry.path());
        }
        return text;
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

bool may_load_tensors(const std::string& script) {
    constexpr std::array kWords{".bin", ".npy", "load", "read", "fromfile", "memmap", "sys.path"};
    return std::ranges::any_of(kWords, [&](const char* word) { return script.find(word) != std::string::npos; });
}

RunResult run_loaded(const fs::path& path, const RunSpec& run, const RunOptions& options) {
    std::vector<const TensorSpec*> saved = run.all_tensors();
    std::erase_if(saved, [](const TensorSpec* tensor) { return tensor->save.empty(); });
    note_inputs_of(run);
    RunFolder folder(path, options.trace, saved);
    const RunStep step = [&] {
        if (!options.timing_only) folder.require_room_for_tensors();
        return simulate(run, folder.staged(options));
    };
    if (run.reference.empty()) return folder.publish(folder.clear_tensors_before(step));
    const std::optional<std::string> script = script_text(run.reference);
    // Otherwise an interrupted run would leave the earlier tensors under its own names.
    if (script && !may_load_tensors(*script)) folder.clear_own_names();
    const auto script_ran = [](const RunResult& result) {
        return std::ranges::any_of(result.outputs, &OutputReport::checked);
    };
    return folder.publish(folder.clear_tensors_after(step, script_ran, script.value_or("")));
}

RunResult run_program(const fs::path& folder, const RunRequest& request, const RunOptions& options) {
    RunFolder owned(folder, options.trace);
    return owned.publish(owned.clear_tensors_after([&] { return simulate(request, owned.staged(options)); },
                                                   [](const RunResult& end) { return end.status == Status::Ok; }));
}

}  // namespace

RunResult run_with_reports(const fs::path& folder, const RunRequest& request, const RunOptions& options) {
    if (request.program) return run_program(folder, request, options);
    RunSpec run;
    const RunResult loading = guarded([&] {
        run = request.load();
        return RunResult{};
    });
    return loading.status == Status::Ok ? run_loaded(folder, run, options) : report_refusal(folder, request, loading);
}

void publish_reports(const fs::path& folder, const RunResult& result, const fs::path& kept) {
    RunFolder owned(folder, result.trace.has_value());
    for (const char* name : {kTraceFile, kPrintsFile}) {
        if (exists(kept / name)) copy_file(kept / name, owned.staged({}).out / name);
    }
    const std::vector<Diagnostic> diagnostics = owned.publish(result).diagnostics;
    if (diagnostics.size() > result.diagnostics.size()) throw Error(diagnostics.back());
}

RunResult report_refusal(const fs::path& folder, const RunRequest& request, const RunResult& result) {
    const BrokenRunFile broken(request);
    RunFolder owned(folder, false);
    owned.clear_tensors([&](const std::string& name) { return broken.saves(name); },
                        [&](const std::string& name) { return broken.may_read(name); });
    return owned.publish(result);
}

}  // namespace ascsim
