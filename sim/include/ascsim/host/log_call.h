// How the logging macros of host code reach the simulator.
#pragma once

#include "../abi.h"

namespace ascsim_host {

enum class Level : uint8_t { Debug, Info, Warning, Error };

/// Errors are always wanted, since they explain a failed tiling; the others follow --log-level.
ASCSIM_EXPORT bool IsLogged(Level level);
ASCSIM_EXPORT void Log(Level level, const char* file, int line, const char* format = "", ...);
/// Host code has named a failing status at this line.
ASCSIM_EXPORT void NoteFailure(const char* file, int line);

}  // namespace ascsim_host

/// The arguments are evaluated only if the message is wanted.
#define ASCSIM_HOST_LOG(level, ...)                                                             \
    do {                                                                                        \
        if (::ascsim_host::IsLogged(::ascsim_host::Level::level)) {                             \
            ::ascsim_host::Log(::ascsim_host::Level::level, __FILE__, __LINE__, ##__VA_ARGS__); \
        }                                                                                       \
    } while (false)
