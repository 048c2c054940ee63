#include "sim/compiler/build/clang_package.h"

#include <fmt/core.h>

#include <csignal>
#include <cstring>

#include "sim/base/text.h"

namespace ascsim {

const char* clang_program() { return ASCSIM_CLANG; }

Error clang_is_missing(const std::string& reason) {
    return {Code::InvalidInput,
            fmt::format("kernels are compiled with Clang {}, which is not installed\n{}", ASCSIM_CLANG_MAJOR, reason),
            {},
            fmt::format("install it with `sudo apt install clang-{}`", ASCSIM_CLANG_MAJOR)};
}

Error compiler_stopped(const ProcessResult& result) {
    const std::string reason = result.signal != 0 ? strsignal(result.signal) : to_utf8(trim(result.errors));
    return {Code::Limit,
            fmt::format("the compiler was stopped: {}", reason),
            {},
            result.signal == SIGKILL ? "the machine may have run out of memory" : ""};
}

}  // namespace ascsim
