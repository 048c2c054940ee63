#include "sim/base/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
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

#include "sim/base/inputs.h"
#include "sim/base/text.h"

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

/// Machines may share $TMPDIR without sharing the locks on its folders, so each looks after its own.
const std::string& temporary_folder_prefix() {
    static const std::string prefix = [] {
        std::array<char, 256> host{};
        gethostname(host.data(), host.size() - 1);
        return fmt::format(".ascsim-host-{}-", hash_of(host.data()).substr(0, 8));
    }();
    return prefix;
}

bool is_temporary_name(const std::string& name) {
    constexpr std::string_view kStart = ".ascsim-";
    return name.starts_with(temporary_folder_prefix()) ||
           (name.starts_with(kStart) && name.ends_with(".tmp") &&
            name.find_first_not_of("0123456789-", kStart.size()) == name.rfind('.'));
}

/// Marks a new temporary as in use. False if another process took it for an abandoned one first.
bool claim_temporary(int descriptor) {
    while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) continue;
    struct stat status {};
    return fstat(descriptor, &status) != 0 || status.st_nlink > 0;
}

fs::path make_claimed_folder(int& claim) {
    for (;; close(claim)) {
        std::string name = temporary_root() / (temporary_folder_prefix() + "XXXXXX");
        if (mkdtemp(name.data()) == nullptr) throw write_error(name, errno);
        claim = open(name.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (claim < 0 && errno != ENOENT) throw write_error(name, errno);
        if (claim >= 0 && claim_temporary(claim)) return name;
    }
}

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
    if (path.native().find(temporary_folder_prefix()) == std::string::npos) note_input(path);
    return read_own_file(path, limit, named_at);
}

std::string read_own_file(const fs::path& path, std::size_t limit, const Location& named_at) {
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

std::string read_text_file(const std::filesystem::path& path, std::size_t limit) {
    constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
    std::optional<std::string> text = read_file(path, limit);
    if (text->starts_with("\xFF\xFE") || text->starts_with("\xFE\xFF")) text = decode_text(*text, "UTF-16");
    if (!text || text->find('\0') != std::string::npos) {
        throw Error(Code::InvalidInput,
                    "this file is binary, or it is UTF-16 or UTF-32 text that is damaged or has no byte order mark",
                    {{path.string()}}, "save it as UTF-8");
    }
    return text->substr(text->starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0);
}

bool is_stream(const fs::path& path) {
    const std::string name = path.lexically_normal();
    std::error_code ignored;
    return name == "/dev/stdout" || name == "/dev/stderr" || name.starts_with("/dev/fd/") ||
           name.starts_with("/proc/self/fd/") || fs::is_other(path, ignored);
}

void make_folder(const fs::path& path) {
    std::error_code error;
    if (!path.empty()) fs::create_directories(path, error);
    if (error) throw write_error(path, error.value());
}

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)) {
    std::error_code error;
    const fs::file_status status = fs::status(path_, error);
    if (is_stream(path_) || fs::is_directory(status)) {
        // Renaming over /dev/stdout or a pipe would replace it.
        descriptor_ = open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
        if (descriptor_ < 0) throw write_error(path_, errno);
        return;
    }
    if (fs::exists(status) && fs::is_symlink(path_, error)) path_ = fs::canonical(path_);
    path_ = fs::absolute(path_);

    static std::atomic<unsigned> serial{0};
    for (;;) {
        temporary_ = path_.parent_path() / fmt::format("{}{}.tmp", temporary_prefix(getpid()), serial++);
        descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor_ < 0 && errno != EEXIST) throw write_error(path_, errno);
        if (descriptor_ < 0) continue;
        if (claim_temporary(descriptor_)) break;
        close(descriptor_);
    }
    claim_ = fcntl(descriptor_, F_DUPFD_CLOEXEC, 0);
    remember_temporary(temporary_.c_str());
}

AtomicFile::~AtomicFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (claim_ >= 0) close(claim_);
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
    // The newest first, so that a lock outlasts what it guards.
    for (auto entry = temporary_entries.rbegin(); entry != temporary_entries.rend(); ++entry) {
        const char* path = entry->path;
        if (path != nullptr && entry->owner == getpid()) remove_file_or_folder(AT_FDCWD, path);
    }
}

void remove_temporary_files_of(int process, const fs::path& folder) {
    const std::string prefix = temporary_prefix(process);
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (entry.path().filename().string().starts_with(prefix)) fs::remove(entry.path(), error);
    }
}

void remove_abandoned_temporaries(const fs::path& folder) {
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const fs::path& path = entry->path();
        struct stat status {};
        if (!is_temporary_name(path.filename()) || lstat(path.c_str(), &status) != 0 || status.st_uid != geteuid())
            continue;
        // Over NFS only a file that is open for writing can be locked.
        const int mode = S_ISDIR(status.st_mode) ? O_RDONLY : O_WRONLY;
        const int descriptor = open(path.c_str(), mode | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        if (descriptor < 0) continue;
        if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) remove_file_or_folder(AT_FDCWD, path.c_str());
        close(descriptor);
    }
}

fs::path temporary_root() {
    std::error_code error;
    const fs::path folder = fs::temp_directory_path(error);
    return fs::absolute(error ? "/tmp" : folder);
}

TemporaryName::TemporaryName(fs::path path) : path_(std::move(path)) { remember_temporary(path_.c_str()); }

TemporaryName::~TemporaryName() {
    remove_file_or_folder(AT_FDCWD, path_.c_str());
    forget_temporary(path_.c_str());
}

TemporaryFolder::TemporaryFolder() : name_(make_claimed_folder(claim_)) {}

TemporaryFolder::~TemporaryFolder() { close(claim_); }

const fs::path& resource_dir(const fs::path& known) {
    static const fs::path found = [&] {
        if (!known.empty()) return known;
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
