#include "sim/compiler/build/clang_package.h"

#include <fmt/core.h>

#include <csignal>
#include <cstring>
#include <stdexcept>

#include "sim/base/text.h"

namespace ascsim {

const char* clang_program() { return ASCSIM_CLANG; }

Error clang_is_missing(const std::string& reason) {
    return {Code::InvalidInput,
            fmt::format("kernels are compiled with Clang {}, which is not installed\n{}", ASCSIM_CLANG_MAJOR, reason),
            {},
            fmt::format("install it with `sudo apt install clang-{}`", ASCSIM_CLANG_MAJOR)};
}

void fail_for_stopped_compiler(const ProcessResult& result) {
    const std::string said = to_utf8(trim(result.errors));
    // LLVM aborts when an allocation fails.
    if (said.find("out of memory") != std::string::npos || said.find("bad_alloc") != std::string::npos)
        throw Error(out_of_host_memory("the compiler"));
    if (result.signal == 0)
        throw std::runtime_error(said.empty() ? "the compiler stopped with an internal error" : said);
    const std::string cause = fmt::format("signal {} ({})", result.signal, strsignal(result.signal));
    if (is_crash_signal(result.signal)) throw std::runtime_error("the compiler crashed with " + cause);
    throw Error(Code::Limit, "the compiler was stopped by " + cause, {},
                result.signal == SIGKILL ? "the machine may have run out of memory" : "");
}

}  // namespace ascsim
