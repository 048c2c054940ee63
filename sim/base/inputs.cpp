#include "sim/base/inputs.h"

#include <fmt/core.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <fstream>
#include <memory>
#include <new>
#include <span>
#include <utility>

#include "sim/base/diagnostic.h"
#include "sim/base/text.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

InputLog* newest_log = nullptr;

std::string hash_text(const XXH128_hash_t& hash) { return fmt::format("{:016x}{:016x}", hash.high64, hash.low64); }

std::string hash_of_file(const fs::path& file) {
    if (std::error_code ignored; !fs::is_regular_file(file, ignored)) return {};
    std::ifstream stream(file, std::ios::binary);
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    XXH3_128bits_reset(state.get());
    std::array<char, std::size_t{1} << 16> chunk;
    while (stream.read(chunk.data(), chunk.size()).gcount() > 0)
        XXH3_128bits_update(state.get(), chunk.data(), static_cast<std::size_t>(stream.gcount()));
    return stream.eof() ? hash_text(XXH3_128bits_digest(state.get())) : "";
}

std::string hash_of_source_names(const fs::path& folder) {
    constexpr std::array<std::string_view, 8> kEndings{".cpp", ".cc",  ".cxx",   ".asc",
                                                       ".h",   ".hpp", ".cmake", "CMakeLists.txt"};
    std::vector<std::string> names;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
         !error && entry != end; entry.increment(error)) {
        const std::string name = entry->path().filename();
        if (!name.starts_with('.') && std::ranges::any_of(kEndings, [&](auto last) { return name.ends_with(last); }))
            names.push_back(entry->path().lexically_relative(folder));
    }
    std::ranges::sort(names);
    return hash_of(join(names, "\n"));
}

/// The linker derives the program's build id from its contents, and puts it among the notes.
int add_program_notes(dl_phdr_info* program, std::size_t /*size*/, void* notes) {
    for (const auto& segment : std::span(program->dlpi_phdr, program->dlpi_phnum)) {
        if (segment.p_type != PT_NOTE) continue;
        static_cast<std::string*>(notes)->append(reinterpret_cast<const char*>(program->dlpi_addr + segment.p_vaddr),
                                                 segment.p_memsz);
    }
    return 1;
}

}  // namespace

std::string hash_of(std::string_view bytes) { return hash_text(XXH3_128bits(bytes.data(), bytes.size())); }

std::string stamp_of(const fs::path& path, Aspect aspect) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return {};
    if (aspect == Aspect::Sources) return hash_of_source_names(path);
    if (!S_ISREG(status.st_mode)) return "no file";
    if (aspect == Aspect::Presence) return "file";
    // run_reference.py makes the same text. No program can set the last time, that of the latest change.
    const auto exactly = [](const timespec& time) { return fmt::format("{}.{}", time.tv_sec, time.tv_nsec); };
    return fmt::format("{} {} {} {}", status.st_ino, status.st_size, exactly(status.st_mtim), exactly(status.st_ctim));
}

std::string digest_of(const fs::path& path, Aspect aspect) {
    return aspect == Aspect::Contents ? hash_of_file(path) : stamp_of(path, aspect);
}

const std::string& program_digest() {
    static const std::string digest = [] {
        std::string notes;
        dl_iterate_phdr(add_program_notes, &notes);
        std::error_code ignored;
        return hash_of(notes + std::to_string(fs::file_size("/proc/self/exe", ignored)));
    }();
    return digest;
}

void note_input(const fs::path& path, Aspect aspect) {
    if (newest_log == nullptr || path.empty()) return;
    std::error_code ignored;
    newest_log->add({fs::absolute(path, ignored), aspect, stamp_of(path, aspect)});
}

void note_input(const Input& input) {
    if (newest_log != nullptr) newest_log->add(input);
}

bool is_input(const fs::path& file) {
    const std::string stamp = stamp_of(file);
    if (newest_log == nullptr || stamp.empty()) return false;
    const std::string inode = stamp.substr(0, stamp.find(' ') + 1);
    return std::ranges::any_of(newest_log->all(), [&](const Input& input) {
        std::error_code ignored;
        return input.aspect == Aspect::Contents && input.stamp.starts_with(inode) &&
               fs::equivalent(input.path, file, ignored);
    });
}

/// A record is a digit for the aspect, the stamp, a tab, the path and a zero. Untouched pages take no memory.
struct InputLog::Shared {
    std::atomic<std::size_t> used;
    std::array<char, std::size_t{32} << 20> records;
};

InputLog::InputLog(bool contents_only)
    : shared_(static_cast<Shared*>(
          mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))),
      outer_(newest_log),
      contents_only_(contents_only) {
    if (shared_ == MAP_FAILED) throw std::bad_alloc();
    newest_log = this;
}

InputLog::~InputLog() {
    newest_log = outer_;
    munmap(shared_, sizeof(Shared));
}

void InputLog::add(const Input& input) {
    const std::string record = fmt::format("{}{}\t{}", static_cast<int>(input.aspect), input.stamp, input.path);
    if ((contents_only_ && input.aspect != Aspect::Contents) || !added_.insert(record).second) return;
    const std::size_t at = shared_->used.fetch_add(record.size() + 1);
    if (at + record.size() >= shared_->records.size()) throw Error(Code::Limit, "the run reads too many files");
    std::ranges::copy(record, shared_->records.data() + at);
}

std::vector<Input> InputLog::all() const {
    const std::string_view text(shared_->records.data(), std::min(shared_->used.load(), shared_->records.size()));
    std::vector<Input> inputs;
    for (const std::string& record : split(text, '\0')) {
        const std::size_t tab = record.find('\t');
        if (tab == std::string::npos) continue;
        inputs.push_back({record.substr(tab + 1), static_cast<Aspect>(record[0] - '0'), record.substr(1, tab - 1)});
    }
    return inputs;
}

std::vector<Input> inputs_read_by(const std::function<void()>& work) {
    const InputLog log;
    work();
    return log.all();
}

}  // namespace ascsim
