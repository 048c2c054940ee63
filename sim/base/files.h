// Reading and writing files so that a failure is an Error and leaves nothing half-written.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "sim/base/diagnostic.h"

namespace ascsim {

constexpr std::size_t kDefaultFileLimit = std::size_t{256} << 20;

/// The whole file, which is noted as an input. `named_at` is the place that asked for it, for the error. A longer file
/// than `limit` gives `limit`.
std::string read_file(const std::filesystem::path& path, std::size_t limit = kDefaultFileLimit,
                      const Location& named_at = {});
/// The same for text, without its byte order mark. After the mark of UTF-16 it is converted to UTF-8. Any other text
/// keeps its bytes, so its ASCII parts can be read whatever the rest is. Throws if it has a zero byte.
std::string read_text_file(const std::filesystem::path& path, std::size_t limit = kDefaultFileLimit);
/// As read_file, for a file of ascsim's own making, which is no input.
std::string read_own_file(const std::filesystem::path& path, std::size_t limit = kDefaultFileLimit,
                          const Location& named_at = {});

/// Whether writing to it replaces nothing: a device, a pipe, or an open stream such as /dev/stdout.
bool is_stream(const std::filesystem::path& path);

/// For an errno. A full disk gives `limit`.
Error write_error(const std::filesystem::path& path, int error);
/// Writes to an open file, or throws that error.
void write_all(int descriptor, std::string_view bytes, const std::filesystem::path& path);

/// Creates a folder and its parents, if they are missing.
void make_folder(const std::filesystem::path& path);

/// A file that appears under its name only once it is complete. Until commit() the bytes go to a temporary file beside
/// it, which is removed by the destructor and by remove_temporary_files(). A full disk gives `limit`.
class AtomicFile {
public:
    explicit AtomicFile(std::filesystem::path path);
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    /// Buffered, so small pieces are cheap.
    void write(std::string_view bytes);
    void commit();

private:
    std::filesystem::path path_;
    /// Empty for a device or a pipe, which is written directly, and after commit().
    std::string temporary_;
    std::string buffer_;
    int descriptor_ = -1;
    /// Holds the lock that marks the temporary file as in use.
    int claim_ = -1;
};

void write_atomically(const std::filesystem::path& path, std::string_view bytes);

/// Removes the temporary files of this process's AtomicFiles. Safe in a signal handler. The first AtomicFile arranges
/// for it to run on SIGINT, SIGTERM and SIGHUP if those have no handler; a handler of one's own must call it.
void remove_temporary_files() noexcept;

/// Removes the temporary files that a process which was killed outright left in a folder.
void remove_temporary_files_of(int process, const std::filesystem::path& folder);

/// Removes the temporary files and folders there that no process is using, as SIGKILL leaves them.
void remove_abandoned_temporaries(const std::filesystem::path& folder);

/// $TMPDIR, or else /tmp.
std::filesystem::path temporary_root();

/// An absolute path whose file or folder is removed by the destructor, and by remove_temporary_files().
class TemporaryName {
public:
    explicit TemporaryName(std::filesystem::path path);
    ~TemporaryName();
    TemporaryName(const TemporaryName&) = delete;
    TemporaryName& operator=(const TemporaryName&) = delete;

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

/// A private folder under $TMPDIR, removed with its contents by the destructor.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::filesystem::path& path() const { return name_.path(); }

private:
    int claim_ = -1;
    TemporaryName name_;
};

/// share/ascsim, beside the executable or one folder up. It holds include/ and chips/. A program that embeds the
/// model says where it is in the process's first call.
const std::filesystem::path& resource_dir(const std::filesystem::path& known = {});

}  // namespace ascsim
