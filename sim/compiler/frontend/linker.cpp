#include "sim/compiler/frontend/linker.h"

#include <clang/Basic/Diagnostic.h>
#include <clang/Driver/Compilation.h>
#include <clang/Driver/Driver.h>
#include <fmt/core.h>
#include <llvm/TargetParser/Host.h>

#include "sim/base/files.h"
#include "sim/base/process.h"
#include "sim/base/text.h"
#include "sim/compiler/build/clang_package.h"
#include "sim/compiler/frontend/errors/double_definition.h"

namespace ascsim {
namespace {

/// What clang++ would run for these arguments. Starting clang++ itself would take longer than the link.
std::vector<std::string> linker_command(const std::vector<std::string>& words) {
    clang::DiagnosticsEngine diagnostics(new clang::DiagnosticIDs, new clang::DiagnosticOptions,
                                         new clang::IgnoringDiagConsumer);
    clang::driver::Driver driver(clang_program(), llvm::sys::getDefaultTargetTriple(), diagnostics);
    std::vector<const char*> arguments{clang_program()};
    for (const std::string& word : words) arguments.push_back(word.c_str());
    const std::unique_ptr<clang::driver::Compilation> plan(driver.BuildCompilation(arguments));
    if (plan == nullptr || plan->getJobs().empty()) throw clang_is_missing("no linker was found");
    const clang::driver::Command& job = *plan->getJobs().begin();
    std::vector<std::string> command{job.getExecutable()};
    command.insert(command.end(), job.getArguments().begin(), job.getArguments().end());
    return command;
}

}  // namespace

std::string link_library(const std::vector<std::string_view>& objects, BuildTarget target,
                         const std::filesystem::path& folder) {
    const std::filesystem::path library = folder / "library.so";
    // The relocations lead from a symbol that the loader cannot find to the line that uses it.
    std::vector<std::string> words{"-shared", "-Wl,-Bsymbolic", "-Wl,--emit-relocs", "-o", library};
    for (const std::string_view& object : objects) {
        words.push_back(folder / fmt::format("{}.o", &object - objects.data()));
        write_atomically(words.back(), object);
    }
    // Without host code a library takes the standard libraries from the simulator, and links much faster.
    if (target == BuildTarget::Kernel) words.insert(words.end(), {"-nodefaultlibs", "-lgcc"});
    if (target != BuildTarget::Kernel) words.emplace_back("-pthread");
    if (target == BuildTarget::Program) words.emplace_back("-Wl,--wrap=exit");

    const ProcessResult result = run_process({linker_command(words), {"LC_ALL=C"}});
    if (result.ok()) return read_own_file(library);
    if (result.signal != 0) fail_for_stopped_compiler(result);
    constexpr int kCannotStart = 127;
    if (result.exit_code == kCannotStart) {
        throw Error(Code::InvalidInput, "there is no linker", {}, "install it with `sudo apt install binutils`");
    }
    if (result.errors.find(std::strerror(ENOSPC)) != std::string::npos) throw write_error(library, ENOSPC);
    if (std::optional<Diagnostic> twice = find_double_definition(objects)) throw Error(*twice);
    throw Error(Code::CompileError, "the linker failed\n" + to_utf8(trim(result.errors)));
}

}  // namespace ascsim
