#include "sim/report/folder/owned_folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <utility>

#include "sim/base/inputs.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kListHeader = "ascsim-files-1";

fs::path hidden_path(const fs::path& folder, std::string_view writer, std::string_view purpose) {
    make_folder(folder);
    return folder / fmt::format(".ascsim.{}.{}", writer, purpose);
}

void move_into_place(const fs::path& from, const fs::path& to) {
    make_folder(to.parent_path());
    if (!is_stream(to)) {
        if (std::rename(from.c_str(), to.c_str()) == 0) return;
        if (errno != EXDEV) throw write_error(to, errno);
    }
    std::ifstream source(from, std::ios::binary);
    AtomicFile copy(to);
    std::array<char, std::size_t{1} << 16> chunk;
    while (source.read(chunk.data(), chunk.size()).gcount() > 0)
        copy.write({chunk.data(), static_cast<std::size_t>(source.gcount())});
    if (!source.eof()) throw write_error(to, EIO);
    copy.commit();
    unlink(from.c_str());
}

/// What a killed writer left, unless it is still at work.
void remove_leftovers(const fs::path& folder, std::string_view writer) {
    std::error_code ignored;
    if (!fs::exists(hidden_path(folder, writer, "lock"), ignored)) return;
    try {
        const LockFile lock(hidden_path(folder, writer, "lock"), Error(Code::InvalidInput, "in use"));
        fs::remove_all(hidden_path(folder, writer, "tmp"), ignored);
    } catch (const Error&) {
        return;
    }
}

}  // namespace

LockFile::LockFile(const fs::path& path, const Error& busy) {
    for (;; close(descriptor_)) {
        descriptor_ = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
        if (descriptor_ < 0) throw write_error(path.parent_path(), errno);
        // Children do not inherit this kind of lock, and it works over NFS. A file system without locks is let be.
        struct flock whole_file {};
        whole_file.l_type = F_WRLCK;
        if (fcntl(descriptor_, F_SETLK, &whole_file) != 0 && (errno == EACCES || errno == EAGAIN)) {
            close(descriptor_);
            throw busy;
        }
        // The last holder may have removed the file between the two calls.
        struct stat held {};
        struct stat named {};
        if (fstat(descriptor_, &held) == 0 && stat(path.c_str(), &named) == 0 && held.st_ino == named.st_ino) break;
    }
    name_.emplace(path);
}

LockFile::~LockFile() {
    name_.reset();
    close(descriptor_);
}

Error cannot_replace(const fs::path& file, std::string_view option) {
    if (is_input(file)) {
        return {Code::InvalidInput,
                fmt::format("{} is an input of this command, so it cannot be an output too", file.string()),
                {},
                fmt::format("write somewhere else with {}", option)};
    }
    return {Code::InvalidInput,
            fmt::format("will not replace {}: ascsim did not write it, or it has changed since", file.string()),
            {},
            fmt::format("move or delete it, or write somewhere else with {}", option)};
}

OwnedFolder::OwnedFolder(const fs::path& path, std::string_view writer)
    : path_(fs::current_path() / path),
      list_(hidden_path(path_, writer, "files")),
      lock_(hidden_path(path_, writer, "lock"),
            Error(Code::InvalidInput, fmt::format("another {} is writing to {}", writer, path.string()), {},
                  fmt::format("give each {} its own folder with --out", writer))),
      staging_(hidden_path(path_, writer, "tmp")) {
    std::error_code ignored;
    fs::remove_all(staging(), ignored);
    make_folder(staging());
    remove_leftovers(path_, writer == "run" ? "sweep" : "run");
    remove_abandoned_temporaries(path_);
    remove_abandoned_temporaries(temporary_root());

    std::ifstream lines(list_);
    std::string word;
    has_list_ = lines >> word && word == kListHeader;
    for (std::string digest, name; has_list_ && lines >> digest >> word && std::getline(lines.ignore(), name);)
        entries_[name] = {digest, word == "kept"};
}

void OwnedFolder::adopt(const std::string& name) { entries_[name] = {digest_of(path_ / name), true}; }

std::vector<std::string> OwnedFolder::listed() const {
    std::vector<std::string> names;
    names.reserve(entries_.size());
    for (const auto& [name, entry] : entries_) names.push_back(name);
    return names;
}

void OwnedFolder::keep(const std::string& name) { entries_.at(name).kept = true; }

bool OwnedFolder::is_kept(const std::string& name) const { return entries_.at(name).kept; }

bool OwnedFolder::list_covers(const std::vector<std::string>& names) const {
    return has_list_ && std::ranges::any_of(names, [&](const std::string& name) {
               std::error_code ignored;
               return !fs::exists(path_ / name, ignored) || is_as_listed(name);
           });
}

bool OwnedFolder::is_as_listed(const std::string& name) const {
    const auto entry = entries_.find(name);
    return entry != entries_.end() && entry->second.digest == digest_of(path_ / name);
}

bool OwnedFolder::is_replaceable(const std::string& name) const {
    return is_as_listed(name) && !is_input(path_ / name);
}

void OwnedFolder::remove(const std::vector<std::string>& names) {
    std::error_code ignored;
    for (const std::string& name : names) {
        if (is_replaceable(name)) fs::remove(path_ / name, ignored);
    }
    std::erase_if(entries_, [&](const auto& entry) { return !fs::exists(path_ / entry.first, ignored); });
    write_list();
}

void OwnedFolder::require_replaceable(const std::string& name) const {
    const fs::path file = path_ / name;
    std::error_code ignored;
    if (fs::exists(file, ignored) && !is_stream(file) && !is_replaceable(name)) throw cannot_replace(file, "--out");
}

void OwnedFolder::publish(const std::vector<std::string>& names) {
    std::optional<Diagnostic> failure;
    const auto attempt = [&](const auto& step) {
        try {
            step();
        } catch (const Error& error) {
            if (!failure) failure = error.diagnostic;
        }
    };
    // A file is listed before it appears, so that a kill at any moment leaves none that is unlisted.
    std::vector<std::string> ready;
    for (const std::string& name : names) {
        std::error_code ignored;
        if (!fs::exists(staging() / name, ignored)) continue;
        attempt([&] {
            require_replaceable(name);
            ready.push_back(name);
            if (is_stream(path_ / name)) return;
            fs::remove(path_ / name, ignored);
            entries_[name] = {digest_of(staging() / name)};
        });
    }
    write_list();
    for (const std::string& name : ready) attempt([&] { move_into_place(staging() / name, path_ / name); });
    if (failure) throw Error(*failure);
}

void OwnedFolder::write_list() const {
    if (std::error_code ignored; entries_.empty()) {
        fs::remove(list_, ignored);
        return;
    }
    std::string text = fmt::format("{}\n", kListHeader);
    for (const auto& [name, entry] : entries_) {
        if (!entry.digest.empty()) text += fmt::format("{} {} {}\n", entry.digest, entry.kept ? "kept" : "new", name);
    }
    write_atomically(list_, text);
}

}  // namespace ascsim
