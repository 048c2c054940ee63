// Runs the preprocessor, notes the files that it reads, and runs it again on mended copies if their encoding needs it.
#include "sim/compiler/preprocessor.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <set>

#include "sim/compiler/header_search.h"
#include "sim/compiler/source_encoding.h"

namespace ascsim {
namespace {

constexpr const char* kOwnIncludeFolders[] = {"include/vendor", "include"};

void replace_everywhere(std::string& text, std::string_view from, std::string_view to) {
    std::string result;
    std::size_t copied = 0;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, copied)) {
        result.append(text, copied, at - copied).append(to);
        copied = at + from.size();
    }
    if (copied != 0) text = result.append(text, copied);
}

/// A generated file's name without the `../` that it starts with.
std::string_view without_ascent(std::string_view name) {
    while (name.starts_with("../")) name.remove_prefix(3);
    return name;
}

/// The folder, below the generated files, from which a name's `../` lead back to them.
std::string descent_for(std::string_view name) {
    std::string folder = "generated";
    for (; name.starts_with("../"); name.remove_prefix(3)) folder += "/below";
    return folder;
}

}  // namespace

Preprocessor::Preprocessor(const Toolchain& toolchain, const BuildOptions& options)
    : toolchain_(toolchain),
      options_(options),
      own_folders_{{(resource_dir() / "include/").string(), std::string(kGeneratedFolder)}},
      started_(std::chrono::system_clock::now()) {
    for (const auto& [name, text] : options.generated) generate(name, text);
}

std::filesystem::path Preprocessor::generate(const std::string& name, std::string_view text) const {
    std::filesystem::path path = folder() / "generated" / without_ascent(name);
    make_folder(folder() / descent_for(name));
    make_folder(path.parent_path());
    write_atomically(path, text);
    return path;
}

bool Preprocessor::supply(const std::string& name, std::string_view text) const {
    if (std::filesystem::exists(folder() / "generated/supplied" / name)) return false;
    generate("supplied/" + name, text);
    return true;
}

std::filesystem::path Preprocessor::mirrored(const std::filesystem::path& path) const {
    return folder() / "mirror" / path.relative_path();
}

ProcessSpec Preprocessor::command_for(const PreprocessJob& job) const {
    std::map<std::string, std::string> macros = job.macros;
    for (const auto& [name, value] : options_.defines) macros[name] = value;
    std::vector<std::string> words;
    words.reserve(macros.size());
    for (const auto& [name, value] : macros) words.push_back(fmt::format("-D{}={}", name, value));

    std::set<std::string> generated_folders{"generated"};
    for (const auto& [name, text] : options_.generated) generated_folders.insert(descent_for(name));
    for (const std::string& name : generated_folders) words.push_back("-I" + (folder() / name).string());
    for (const std::filesystem::path& include_dir : options_.include_dirs) {
        if (use_mirror_) words.push_back("-I" + mirrored(include_dir).string());
        words.push_back("-I" + include_dir.string());
    }
    for (const char* ours : kOwnIncludeFolders) words.push_back("-I" + (resource_dir() / ours).string());
    words.push_back("-I" + (folder() / "generated/supplied").string());
    // Mending may bring an #include to light whose file has no copy yet.
    std::set<std::filesystem::path> originals;
    for (const auto& [path, text] : users_texts_) {
        if (use_mirror_) originals.insert(std::filesystem::path(path).parent_path());
    }
    for (const std::filesystem::path& original : originals) words.push_back("-I" + original.string());

    for (const std::string& header : options_.forced_includes) {
        const std::filesystem::path home =
            options_.generated.contains(header) ? folder() / "generated" : resource_dir() / "include";
        words.insert(words.end(), {"-include", home / header});
    }
    const std::filesystem::path source =
        use_mirror_ && users_texts_.contains(job.source) ? mirrored(job.source) : job.source;
    if (job.appendix.empty()) return toolchain_.preprocess(source, words);
    words.insert(words.end(), {"-include", source});
    return toolchain_.preprocess(generate("entry.cpp", job.appendix + '\n'), words);
}

