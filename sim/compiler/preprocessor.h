// The first step of a build: each source through the host's preprocessor, in a private folder.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "sim/base/files.h"
#include "sim/compiler/build_cache.h"
#include "sim/compiler/toolchain.h"

namespace ascsim {

struct PreprocessJob {
    std::filesystem::path source;
    std::map<std::string, std::string> macros;
    /// Text to read after the source, with its macros in force.
    std::string appendix;
};

class Preprocessor {
public:
    /// The options' paths must be absolute.
    Preprocessor(const Toolchain& toolchain, const BuildOptions& options);

    /// Runs them side by side. Line markers and messages name the user's own files, even where a mended copy was read.
    std::vector<ProcessResult> run(const std::vector<PreprocessJob>& jobs);

    /// Makes a file that #include can find, and returns its path.
    std::filesystem::path generate(const std::string& name, std::string_view text) const;
    /// The same for a header that is found only where no other has its name. False if it has been supplied before.
    bool supply(const std::string& name, std::string_view text) const;
    /// For the later steps' files.
    const std::filesystem::path& folder() const { return folder_.path(); }

    const OwnFolders& own_folders() const { return own_folders_; }
    /// After the last run: adds the places where a new header would change the result to the dependencies.
    void note_places_searched();
    /// Every file read so far, but for the generated ones, and those places.
    std::vector<Dependency> dependencies() const;
    bool is_users_file(const std::string& path) const;
    bool users_files_mention(std::string_view word) const;
    /// Whether a file was written to after it may have been read, so that its digest is not of what was compiled.
    bool inputs_changed() const;

private:
    ProcessSpec command_for(const PreprocessJob& job) const;
    std::filesystem::path mirrored(const std::filesystem::path& path) const;
    bool note_files(const ProcessResult& result);
    void fill_mirror() const;

    const Toolchain& toolchain_;
    const BuildOptions& options_;
    TemporaryFolder folder_;
    OwnFolders own_folders_;
    std::map<std::string, Dependency> dependencies_;
    std::map<std::string, std::string> users_texts_;
    /// Once a file needs mending, all the user's files are read from copies, so that they include one another.
    bool use_mirror_ = false;
    std::chrono::system_clock::time_point started_;
};

}  // namespace ascsim
