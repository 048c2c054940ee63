// A library that any process can load. Its host code runs there, and it carries what the simulator needs of its
// kernels.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/compiler/build/build_request.h"

namespace ascsim {

struct LibraryContents {
    /// The command line that built it, if that was a compiler's.
    std::vector<std::string> words;
    /// Its settings and its compiled code, as the driver keeps them.
    std::string program;
    /// The functions that a launch names: entries, and the invokers of their signatures.
    std::vector<std::string> functions;
    /// Where each of them lies in the caller's copy.
    std::vector<std::uint64_t> offsets;
};

/// The runtime that such a library brings into its caller.
std::filesystem::path client_library();

/// Links `built.objects` again, and gives the file's bytes. Throws Error.
std::string link_for_caller(const BuiltLibraries& built, LibraryContents contents, const std::string& name,
                            const std::vector<std::filesystem::path>& native);

/// From a library's file, or from what it has announced. Nothing for any other bytes.
std::optional<LibraryContents> library_contents(std::string_view bytes);

}  // namespace ascsim
