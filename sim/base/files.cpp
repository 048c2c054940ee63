#include "sim/base/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>

namespace ascsim {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kFileBufferBytes = std::size_t{1} << 16;

/// A forked child inherits the table, and must leave its parent's files alone.
struct TemporaryEntry {
    std::atomic<const char*> path{nullptr};
    std::atomic<pid_t> owner{0};
};
std::array<TemporaryEntry, 64> temporary_entries;

/// With system calls alone, which unlike readdir are safe in a signal handler.
void remove_file_or_folder(int parent, const char* name) {
    if (unlinkat(parent, name, 0) == 0) return;
    const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0) return;
    alignas(dirent64) std::array<char, 2048> entries;
    for (ssize_t size = 0; (size = getdents64(folder, entries.data(), entries.size())) > 0;) {
        for (ssize_t offset = 0; offset < size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + offset);
            const std::string_view child = entry->d_name;
            if (child != "." && child != "..") remove_file_or_folder(folder, entry->d_name);
            offset += entry->d_reclen;
        }
    }
    close(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void remove_temporaries_and_die(int signal) {
    remove_temporary_files();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void guard_against_signals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction current {};
        sigaction(signal, nullptr, &current);
        if (current.sa_handler == SIG_DFL) std::signal(signal, remove_temporaries_and_die);
    }
    // Past a file size limit, write() then fails as it does on a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
}

void remember_temporary(const char* path) {
    guard_against_signals();
    for (TemporaryEntry& entry : temporary_entries) {
        const char* vacant = nullptr;
        if (entry.path.compare_exchange_strong(vacant, path)) {
            entry.owner = getpid();
            return;
        }
    }
}

void forget_temporary(const char* path) {
    for (TemporaryEntry& entry : temporary_entries) {
        if (entry.path == path) {
            entry.owner = 0;
            entry.path = nullptr;
        }
    }
}

std::string temporary_prefix(int process) { return fmt::format(".ascsim-{}-", process); }

}  // namespace

Error write_error(const fs::path& path, int error) {
    const bool no_room = error == ENOSPC || error == EDQUOT || error == EFBIG;
    return {no_room ? Code::Limit : Code::InvalidInput,
            fmt::format("cannot write {}: {}", path.string(), std::strerror(error))};
}

void write_all(int descriptor, std::string_view bytes, const fs::path& path) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) throw write_error(path, errno);
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
}

std::string read_file(const fs::path& path, std::size_t limit, const Location& named_at) {
    const auto fail = [&](Code code, std::string_view reason) {
        Error error(code, fmt::format("cannot read {}: {}", path.string(), reason));
        if (!named_at.file.empty()) error.diagnostic.locations.push_back(named_at);
        return error;
    };
    const auto too_long = [&] { return fail(Code::Limit, fmt::format("it is over the limit of {} bytes", limit)); };

    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
    if (!file) throw fail(Code::InvalidInput, std::strerror(errno));
    struct stat status {};
    if (fstat(fileno(file.get()), &status) == 0 && std::cmp_greater(status.st_size, limit)) throw too_long();

    // A pipe or a device has no size, so the limit is also checked while reading.
    std::string contents;
    while (std::feof(file.get()) == 0) {
        const std::size_t size = contents.size();
        contents.resize(size + kFileBufferBytes);
        contents.resize(size + std::fread(contents.data() + size, 1, kFileBufferBytes, file.get()));
        if (std::ferror(file.get()) != 0) throw fail(Code::InvalidInput, std::strerror(errno));
        if (contents.size() > limit) throw too_long();
    }
    return contents;
}

void make_folder(const fs::path& path) {
    std::error_code error;
    if (!path.empty()) fs::create_directories(path, error);
    if (error) throw write_error(path, error.value());
}

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)) {
    std::error_code error;
    const fs::file_status status = fs::status(path_, error);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        // Renaming over /dev/stdout or a pipe would replace it.
        descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
        if (descriptor_ < 0) throw write_error(path_, errno);
        return;
    }
    if (fs::exists(status) && fs::is_symlink(path_, error)) path_ = fs::canonical(path_);
    path_ = fs::absolute(path_);

    static std::atomic<unsigned> serial{0};
    do {
        temporary_ = path_.parent_path() / fmt::format("{}{}.tmp", temporary_prefix(getpid()), serial++);
        descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (descriptor_ < 0 && errno == EEXIST);
    if (descriptor_ < 0) throw write_error(path_, errno);
    remember_temporary(temporary_.c_str());
}

AtomicFile::~AtomicFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (temporary_.empty()) return;
    unlink(temporary_.c_str());
    forget_temporary(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
    if (buffer_.size() + bytes.size() > kFileBufferBytes) {
        write_all(descriptor_, buffer_, path_);
        buffer_.clear();
    }
    if (bytes.size() > kFileBufferBytes) {
        write_all(descriptor_, bytes, path_);
    } else {
        buffer_.append(bytes);
    }
}

void AtomicFile::commit() {
    write_all(descriptor_, buffer_, path_);
    buffer_.clear();
    if (close(std::exchange(descriptor_, -1)) != 0) throw write_error(path_, errno);
    if (temporary_.empty()) return;
    if (std::rename(temporary_.c_str(), path_.c_str()) != 0) throw write_error(path_, errno);
    forget_temporary(temporary_.c_str());
    temporary_.clear();
}

void write_atomically(const fs::path& path, std::string_view bytes) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
}

void remove_temporary_files() noexcept {
    for (const TemporaryEntry& entry : temporary_entries) {
        const char* path = entry.path;
        if (path != nullptr && entry.owner == getpid()) remove_file_or_folder(AT_FDCWD, path);
    }
}

void remove_temporary_files_of(int process, const fs::path& folder) {
    const std::string prefix = temporary_prefix(process);
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (entry.path().filename().string().starts_with(prefix)) fs::remove(entry.path(), error);
    }
}

TemporaryFolder::TemporaryFolder() {
    std::error_code error;
    const fs::path parent = fs::temp_directory_path(error);
    std::string name = fs::absolute(error ? "/tmp" : parent) / "ascsim-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw write_error(name, errno);
    path_ = name;
    remember_temporary(path_.c_str());
}

TemporaryFolder::~TemporaryFolder() {
    remove_file_or_folder(AT_FDCWD, path_.c_str());
    forget_temporary(path_.c_str());
}

const fs::path& resource_dir() {
    static const fs::path found = [] {
        std::error_code error;
        const fs::path folder = fs::read_symlink("/proc/self/exe", error).parent_path();
        for (const fs::path& base : {folder, folder.parent_path()}) {
            if (fs::is_directory(base / "share/ascsim/chips", error)) return base / "share/ascsim";
        }
        throw Error(Code::InvalidInput, fmt::format("cannot find share/ascsim in or beside {}", folder.string()), {},
                    "run ascsim from its build folder, or install it with cmake --install");
    }();
    return found;
}

}  // namespace ascsim
