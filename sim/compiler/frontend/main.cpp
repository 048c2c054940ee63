// ascsim-compile FOLDER: builds the request in that folder, and writes the result to standard output.
#include <clang/Basic/Stack.h>
#include <unistd.h>

#include <cstdio>

#include "sim/base/files.h"
#include "sim/compiler/frontend/build.h"

int main(int count, char** arguments) {
    using namespace ascsim;
    if (count != 2) {
        std::fputs("This program is a part of ascsim, which starts it when a kernel must be compiled.\n", stderr);
        return static_cast<int>(Status::Invalid);
    }
    clang::noteBottomOfStack();
    try {
        const std::filesystem::path folder = arguments[1];
        auto request = unarchived<BuildRequest>(read_own_file(folder / "request"));
        resource_dir(request.resource_dir);
        write_all(STDOUT_FILENO, archived(build(std::move(request), folder)), "the result");
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return static_cast<int>(Status::Internal);
    }
    // LLVM's many globals are slow to destroy.
    std::_Exit(0);
}
