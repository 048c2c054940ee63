// What the tiling functions of the high-level API need in a library's caller.
#include <dlfcn.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "sim/client/forward.h"
#include "sim/include/ascsim/core/tiling_struct.h"
#include "sim/include/ascsim/host/log_call.h"
#include "sim/include/vendor/graph/types.h"

namespace ascsim {
namespace {

template <class Function>
const char* linker_name(Function* function) {
    Dl_info found{};
    dladdr(reinterpret_cast<const void*>(function), &found);
    return found.dli_sname;
}

}  // namespace
}  // namespace ascsim

using ascsim::forward;
using ascsim::linker_name;

namespace ascsim_host {

void SaveTiling(void* buffer, size_t capacity, const void* data, size_t bytes) {
    if (bytes <= capacity) return void(std::memmove(buffer, data, bytes));
    // The device reports it, before it would touch a byte.
    forward(linker_name(SaveTiling), 0, capacity, 0, bytes);
}

/// The code cannot go on without an answer.
void NotSupported(const char* what) {
    forward(linker_name(NotSupported), what);
    std::exit(static_cast<int>(ascsim::Status::Unsupported));
}

bool IsLogged(Level level) { return level == Level::Error; }

void Log(Level level, const char* file, int line, const char* format, ...) {
    if (!IsLogged(level)) return;
    std::fprintf(stderr, "%s:%d: ", file, line);
    va_list arguments;
    va_start(arguments, format);
    std::vfprintf(stderr, format, arguments);
    va_end(arguments);
    std::fputc('\n', stderr);
}

/// Only the report of an operator's failed tiling names these lines.
void NoteFailure(const char* /*file*/, int /*line*/) {}

}  // namespace ascsim_host

int ge::GetSizeByDataType(DataType type) {
    return static_cast<int>(forward<std::uint32_t>(linker_name(GetSizeByDataType), type));
}

int64_t ge::GetSizeInBytes(int64_t elements, DataType type) {
    return forward<int64_t>(linker_name(GetSizeInBytes), elements, type);
}
