// Looks names up in vendor_names.txt and header_aliases.txt. Only a failed step of a build asks.
#include "sim/compiler/build/vendor_names.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include "sim/base/files.h"
#include "sim/base/text.h"

namespace ascsim {
namespace {

/// What follows the first pattern of a list that a name matches.
std::optional<std::string> look_up_pattern(std::string_view list, const std::string& name) {
    for (const std::string& line : split(read_file(resource_dir() / "include/ascsim" / list), '\n')) {
        const std::string pattern = line.substr(0, line.find(' '));
        if (!name.empty() && pattern != "#" && fnmatch(pattern.c_str(), name.c_str(), 0) == 0) {
            return std::string(trim(std::string_view(line).substr(pattern.size())));
        }
    }
    return std::nullopt;
}

/// The names that a kernel for the Ascend 950 misses first on another chip.
bool needs_ascend_950(std::string_view name) {
    constexpr std::string_view kScope = "AscendC::";
    if (name.starts_with(kScope)) name.remove_prefix(kScope.size());
    constexpr std::string_view kNames =
        " Reg MicroAPI VF_CALL asc_vf_call __VEC_SCOPE__ __simd_vf__ __simd_callee__ __callee__ vector_bool "
        "vector_float"
        " vector_half Simt __simt_vf__ __simt_callee__ __launch_bounds__ LAUNCH_BOUND __maxnreg__ dim3 threadIdx"
        " blockIdx blockDim gridDim asc_syncthreads asc_atomic_add ";
    return kNames.find(fmt::format(" {} ", name)) != std::string_view::npos;
}

}  // namespace

bool is_vendor_name(std::string_view name) {
    return look_up_pattern("vendor_names.txt", std::string(name)).has_value();
}

std::optional<std::string> stand_in_for(const std::string& header) {
    // The stand-in is written under this name, which must not lead out of the build's folder.
    if (header.starts_with('/') || header.find("..") != std::string::npos) return std::nullopt;
    return look_up_pattern("header_aliases.txt", header);
}

Diagnostic not_supported(std::string_view what) {
    if (needs_ascend_950(what)) {
        return {Code::Unsupported, fmt::format("{} is not supported on this chip", what),
                "only the Ascend 950 has it: run with --chip ascend950"};
    }
    return {Code::Unsupported, fmt::format("{} is not supported", what), "docs/api.md lists what is supported"};
}

}  // namespace ascsim
