#include "sim/compiler/builder.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <functional>

#include "models/arch/lookup.h"
#include "sim/base/files.h"
#include "sim/base/log.h"
#include "sim/base/process.h"
#include "sim/base/text.h"
#include "sim/compiler/build/build_cache.h"
#include "sim/compiler/build/clang_package.h"
#include "sim/compiler/build/open_libraries.h"

namespace ascsim {
namespace {

std::filesystem::path compile_program() {
    return (resource_dir() / "../../libexec/ascsim/ascsim-compile").lexically_normal();
}

void complete_request(BuildRequest& request) {
    for (std::filesystem::path& source : request.options.sources) {
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(source, ignored)) {
            throw Error(Code::InvalidInput, fmt::format("there is no source file {}", source.string()));
        }
        source = std::filesystem::canonical(std::filesystem::absolute(source).parent_path()) / source.filename();
    }
    for (std::filesystem::path& folder : request.options.include_dirs) folder = std::filesystem::absolute(folder);
    add_open_libraries(request);
    request.compiler = program_digest() + clang_identity();
    request.resource_dir = resource_dir();
}

/// A build that is not specific serves every entry, and any tiling fields.
CacheKey libraries_key(BuildRequest request, bool specific) {
    if (!specific) {
        request.entry.clear();
        request.tiling.fields.clear();
    }
    return {CacheKind::Libraries, archived(std::move(request)) + (specific ? "specific" : "general")};
}

BuiltLibraries run_compiler(const BuildRequest& request) {
    constexpr double kLongestBuildSeconds = 900;
    constexpr int kCannotStart = 127;
    if (!find_program(compile_program())) {
        throw Error(Code::InvalidInput, fmt::format("cannot find {}", compile_program().string()), {},
                    "build all of ascsim, or install it with cmake --install");
    }
    log_info(request.device ? "compiling with Clang" : "compiling with Clang, for host code");
    const TemporaryFolder folder;
    write_atomically(folder.path() / "request", archived(request));
    const ProcessResult result = run_process({{compile_program(), folder.path()}, {}, {}, kLongestBuildSeconds});
    if (result.timed_out) throw Error(Code::Limit, "the compiler did not finish in 15 minutes");
    if (result.exit_code == kCannotStart) {
        // Clang's libraries take a few hundred megabytes of addresses.
        rlimit addresses{};
        if (getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY &&
            find_program(clang_program())) {
            throw Error(out_of_host_memory("the compiler"));
        }
        throw clang_is_missing(to_utf8(trim(result.errors)));
    }
    if (!result.ok()) fail_for_stopped_compiler(result);
    auto built = unarchived<BuiltLibraries>(result.output);
    // Only a process that dies writes there.
    if (built.error && !result.errors.empty()) built.error->message += "\n" + to_utf8(trim(result.errors));
    return built;
}

}  // namespace

DeviceTarget device_target(const ChipSpec& chip) {
    DeviceTarget target{chip.npu_arch, chip.coupled()};
    const char* core = generation_of(chip).names.core;
    for (const auto& [kind, unit] : {std::pair{CoreKind::Vector, "VEC"}, {CoreKind::Cube, "CUBE"}}) {
        Macros& macros = target.macros[index_of(kind)];
        macros = {{"__NPU_ARCH__", std::to_string(chip.npu_arch)}, {"__CCE_AICORE__", std::to_string(chip.cce_aicore)}};
        for (const char* name : {"__CCE__", "__CCE_IS_AICORE__", "__NPU_DEVICE__"}) macros[name] = "1";
        if (chip.coupled() || kind == CoreKind::Vector) macros["ASCSIM_CORE_VECTOR"] = "1";
        if (chip.coupled() || kind == CoreKind::Cube) macros["ASCSIM_CORE_CUBE"] = "1";
        // Other chips' builds do not pay for those headers, and their kernels may use the names for something else.
        if (generation_of(chip).units.vector_functions) {
            macros["ASCSIM_VECTOR_FUNCTIONS"] = "1";
            macros[fmt::format("__DAV_{}__", core)] = "1";
        }
        if (generation_of(chip).types.cast_modes(DType::Bfloat16, DType::Float).empty())
            macros["ASCSIM_NO_BFLOAT16"] = "1";
        if (!chip.coupled()) macros[fmt::format("__DAV_{}__", unit)] = "1";
        macros[chip.coupled() ? fmt::format("__DAV_{}__", core) : fmt::format("__DAV_{}_{}__", core, unit)] = "1";
    }
    return target;
}

std::string clang_settings() {
    const char* date = std::getenv("SOURCE_DATE_EPOCH");
    return date == nullptr ? "" : fmt::format("SOURCE_DATE_EPOCH={}\n", date);
}

std::string clang_identity() {
    std::string identity =
        fmt::format("{}{}\n{}\n", clang_settings(), stamp_of(compile_program()), stamp_of(clang_program()));
    // A relative path means another file in each folder.
    bool depends_on_folder = false;
    for (const char* variable : {"CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_RUN_PATH", "COMPILER_PATH"}) {
        const char* value = std::getenv(variable);
        if (value == nullptr) continue;
        identity += fmt::format("{}={}\n", variable, value);
        for (const std::string& folder : split(value, ':')) depends_on_folder |= !folder.starts_with('/');
    }
    return depends_on_folder ? identity + std::filesystem::current_path().string() : identity;
}

BuiltLibraries build_libraries(BuildRequest request) {
    complete_request(request);
    for (const bool specific : {false, true}) {
        if (std::optional<CacheEntry> cached = find_in_cache(libraries_key(request, specific))) {
            auto built = unarchived<BuiltLibraries>(cached->contents);
            built.dependencies = std::move(cached->dependencies);
            return built;
        }
    }
    BuiltLibraries built = run_compiler(request);
    // This notes every input. One that was saved during the build may have been read before that.
    if (std::ranges::count_if(built.dependencies, std::not_fn(is_unchanged)) != 0) built = run_compiler(request);
    if (built.error) throw Error(*built.error);

    std::vector<Dependency> dependencies = std::exchange(built.dependencies, {});
    store_in_cache(libraries_key(request, built.specific), {dependencies, archived(built)});
    built.dependencies = std::move(dependencies);
    return built;
}

}  // namespace ascsim
