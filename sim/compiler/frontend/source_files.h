// The files that Clang sees: the disk, of which every look is recorded, and the generated files, which are in memory.
#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include <map>
#include <string>
#include <vector>

#include "sim/compiler/build/build_request.h"

namespace ascsim {

/// Where the headers of the vendor's toolkit are supplied. It is searched last.
constexpr std::string_view kSuppliedFolder = "/(generated)/supplied/";

class SourceFiles final : public llvm::vfs::ProxyFileSystem {
public:
    SourceFiles();

    /// Returns its path. Clang must be given folder_for() that name to find it.
    std::string generate(const std::string& name, std::string_view text);
    /// The same for bytes that outlive this.
    std::string lend(const std::string& name, std::string_view bytes);
    /// The folder from which a name's `../` lead back to the generated files.
    static std::string folder_for(std::string_view name);

    void mark_as_system(llvm::StringRef path);
    /// Every file that was read, and every place where one was looked for.
    std::vector<Dependency> dependencies() const;
    /// The texts of the user's files, by path.
    std::vector<std::pair<std::string_view, std::string_view>> users_texts() const;
    /// Whether an aclrtlaunch_NAME.h was looked for in vain.
    bool lacks_launch_header() const { return lacks_launch_header_; }

    llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override;
    llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override;
    bool exists(const llvm::Twine& path) override { return static_cast<bool>(status(path)); }

private:
    struct Look {
        Dependency dependency;
        std::unique_ptr<llvm::MemoryBuffer> contents;
    };

    void supply(const std::string& path);
    Look& look_at(llvm::StringRef path);

    llvm::vfs::InMemoryFileSystem generated_;
    std::map<std::string, Look> looks_;
    bool lacks_launch_header_ = false;
};

}  // namespace ascsim
