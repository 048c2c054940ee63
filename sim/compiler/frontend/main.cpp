// ascsim-compile FOLDER: builds the request in that folder, and writes the result to standard output.
// ascsim-compile --code-table RESOURCES FILE: writes the CodeTable of a file of Clang's IR, which may be for any
// target.
#include <clang/Basic/Stack.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>
#include <unistd.h>

#include <cstdio>

#include "sim/base/files.h"
#include "sim/compiler/frontend/build.h"
#include "sim/compiler/passes/cost/step_hooks.h"

namespace {

std::string code_table_in(const char* file) {
    llvm::LLVMContext context;
    llvm::SMDiagnostic problem;
    const std::unique_ptr<llvm::Module> module = llvm::parseIRFile(file, problem, context);
    if (module == nullptr) throw std::runtime_error(std::string(file) + ": " + problem.getMessage().str());
    return ascsim::code_table_of(*module);
}

}  // namespace

int main(int count, char** arguments) {
    using namespace ascsim;
    const bool wants_table = count == 4 && std::string_view(arguments[1]) == "--code-table";
    if (count != 2 && !wants_table) {
        std::fputs("This program is a part of ascsim, which starts it when a kernel must be compiled.\n", stderr);
        return static_cast<int>(Status::Invalid);
    }
    clang::noteBottomOfStack();
    try {
        if (wants_table) {
            resource_dir(arguments[2]);
            write_all(STDOUT_FILENO, code_table_in(arguments[3]), "the table");
            return 0;
        }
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
