#include "sim/compiler/frontend/source_files.h"

#include <fmt/core.h>
#include <llvm/Support/Path.h>

#include "sim/compiler/build/vendor_names.h"

namespace ascsim {
namespace {

/// A file whose bytes have been read, so that its digest is of what is compiled.
class ReadFile final : public llvm::vfs::File {
public:
    ReadFile(llvm::vfs::Status status, llvm::StringRef bytes) : status_(std::move(status)), bytes_(bytes) {}

    llvm::ErrorOr<llvm::vfs::Status> status() override { return status_; }
    llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine& name, int64_t /*size*/,
                                                                 bool /*terminated*/, bool /*is_volatile*/) override {
        return llvm::MemoryBuffer::getMemBuffer(bytes_, name.str());
    }
    std::error_code close() override { return {}; }

private:
    llvm::vfs::Status status_;
    llvm::StringRef bytes_;
};

bool is_generated(const std::string& path) { return (path + '/').starts_with(kGeneratedFolder); }

void add_folder(llvm::vfs::InMemoryFileSystem& files, const std::string& path) {
    files.addFile(path, 0, llvm::MemoryBuffer::getMemBuffer(""), {}, {}, llvm::sys::fs::file_type::directory_file);
}

}  // namespace

SourceFiles::SourceFiles() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {
    add_folder(generated_, std::string(kSuppliedFolder));
}

std::string SourceFiles::folder_for(std::string_view name) {
    std::string folder(kGeneratedFolder);
    for (; name.starts_with("../"); name.remove_prefix(3)) folder += "below/";
    return folder;
}

std::string SourceFiles::generate(const std::string& name, std::string_view text) {
    add_folder(generated_, folder_for(name));
    std::string path = std::filesystem::path(folder_for(name) + name).lexically_normal();
    generated_.addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(text, path));
    return path;
}

std::string SourceFiles::lend(const std::string& name, std::string_view bytes) {
    std::string path = std::string(kGeneratedFolder) + name;
    generated_.addFileNoOwn(path, 0, llvm::MemoryBufferRef(bytes, "lent"));
    return path;
}

/// Clang asks for a header's folder before the header.
void SourceFiles::supply(const std::string& path) {
    if (!path.starts_with(kSuppliedFolder) || path.find("..") != std::string::npos || generated_.exists(path)) return;
    const std::string header = path.substr(kSuppliedFolder.size());
    if (const std::optional<std::string> ours = stand_in_for(header)) {
        generate("supplied/" + header, fmt::format("#include <{}>\n", *ours));
    } else if (!llvm::sys::path::has_extension(header)) {
        add_folder(generated_, path);
    }
    lacks_launch_header_ = lacks_launch_header_ || header.starts_with("aclrtlaunch_");
}

SourceFiles::Look& SourceFiles::look_at(llvm::StringRef path) {
    const std::string absolute = std::filesystem::absolute(path.empty() ? "." : path.str());
    Look& look = looks_[absolute];
    if (look.dependency.path.empty()) {
        look.dependency = {absolute, is_own_file(absolute) ? FileOrigin::Ours : FileOrigin::User, Aspect::Presence,
                           digest_of(absolute, Aspect::Presence)};
    }
    return look;
}

llvm::ErrorOr<llvm::vfs::Status> SourceFiles::status(const llvm::Twine& path) {
    const std::string name = path.str();
    if (is_generated(name)) {
        supply(name);
        return generated_.status(name);
    }
    look_at(name);
    return ProxyFileSystem::status(name);
}

llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> SourceFiles::openFileForRead(const llvm::Twine& path) {
    const std::string name = path.str();
    const llvm::ErrorOr<llvm::vfs::Status> found = status(name);
    if (!found) return found.getError();
    // Reading a device or a pipe might never end.
    if (!found->isRegularFile()) return std::make_error_code(std::errc::no_such_file_or_directory);
    if (is_generated(name)) return generated_.openFileForRead(name);

    Look& look = look_at(name);
    if (look.contents == nullptr) {
        look.dependency.aspect = Aspect::Contents;
        look.dependency.digest.clear();
        std::string stamp = stamp_of(name);
        auto contents = getUnderlyingFS().getBufferForFile(name, -1, true, true);
        if (!contents) return contents.getError();
        look.contents = std::move(*contents);
        look.dependency.digest = hash_of(look.contents->getBuffer());
        look.dependency.stamp = std::move(stamp);
    }
    const llvm::StringRef bytes = look.contents->getBuffer();
    return std::make_unique<ReadFile>(llvm::vfs::Status::copyWithNewSize(*found, bytes.size()), bytes);
}

void SourceFiles::mark_as_system(llvm::StringRef path) {
    if (!is_own_file(path)) look_at(path).dependency.origin = FileOrigin::System;
}

std::vector<Dependency> SourceFiles::dependencies() const {
    std::vector<Dependency> all;
    for (const auto& [path, look] : looks_) {
        // A folder that is there matters only through its files.
        if (look.dependency.aspect == Aspect::Presence && std::filesystem::is_directory(path)) continue;
        all.push_back(look.dependency);
        // Two quick edits can leave one stamp.
        if (look.dependency.origin == FileOrigin::User) all.back().stamp.clear();
    }
    return all;
}

std::vector<std::pair<std::string_view, std::string_view>> SourceFiles::users_texts() const {
    std::vector<std::pair<std::string_view, std::string_view>> texts;
    for (const auto& [path, look] : looks_) {
        if (look.contents != nullptr && look.dependency.origin == FileOrigin::User) {
            texts.emplace_back(path, look.contents->getBuffer());
        }
    }
    return texts;
}

}  // namespace ascsim