/// Returns whether a file that needs mending was read for the first time.
bool Preprocessor::note_files(const ProcessResult& result) {
    bool needs_mending = false;
    for (const IncludedFile& file : included_files(result.output, own_folders_)) {
        if (file.path.starts_with(kGeneratedFolder) || dependencies_.contains(file.path)) continue;
        const Dependency dependency = dependency_on(file, Aspect::Contents);
        if (dependency.digest.empty()) continue;
        dependencies_[file.path] = dependency;
        if (file.origin != FileOrigin::User) continue;
        users_texts_[file.path] = read_file(file.path);
        if (std::optional<std::string> mended = mend_encoding(users_texts_[file.path])) {
            users_texts_[file.path] = std::move(*mended);
            needs_mending = true;
        }
    }
    return needs_mending;
}

void Preprocessor::fill_mirror() const {
    for (const auto& [path, text] : users_texts_) {
        // A path may lead through `..`, so every folder on the way must exist.
        std::filesystem::path step = "/";
        for (const std::filesystem::path& name : std::filesystem::path(path).parent_path()) {
            step = (step / name).lexically_normal();
            make_folder(mirrored(step));
        }
        write_atomically(mirrored(step) / std::filesystem::path(path).filename(), text);
    }
}

std::vector<ProcessResult> Preprocessor::run(const std::vector<PreprocessJob>& jobs) {
    for (;;) {
        if (use_mirror_) fill_mirror();
        std::vector<ProcessSpec> commands;
        commands.reserve(jobs.size());
        for (const PreprocessJob& job : jobs) commands.push_back(command_for(job));
        std::vector<ProcessResult> results = run_processes(commands);

        bool again = false;
        for (ProcessResult& result : results) {
            for (std::string* text : {&result.output, &result.errors}) {
                replace_everywhere(*text, (folder() / "mirror/").string(), "/");
                replace_everywhere(*text, (folder() / "generated/").string(), kGeneratedFolder);
            }
            again = note_files(result) || again;
        }
        if (!again) return results;
        use_mirror_ = true;
    }
}

void Preprocessor::note_places_searched() {
    std::map<std::string, std::string> texts = users_texts_;
    for (const auto& [path, dependency] : dependencies_) {
        // As for the compiler, a user's header in $CPLUS_INCLUDE_PATH counts as the system's.
        if (dependency.file.origin == FileOrigin::System && !is_system_header_path(path)) texts[path] = read_file(path);
    }
    HeaderSearch search{
        folders_in_search_list(run_process(toolchain_.list_header_folders()).errors), {}, texts, options_.defines};
    search.folders.insert(search.folders.end(), options_.include_dirs.begin(), options_.include_dirs.end());
    for (const char* ours : kOwnIncludeFolders) search.folders.push_back(resource_dir() / ours);
    for (const auto& [path, dependency] : dependencies_) search.files.push_back(path);
    for (const std::string& place : places_searched(search))
        dependencies_[place] = dependency_on({place}, Aspect::Presence);
}

std::vector<Dependency> Preprocessor::dependencies() const {
    std::vector<Dependency> all;
    all.reserve(dependencies_.size());
    for (const auto& [path, dependency] : dependencies_) all.push_back(dependency);
    return all;
}

bool Preprocessor::is_users_file(const std::string& path) const {
    const auto known = dependencies_.find(path);
    if (known != dependencies_.end()) return known->second.file.origin == FileOrigin::User;
    return path.starts_with('/') && !own_folders_.contain(path);
}

bool Preprocessor::users_files_mention(std::string_view word) const {
    return std::any_of(users_texts_.begin(), users_texts_.end(),
                       [&](const auto& file) { return file.second.find(word) != std::string::npos; });
}

bool Preprocessor::inputs_changed() const {
    const auto now = std::chrono::system_clock::now();
    return std::any_of(dependencies_.begin(), dependencies_.end(), [&](const auto& dependency) {
        struct stat status {};
        if (stat(dependency.first.c_str(), &status) != 0) return !dependency.second.digest.empty();
        // Unlike its date, this time also moves when an older file takes its place.
        const auto changed = std::chrono::system_clock::from_time_t(status.st_ctim.tv_sec) +
                             std::chrono::nanoseconds(status.st_ctim.tv_nsec);
        return S_ISREG(status.st_mode) && changed >= started_ && changed <= now;
    });
}

}  // namespace ascsim
